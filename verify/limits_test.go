package verify_test

import (
	"errors"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/frameloop/frameloop/verify"
)

func TestWaitingDoesNotCountAgainstARun(t *testing.T) {
	v, err := gameVerifier()
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		occupied, leave := v.Occupy()
		time.AfterFunc(time.Hour, leave)
		began := time.Now()
		_, err := occupied.Run(t.Context(), strings.NewReader("frameloop recording 2\n0 rate 60\n9 end"), verify.Rules{Timeout: time.Second})
		if waited := time.Since(began); err != nil || waited != time.Hour {
			t.Errorf("after %v: %v", waited, err)
		}
	})
}

func TestOnlyTheDefaultTimeoutGrowsWithTheRun(t *testing.T) {
	byDefault, set := verify.Rules{}, verify.Rules{Timeout: time.Second}
	got := [...]time.Duration{byDefault.TimeLimit(0), byDefault.TimeLimit(time.Hour), set.TimeLimit(time.Hour)}
	if got != [...]time.Duration{time.Minute, 31 * time.Minute, time.Second} {
		t.Error(got)
	}
}

// It adds all that a run allocates on the heap, freed or not, to the most that the program's memory can have.
func TestTheMemoryLimitHoldsWithTheStack(t *testing.T) {
	if runtime.GOOS != "linux" && runtime.GOOS != "darwin" {
		t.Skip("here the program's memory is on the heap")
	}
	if got, err := run(t, "0 rate 60; 2 tap Deep; 9 end", verify.Rules{}); err != nil || got.Values["score"] != 20_000 {
		t.Errorf("a recursion that a browser has room for gave %v, %v", got.Values, err)
	}
	const limit = 64 << 20
	for _, key := range []string{"Hoard", "Creep", "Overflow", "Sink"} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := run(t, "0 rate 60; 2 tap "+key+"; 9 end", verify.Rules{MaxMemoryBytes: limit})
		runtime.ReadMemStats(&after)
		onHeap := int(after.TotalAlloc - before.TotalAlloc)
		t.Logf("%s: %d KB on the heap", key, onHeap>>10)
		if !errors.Is(err, verify.ErrMemory) || onHeap+verify.MemoryBytes(limit, 0) > limit {
			t.Errorf("%s: %v", key, err)
		}
	}
	if _, err := run(t, "0 end", verify.Rules{MaxMemoryBytes: 1}); !errors.Is(err, verify.ErrMemory) {
		t.Errorf("with no room to start: %v", err)
	}
}
