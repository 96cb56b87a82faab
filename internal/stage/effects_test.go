package stage_test

import (
	"testing"

	"github.com/frameloop/frameloop/internal/recording"
)

func isOpen[Device comparable](device Device, open bool) bool {
	var none Device
	return open || device != none
}

func TestAServiceGetsOnlyTheDevicesThatItsSourceAllows(t *testing.T) {
	const text = "frameloop recording 3\nscene a\n0 rate 60\n5 end"
	r := newRig()
	var got [5]bool
	r.on("Update", func(s *scene) {
		l := s.Link()
		got = [...]bool{isOpen(l.Media()), isOpen(l.Screen()), isOpen(l.Storage()), isOpen(l.Network()), isOpen(l.Goroutines())}
	})
	all, onlyMedia, none := [5]bool{true, true, true, true, true}, [5]bool{true}, [5]bool{}
	replayer, err := recording.Open(text)
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		name string
		tick func()
		want [5]bool
	}{
		{"live", func() { r.Open(nil); r.Step() }, all},
		{"watching", func() { r.Replay(recording.Text(text), 0); r.Hold(); r.Step() }, onlyMedia},
		{"taken over", func() { r.TakeOver(); r.Hold(); r.Step() }, all},
		{"seeking", func() { r.Replay(recording.Text(text), 0); r.Seek(3); r.SeekOn() }, onlyMedia},
		{"verifying", func() { r.Verify(replayer); r.VerifyTick() }, none},
	} {
		if step.tick(); got != step.want {
			t.Errorf("%s: the open gates are %v", step.name, got)
		}
	}
}
