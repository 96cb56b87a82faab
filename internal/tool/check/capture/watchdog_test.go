package capture

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyACommandThatStopsAdvancingIsGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, w := Watch(t.Context(), 0, func(string) {})
		defer w.Stop()
		w.Begin("checking gap")
		for range 100 {
			time.Sleep(28 * time.Second)
			w.advanced()
		}
		if ctx.Err() != nil {
			t.Fatal("it gave up on a command that advances")
		}
		began := time.Now()
		<-ctx.Done()
		if err := w.Explain(); (time.Since(began)-30*time.Second).Abs() > time.Second || !strings.Contains(err.Error(), "no progress while checking gap") {
			t.Errorf("after %v: %v", time.Since(began), err)
		}
	})
}

func TestAStallIsMeasuredInTheTimeThatChromeGets(t *testing.T) {
	for cores, want := range map[float64]time.Duration{0.01: stallLimit, 0.2: 5 * stallLimit, 1: stallLimit, 4: stallLimit} {
		synctest.Test(t, func(t *testing.T) {
			ctx, w := Watch(t.Context(), 0, func(string) {})
			began := time.Now()
			w.AllowForLoad(func() time.Duration { return time.Duration(cores * float64(time.Since(began))) })
			<-ctx.Done()
			if took := time.Since(began); (took - want).Abs() > time.Second {
				t.Errorf("with %v of a core, it gave up after %v", cores, took)
			}
		})
	}
}

func TestATimeoutBoundsACommandThatAdvances(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, w := Watch(t.Context(), 100, func(string) {})
		defer w.Stop()
		began := time.Now()
		for ctx.Err() == nil {
			time.Sleep(time.Second)
			w.advanced()
		}
		if took := time.Since(began); took < 95*time.Second || took > 100*time.Second {
			t.Errorf("it ended after %v", took)
		}
	})
}
