package frametest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/frameloop/frameloop/internal/netplay/wire"
	"github.com/frameloop/frameloop/internal/snapshot"
)

// This file makes a page a stage.MatchProbe, which names the field in which a shared world goes wrong.

const worldRules = "A shared world may depend only on its Tick and on what its own fields lead to. A rollback cannot restore a package variable,\n" +
	"a closure's variable, a channel, a sync.Map or a tagged field.\n" +
	"The world must not depend on the clock or the order of a map, and the scene must not change it."

// rollbackTicks is how many ticks Explore and Deterministic run again at a time. State that a snapshot misses may show only some ticks after it changed.
const rollbackTicks = 8

// A stretch is some ticks in a row of one shared world.
type stretch struct {
	first     int // tick
	runs      []func()
	sums      [rollbackTicks]uint64
	snapshots [rollbackTicks + 1]snapshot.Snapshot // before each tick, and after the last
}

// RunMatchTick has Explore and Deterministic roll each stretch back, and compare its second run with the first.
func (p *page) RunMatchTick(root any, tick int, run func()) {
	if p.stretches == nil {
		run()
		return
	}
	s := cmp.Or(p.stretches[root], new(stretch))
	p.stretches[root] = s
	if len(s.runs) == 0 || tick != s.first+len(s.runs) {
		s.first, s.runs = tick, nil
		s.snapshots[0].Take(root)
	}
	run()
	s.sums[len(s.runs)] = snapshot.Checksum(root)
	s.runs = append(s.runs, run)
	s.snapshots[len(s.runs)].Take(root)
	if p.budget.spent += 2; len(s.runs) == rollbackTicks {
		p.fault = cmp.Or(p.fault, s.runAgain(root))
		s.runs = nil
	}
}

// runAgain returns a fault, or "". It leaves the world as it found it.
func (s *stretch) runAgain(root any) (fault string) {
	defer s.snapshots[rollbackTicks].Restore()
	s.snapshots[0].Restore()
	for i, run := range s.runs {
		if run(); snapshot.Checksum(root) != s.sums[i] {
			second := snapshot.List(root)
			s.snapshots[i+1].Restore()
			d, _ := snapshot.FirstDifference(snapshot.List(root), second)
			before, after := d.Values()
			return fmt.Sprintf("At tick %d of a match, %s was %s, and %s after a rollback.\n%s", s.first+i, d.Path(), before, after, worldRules)
		}
	}
	return ""
}

// keptListings is for how many checks back a Relay can name a field. A stall may hold a checksum up that long.
const keptListings = 8

type listingKey struct {
	match uint64
	tick  int
}

// A listing is one page's shared world after a tick.
type listing struct {
	page  *page
	world *snapshot.Node
	final bool
}

func (p *page) SumMatch(root any, match uint64, tick int) {
	r := p.link.relay
	if r == nil || len(r.displays) < 2 {
		return
	}
	key := listingKey{match, tick}
	others := slices.DeleteFunc(r.listings[key], func(l listing) bool { return l.page == p })
	r.listings[key] = append(others, listing{page: p, world: snapshot.List(root)})
	maps.DeleteFunc(r.listings, func(k listingKey, _ []listing) bool {
		return k.match == match && k.tick < tick-keptListings*wire.CheckTicks
	})
}

func (p *page) ConfirmMatch(match uint64, tick int) {
	if r := p.link.relay; r != nil {
		listings := r.listings[listingKey{match, tick}]
		if i := slices.IndexFunc(listings, func(l listing) bool { return l.page == p }); i >= 0 {
			listings[i].final = true
		}
	}
}

func (p *page) MatchDiverged(match uint64, tick int) (where string) {
	r := p.link.relay
	if r == nil {
		return ""
	}
	final := slices.DeleteFunc(slices.Clone(r.listings[listingKey{match, tick}]), func(l listing) bool { return !l.final })
	for _, other := range final {
		if d, found := snapshot.FirstDifference(final[0].world, other.world); found {
			a, b := d.Values()
			where = fmt.Sprintf("%s is %s for one, and %s for another", d.Path(), a, b)
			break
		}
	}
	p.fault = fmt.Sprintf("The players' worlds differ after tick %d: %s.\n%s", tick, cmp.Or(where, "the field is no longer known"), worldRules)
	return where
}
