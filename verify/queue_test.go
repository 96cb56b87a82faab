package verify

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/synctest"
)

func TestRunsPlayThenWaitThenAreTurnedAway(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v, entered := &Verifier{MaxPlaying: 2, MaxWaiting: 3}, make(chan error, 9)
		for range 9 {
			go func() {
				_, err := v.enter(t.Context(), strings.NewReader("run"), 9)
				entered <- err
			}()
		}
		count := func() (playing, busy int) {
			for synctest.Wait(); len(entered) > 0; {
				if err := <-entered; err == nil {
					playing++
				} else if _, refused := errors.AsType[*Error](err); errors.Is(err, ErrBusy) && !refused {
					busy++
				}
			}
			return playing, busy
		}
		if playing, busy := count(); playing != 2 || busy != 4 {
			t.Fatalf("%d play, and %d are turned away", playing, busy)
		}
		for range 3 {
			v.leave()
			if playing, busy := count(); playing != 1 || busy != 0 {
				t.Fatalf("for one that left, %d play, and %d are turned away", playing, busy)
			}
		}
		ended, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := v.enter(ended, strings.NewReader("run"), 9); !errors.Is(err, ErrBusy) || !errors.Is(err, context.Canceled) {
			t.Errorf("a run that gave up waiting got %v", err)
		}
		if waiting, bytes := v.queue.waiting.Load(), v.queue.waitingBytes.Load(); waiting != 0 || bytes != 0 {
			t.Errorf("%d runs and %d bytes are left", waiting, bytes)
		}
	})
}

func TestAStalledUploadKeepsOutOnlyLargeRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v, large := &Verifier{MaxPlaying: 1, MaxWaitingBytes: 1 << 20}, strings.Repeat("x", 2<<20)
		enter := func(recording io.Reader) error {
			_, err := v.enter(t.Context(), recording, 4<<20)
			if err == nil {
				v.leave()
			}
			return err
		}
		stalled, rest := io.Pipe()
		go func() { _ = enter(io.MultiReader(strings.NewReader(large), stalled)) }()
		synctest.Wait()
		if ofSmall, ofLarge := enter(strings.NewReader("run")), enter(strings.NewReader(large)); ofSmall != nil || !errors.Is(ofLarge, ErrBusy) {
			t.Errorf("a small run got %v, and a large one %v", ofSmall, ofLarge)
		}
		_ = rest.Close()
		synctest.Wait()
		if err := enter(strings.NewReader(large)); err != nil {
			t.Errorf("alone, a large run got %v", err)
		}
	})
}
