package sound

import (
	"math"
	"strconv"
	"testing"
	"time"
)

func TestAOneShotWaitsBrieflyForTheDevice(t *testing.T) {
	for wait, want := range map[time.Duration]int{maxLateness: 1, maxLateness + 1: 0} {
		m, out := newRig(t, Status{Gestured: true})
		clip := m.Load(Source{Name: "jump"})
		out.finishLoading(1)
		for range 5 {
			m.Play(clip, Plain, false, InPlay)
			m.Settle(running)
		}
		out.now += wait
		out.setStatus(unlocked)
		m.Settle(running)
		if len(out.tracks) != want || out.wakes != 1 {
			t.Errorf("after %v: %d tracks, want %d; %d wakes", wait, len(out.tracks), want, out.wakes)
		}
	}
}

func TestAGestureRetriesTheDeviceAndMusic(t *testing.T) {
	m, out := newRig(t, Status{})
	m.Play(m.Load(Source{Kind: Stream}), Plain, false, InPlay)
	m.Settle(running)
	for i, status := range []Status{{Gestured: true}, {Gestured: true}, unlocked, unlocked, {Gestured: true}} {
		out.setStatus(status)
		m.Settle(running)
		if want := []int{1, 2, 2, 2, 3}[i]; out.wakes != want {
			t.Errorf("step %d: %d wakes, want %d", i, out.wakes, want)
		}
	}
	if len(out.tracks) != 1 || out.tracks[0].plays != 2 || out.tracks[0].playing {
		t.Errorf("the music should be asked twice to play, and then held: %+v", out.tracks)
	}
}

func TestAOneShotNeverDisplacesALoop(t *testing.T) {
	m, out := newRig(t, unlocked)
	var clips []*Clip
	for i := range 2 * maxEffects {
		clips = append(clips, m.Load(Source{Name: strconv.Itoa(i)}))
	}
	out.finishLoading(1)
	for i, clip := range clips {
		m.Play(clip, Plain, i == 0, InPlay)
		m.Settle(running)
	}
	if open := out.openTracks(); len(open) != maxEffects || !open[0].loop || open[1] != out.tracks[maxEffects+1] {
		t.Errorf("%d tracks are open, which should be the loop and the newest", len(open))
	}
}

func TestMusicThatFailedIsTriedAgainAfterARestart(t *testing.T) {
	m, out := newRig(t, unlocked)
	clip := m.Load(Source{Kind: Stream})
	m.Play(clip, Plain, true, InPlay)
	m.Settle(running)
	out.media[0].done(0, "no network")
	m.Play(clip, Plain, true, InPlay)
	if faults := m.Settle(running); len(faults) != 1 || len(out.openTracks()) != 0 {
		t.Errorf("after the fault: %q, and %d tracks", faults, len(out.openTracks()))
	}
	m.EndScene()
	m.Play(clip, Plain, true, InPlay)
	if m.Settle(running); len(out.openTracks()) != 1 {
		t.Errorf("after the restart: %d tracks", len(out.openTracks()))
	}
}

func TestEndlessNewSoundsLeakNothing(t *testing.T) {
	for bytes, want := range map[int]int{1: maxClips, maxLoadedBytes / 10: 10} {
		m, out := newRig(t, unlocked)
		hum, first := m.Load(Source{Name: "hum"}), m.Load(Source{Name: "first"})
		m.Play(hum, Plain, true, InPlay)
		for i := range want + 50 {
			m.Load(Source{Name: strconv.Itoa(i)})
			out.finishLoading(bytes)
			m.Settle(running)
		}
		kept := 0
		for _, r := range out.media {
			if !r.freed {
				kept++
			}
		}
		m.Play(first, Plain, false, InPlay)
		out.finishLoading(bytes)
		m.Settle(running)
		if kept != want || len(out.openTracks()) != 2 {
			t.Errorf("of %d bytes each, %d are kept, and %d of the first two play", bytes, kept, len(out.openTracks()))
		}
	}
}

func TestASteadyFrameAndARepeatCostNothing(t *testing.T) {
	m, out := newRig(t, unlocked)
	clip := m.Load(Source{Name: "hum"})
	out.finishLoading(1)
	hum := m.Play(clip, Plain, true, InPlay)
	m.Play(clip, Plain, false, InPlay)
	repeat := testing.AllocsPerRun(100, func() { m.Play(clip, Plain, false, InPlay) })
	m.Settle(running)
	out.calls = 0
	frame := testing.AllocsPerRun(100, func() {
		hum.SetVolume(1)
		m.Settle(running)
	})
	if repeat != 0 || frame != 0 || out.calls != 0 {
		t.Errorf("%v allocations for a repeat and %v for a frame, and %d calls to the output", repeat, frame, out.calls)
	}
}

func TestSamplesAreBroughtIntoRange(t *testing.T) {
	wild := FromSamples(8000, []float32{float32(math.NaN()), float32(math.Inf(1)), -7, 0.5})
	if want := "\x00\x00\x00\x00" + "\x00\x00\x80\x3f" + "\x00\x00\x80\xbf" + "\x00\x00\x00\x3f"; wild.Data != want {
		t.Errorf("got % x", wild.Data)
	}
}

func TestRestoringBringsBackTheLoopsOfThatMoment(t *testing.T) {
	m, out := newRig(t, unlocked)
	early, late := m.Load(Source{Name: "early"}), m.Load(Source{Name: "late"})
	out.finishLoading(1)
	hum := m.Play(early, Plain, true, InPlay)
	m.Play(late, Plain, false, InPlay)
	m.Settle(running)
	restore := m.Save()
	for range 2 {
		hum.Stop()
		m.Play(late, Plain, true, InPlay)
		m.Settle(running)
		restore()
		hum.SetVolume(0.5)
		m.Settle(running)
		if open := out.openTracks(); len(open) != 1 || open[0].media.source.Name != "early" || !open[0].playing || open[0].mix.Volume != 0.5 {
			t.Errorf("the tracks are %+v", open)
		}
	}
}
