package frameloop_test

import (
	"math"
	"testing"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
)

// A song plays its track from the first tick, and reports the position.
type song struct {
	play  func() frameloop.Voice
	voice frameloop.Voice
}

func (s *song) Update(t frameloop.Tick) {
	if t.Number == 1 || t.Input.Pressed(frameloop.KeySpace) {
		s.voice = s.play()
	}
}

func (*song) Draw(*frameloop.Canvas, frameloop.Frame) {}

func (s *song) Values() map[string]float64 {
	return map[string]float64{"position": s.voice.Position().Seconds()}
}

func singing(play func(*frameloop.Env) func() frameloop.Voice) func(*frameloop.Env) *song {
	return func(env *frameloop.Env) *song { return &song{play: play(env)} }
}

var (
	syncedMusic = singing(func(env *frameloop.Env) func() frameloop.Voice { return env.Music("song.mp3").Synced().Play })
	plainMusic  = singing(func(env *frameloop.Env) func() frameloop.Voice { return env.Music("song.mp3").Loop })
)

// wantInStep allows for the position being that of the latest tick.
func wantInStep(t *testing.T, when string, g *frametest.Game[*song]) {
	t.Helper()
	playing, position := g.Playing(), g.Scene().voice.Position()
	if len(playing) != 1 || (playing[0].Position-position).Abs() > 11*time.Millisecond {
		t.Errorf("%s: the position is %v, and the speakers play %+v", when, position, playing)
	}
}

func TestPositionFollowsFromTicksAlone(t *testing.T) {
	if got := (frameloop.Voice{}).Position() + (frameloop.Sound{}).Synced().Play().Position(); got != 0 {
		t.Errorf("the zero Voice is at %v", got)
	}
	build := singing(func(env *frameloop.Env) func() frameloop.Voice {
		return env.Sound(soundFiles, "hum.wav").From(500 * time.Millisecond).Pitch(2).Play
	})
	for _, hz := range []float64{30, 60, 144} {
		g := frametest.New(t, build, frametest.Hz(hz))
		g.Run(3 * time.Second)
		want := 0.5 + 2*float64(g.Stats().Ticks-1)/60 // long after its end
		if got := g.Values()["position"]; math.Abs(got-want) > 1e-6 || g.Played()[0].From != 500*time.Millisecond {
			t.Errorf("at %v Hz the position is %v, want %v; it played %+v", hz, got, want, g.Played())
		}
	}
}

func TestMusicThatLoopsAlreadyKeepsItsPosition(t *testing.T) {
	g := frametest.New(t, newBand)
	var first, again frameloop.Voice
	perform(g, func(b *band) { first = b.theme.Loop() })
	g.Run(time.Second)
	perform(g, func(b *band) { again = b.theme.Volume(0.5).Loop() })
	if again != first || again.Position() < time.Second || len(g.Played()) != 1 {
		t.Errorf("it is at %v, and played %+v", again.Position(), g.Played())
	}
	for name, begin := range map[string]func(*band){
		"Stop":     func(b *band) { again.Stop(); again = b.theme.Loop() },
		"Play":     func(b *band) { b.theme.Play(); again = b.theme.Loop() },
		"LoopFrom": func(b *band) { again = b.theme.LoopFrom(time.Second).Loop() },
	} {
		g.Run(time.Second)
		perform(g, begin)
		if playing := g.Playing(); again.Position() > 50*time.Millisecond || len(playing) != 1 || playing[0].Position > 50*time.Millisecond {
			t.Errorf("after %s it is at %v, and plays %+v", name, again.Position(), playing)
		}
	}
}

func TestSyncedSoundStaysInStepThroughPausesHitchesAndHiddenTabs(t *testing.T) {
	effect := singing(func(env *frameloop.Env) func() frameloop.Voice {
		return env.Sound(soundFiles, "hum.wav").Pitch(1.02).Synced().Loop
	})
	for _, build := range []func(*frameloop.Env) *song{syncedMusic, effect} {
		for _, options := range [][]frametest.Option{
			{frametest.Hz(30)}, {frametest.Hz(144)}, {frametest.Attr("timestep", "variable")}, {frametest.Attr("when-hidden", "run")},
		} {
			g := frametest.New(t, build, options...)
			g.Run(time.Second)
			for range 3 {
				for _, trouble := range []func(){
					func() { g.Pause(); g.Run(time.Second); g.Start() },
					func() { g.Frame(500 * time.Millisecond) },
					func() { g.SetHidden(true); g.Run(2 * time.Second); g.SetHidden(false) },
				} {
					trouble()
					g.Run(3 * time.Second)
					wantInStep(t, "after trouble", g)
				}
			}
			if stats := g.Stats(); stats.Dropped != 0 {
				t.Errorf("%+v", stats)
			}
			replay := frametest.Replay(t, build, g.Recording())
			if got, want := replay.Scene().voice.Position(), g.Scene().voice.Position(); got != want {
				t.Errorf("the replay ends at %v, want %v", got, want)
			}
		}
	}
}

func TestMusicThatIsNotSyncedLeavesTheLoopAlone(t *testing.T) {
	g := frametest.New(t, plainMusic)
	g.Run(time.Second)
	g.StallMusic(true)
	g.Frame(500 * time.Millisecond)
	if stats := g.Stats(); stats.Ticks != 66 {
		t.Errorf("%+v", stats)
	}
}

func TestTheGameWaitsForAStallButNotForEver(t *testing.T) {
	g := frametest.New(t, syncedMusic)
	g.Run(time.Second)
	g.StallMusic(true)
	g.Run(2 * time.Second)
	if ticks := g.Stats().Ticks; ticks > 61 {
		t.Errorf("%d ticks ran by the end of a short stall", ticks)
	}
	g.StallMusic(false)
	g.Run(time.Second)
	wantInStep(t, "after a short stall", g)

	before := g.Stats().Ticks
	g.StallMusic(true)
	g.Run(8 * time.Second)
	if ran := g.Stats().Ticks - before; ran < 175 || ran > 185 {
		t.Errorf("%d ticks ran in a stall of 8 s, want those of its last 3 s", ran)
	}
	g.StallMusic(false)
	g.Run(2 * time.Second)
	wantInStep(t, "after a long stall", g)
}

func TestSyncedSoundPlaysAtThePagesSpeed(t *testing.T) {
	g := frametest.New(t, syncedMusic)
	g.Run(time.Second)
	for speed, ticks := range map[string]int{"0.5": 60, "2": 240, "16": 1920, "0": 0} {
		g.SetAttr("speed", speed)
		before := g.Stats().Ticks
		g.Run(2 * time.Second)
		if ran := g.Stats().Ticks - before; ran < ticks-1 || ran > ticks+1 {
			t.Errorf("at speed %s, %d ticks ran, want %d", speed, ran, ticks)
		}
		if speed == "0.5" || speed == "2" {
			wantInStep(t, "at speed "+speed, g)
		} else {
			wantVoices(t, "at speed "+speed, g.Playing())
		}
	}
}

func TestTheGameFollowsTheOldestSyncedVoiceUntilItEnds(t *testing.T) {
	g := frametest.New(t, newBand)
	perform(g, func(b *band) { b.bell.Synced().Play(); b.theme.Synced().Play() })
	g.StallMusic(true)
	for range 40 { // more than there are voices for
		perform(g, func(b *band) { b.bell.Play() })
	}
	g.Run(time.Second)
	if ticks := g.Stats().Ticks; ticks < 118 || ticks > 124 {
		t.Errorf("%d ticks ran, want the two seconds of the bell", ticks)
	}
}

func TestMusicGoesOnFromItsPositionAfterASeek(t *testing.T) {
	for _, build := range []func(*frameloop.Env) *song{syncedMusic, plainMusic} {
		g := frametest.New(t, build)
		g.Run(10 * time.Second)
		for _, tick := range []int{120, 480} {
			g.Seek(tick)
			g.Start()
			position := g.Scene().voice.Position()
			g.Run(time.Second)
			if playing := g.Playing(); len(playing) != 1 || playing[0].From != position {
				t.Errorf("after a seek to %v, the speakers play %+v", position, playing)
			}
		}
	}
}

func TestAFadeIsEvenAndAPauseHoldsIt(t *testing.T) {
	g := frametest.New(t, newBand)
	wantVolume := func(when string, want float64) {
		t.Helper()
		if got := g.Playing()[0].Volume; math.Abs(got-want) > 0.02 {
			t.Errorf("%s the volume is %v, want %v", when, got, want)
		}
	}
	var voice frameloop.Voice
	perform(g, func(b *band) { voice = b.theme.Volume(0).Loop(); voice.FadeTo(1, 4*time.Second) })
	g.Run(time.Second)
	wantVolume("after a second", 0.25)
	g.Pause()
	g.Run(time.Minute)
	g.Start()
	perform(g, func(*band) { voice.FadeTo(1, 4*time.Second) })
	g.Run(time.Second)
	wantVolume("a second after a pause", 0.52)
	perform(g, func(*band) { voice.FadeTo(math.NaN(), 2*time.Second) })
	g.Run(time.Second)
	wantVolume("half-way through a fade to NaN", 0.26)
	perform(g, func(*band) { voice.SetVolume(0.7) })
	g.Run(time.Minute)
	wantVolume("after SetVolume", 0.7)
	perform(g, func(*band) { voice.FadeTo(0.1, -1) })
	wantVolume("after a fade of no length", 0.1)
}

func TestAScenesVolumeLiesWithinThePagesAndEndsWithIt(t *testing.T) {
	g := frametest.New(t, newBand, frametest.Attr("volume", "0.5"))
	for volume, want := range map[float64]float64{0.5: 0.25, 7: 0.5, -1: 0} {
		if perform(g, func(b *band) { b.env.SetVolume(volume) }); g.Volume() != want {
			t.Errorf("SetVolume(%v) gives %v, want %v", volume, g.Volume(), want)
		}
	}
	perform(g, func(b *band) { b.env.SetVolume(0) })
	if g.Stop(); g.Volume() != 0.5 {
		t.Errorf("the next scene has a volume of %v", g.Volume())
	}
}
