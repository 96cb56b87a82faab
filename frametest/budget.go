package frametest

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"time"
)

var budgetFlag = flag.Duration("frametest.budget", 0, "how long Explore and Deterministic may take, whatever their options say")

const defaultBudget = 2 * time.Second

// Budget gives [Explore] or [Deterministic] this much real time, in place of two seconds.
// "go test -frametest.budget=1m" or FRAMETEST_BUDGET=1m overrides it.
func Budget(d time.Duration) Option { return func(s *setup) { s.budget = budget{length: d} } }

// BudgetTicks is [Budget] as an amount of work, so that a test does just the same on any machine, however busy.
// Each tick counts as one, and so does each picture and each comparison of the world.
func BudgetTicks(n int) Option { return func(s *setup) { s.budget = budget{ticks: n} } }

// A budget has either a length or ticks.
type budget struct {
	length time.Duration
	ticks  int

	began time.Time
	spent int
}

func newBudget(options []Option) (*budget, error) {
	b := newSetup(options).budget
	length := *budgetFlag
	if text := os.Getenv("FRAMETEST_BUDGET"); text != "" && length == 0 {
		var err error
		if length, err = time.ParseDuration(text); err != nil {
			return nil, fmt.Errorf("FRAMETEST_BUDGET is %q; use a time such as 30s", text)
		}
	}
	if length = cmp.Or(length, b.length); length != 0 {
		b = budget{length: length}
	}
	if b.length <= 0 && b.ticks <= 0 {
		return nil, fmt.Errorf("a budget must be above zero; leave it out for %v", defaultBudget)
	}
	if gaps := newSetup(options).gaps; len(gaps) == 0 || slices.Min(gaps) <= 0 {
		return nil, errors.New(badGaps)
	}
	return b.fresh(), nil
}

// fresh returns as large a budget that begins now.
func (b *budget) fresh() *budget {
	return &budget{length: b.length, ticks: b.ticks, began: time.Now()}
}

// toShrink returns what shrinking a run may take, however long the search was given.
func (b *budget) toShrink() *budget {
	const leastTicks, mostTicks = 30_000, 400_000
	if b.ticks == 0 {
		return (&budget{length: defaultBudget}).fresh()
	}
	return (&budget{ticks: max(leastTicks, min(b.ticks/10, mostTicks))}).fresh()
}

// toExplain returns what the plays may take that look for an earlier sign of a known difference.
func toExplain() *budget { return &budget{ticks: 10_000} }

func (b *budget) over() bool {
	if b.ticks > 0 {
		return b.spent >= b.ticks
	}
	return time.Since(b.began) >= b.length
}
