package main

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
)

type player struct{ *frametest.Game[*game] }

func start(t *testing.T, options ...frametest.Option) player {
	p := player{frametest.New(t, newGame, append(options, frametest.Seed(1))...)}
	p.press(frameloop.KeySpace)
	return p
}

func (p player) press(key frameloop.Key) {
	p.Tap(key)
	p.Run(100 * time.Millisecond)
}

func (p player) sees(text string) bool { return slices.Contains(p.Picture().Texts(), text) }

// find returns where the screen shows a kind of sprite.
func (p player) find(firstCell int) (places []vec) {
	for _, s := range p.Picture().All(frametest.Image) {
		if at := s.Region.Min.X / cell; at == firstCell || at == firstCell+1 && firstCell != shrineCell {
			x, y := s.Center()
			places = append(places, vec{x, y})
		}
	}
	return places
}

// target is the nearest free firefly or, with five in tow, the shrine.
func (p player) target() (lantern, target vec) {
	lantern, flies, tail := p.find(lanternCell)[0], p.find(fireflyCell), int(p.Values()["tail"])
	if tail >= 5 {
		return lantern, p.find(shrineCell)[0]
	}
	return lantern, slices.MinFunc(flies[:len(flies)-tail], func(a, b vec) int {
		return int(a.minus(lantern).length() - b.minus(lantern).length())
	})
}

func (p player) steerByKeys() {
	lantern, target := p.target()
	d := target.minus(lantern)
	for key, wanted := range map[frameloop.Key]bool{
		frameloop.KeyLeft: d.x < -8, frameloop.KeyRight: d.x > 8, frameloop.KeyUp: d.y < -8, frameloop.KeyDown: d.y > 8,
	} {
		if wanted {
			p.Hold(key)
		} else {
			p.Release(key)
		}
	}
}

func (p player) steerByFinger() {
	_, target := p.target()
	p.Touch(1, target.x, target.y+fingerLift)
}

func (p player) steerByStick() {
	lantern, target := p.target()
	way := target.minus(lantern).times(1.0 / 60).atMost(1) // easing off near it, as a thumb would
	p.Pad(0).TiltLeft(way.x, way.y)
}

func TestARoundCanBePlayedToItsEndAndAgain(t *testing.T) {
	for name, steer := range map[string]func(player){"keys": player.steerByKeys, "finger": player.steerByFinger, "stick": player.steerByStick} {
		p := start(t)
		ended := p.RunUntil(10*time.Minute, func() bool {
			if p.sees("Your light went out") {
				return true
			}
			steer(p)
			return false
		})
		score, lasted := p.Values()["score"], p.Stats().Simulated
		t.Logf("%s: %v points in %v", name, score, lasted.Round(time.Second))
		if !ended || score < 100 || lasted < 40*time.Second {
			t.Errorf("%s: ended: %v, with %v points after %v", name, ended, score, lasted)
		}
		points := strconv.Itoa(int(score))
		if saved, _ := p.Saved(saveName, "best"); saved != points || !slices.Equal(p.Messages(), []frametest.Message{{Name: "score", Data: points}}) {
			t.Errorf("%s: it saved %q and emitted %v", name, saved, p.Messages())
		}
		if len(p.find(lanternCell)) > 0 || len(p.find(darkLanternCell)) != 1 {
			t.Errorf("%s: the lantern is still lit", name)
		}
		if s := p.Scene().sounds; len(p.Played().Of(s.catch)) < 20 || len(p.Played().Of(s.deliver)) < 4 || len(p.Played().Of(s.out)) != 1 {
			t.Errorf("%s: sounds are missing", name)
		}
		if p.press(frameloop.KeySpace); p.Values()["score"] != score {
			t.Errorf("%s: it restarted before the score could be read", name)
		}
		p.Run(time.Second)
		p.press(frameloop.KeySpace)
		if v := p.Values(); v["score"] != 0 || v["best"] != score || v["light"] < fullLight-1 || p.sees("Lantern") {
			t.Errorf("%s: after a restart, %v under %q", name, v, p.Picture().Texts())
		}
	}
}

func TestABatCutsTheTailAndBitesTheLantern(t *testing.T) {
	p := start(t)
	w := p.Scene().world
	at := w.lantern.at()
	for i := range 6 {
		w.tail = append(w.tail, firefly{body: bodyAt(at.plus(vec{float64(i+1) * tailSpacing, 0}))})
	}
	w.bats = []body{bodyAt(w.tail[3].at())}
	if p.Run(50 * time.Millisecond); len(w.tail) != 3 {
		t.Errorf("%d are left in the tail", len(w.tail))
	}
	light := w.lightSeconds
	w.bats = []body{bodyAt(at)}
	if p.Run(500 * time.Millisecond); len(w.tail) != 0 || math.Abs(light-w.lightSeconds-batBite-0.5) > 0.05 {
		t.Errorf("a bite left %d, and cost %v s of light", len(w.tail), light-w.lightSeconds)
	}
}

func TestThePauseMenu(t *testing.T) {
	p := start(t)
	p.Run(3 * time.Second)
	p.Click(width-20, 20)
	p.Run(time.Second)
	held := p.Values()
	if p.Run(time.Minute); !p.sees("Resume") || !maps.Equal(p.Values(), held) {
		t.Fatalf("paused, it went from %v to %v under %q", held, p.Values(), p.Picture().Texts())
	}
	p.Click(width/2, menuButton(0).y+10)
	if p.Run(time.Second); p.State() != "running" || p.Values()["light"] >= held["light"] {
		t.Fatalf("after Resume it is %s", p.State())
	}

	p.SetHidden(true)
	p.SetHidden(false)
	p.press(frameloop.KeyUp)
	p.press(frameloop.KeyEnter)
	if p.State() != "running" || p.Values()["light"] < fullLight-0.2 {
		t.Errorf("after a hidden tab and Start again it is %s, with %v", p.State(), p.Values())
	}
}

func TestAPadWorksTheMenuAndFindsTheRules(t *testing.T) {
	p := start(t)
	p.press(frameloop.PadStart)
	p.Pad(0).TiltLeft(0, 1)
	p.Run(time.Second)
	p.press(frameloop.PadA)
	if !p.sees("P pauses, M mutes, F fills the screen.") || len(p.Played().Of(p.Scene().sounds.tick)) != 1 {
		t.Fatalf("it shows %q, after the sounds %v", p.Picture().Texts(), p.Played())
	}
	p.press(frameloop.PadB)
	p.press(frameloop.PadB)
	if p.State() != "running" {
		t.Errorf("it is %s under %q", p.State(), p.Picture().Texts())
	}
}

func TestLosingTheKeysOpensTheMenu(t *testing.T) {
	p := start(t, frametest.Attr("when-blurred", "suspend"))
	p.SetFocused(false)
	p.SetFocused(true)
	if p.State() != "paused" || !p.sees("Resume") {
		t.Errorf("it is %s under %q", p.State(), p.Picture().Texts())
	}
}

func TestTheBestScoreAndTheMuteButtonOutlastAVisit(t *testing.T) {
	p := start(t, frametest.Saved(saveName, "best", "250"), frametest.Saved(saveName, "muted", "yes"))
	p.RunUntil(10*time.Second, func() bool { p.steerByKeys(); return p.Values()["tail"] == 2 })
	if heard := p.Played(); p.Values()["best"] != 250 || p.Values()["tail"] != 2 || len(heard) != 1 || heard[0].Volume != 0 {
		t.Errorf("%v, and the sounds %v", p.Values(), heard)
	}
	p.Click(muteButton.x+20, 30)
	p.Click(fullscreenButton.x+20, 30)
	p.Run(time.Second)
	if _, muted := p.Saved(saveName, "muted"); muted || p.Looping()[0].Volume != musicVolume || !p.Fullscreen() {
		t.Errorf("muted: %v, with the loops %v; full screen: %v", muted, p.Looping(), p.Fullscreen())
	}
}

func TestTheTapOnPlayAgainDoesNotSteer(t *testing.T) {
	p := start(t)
	p.RunUntil(time.Minute, func() bool { return p.sees("Space, or tap, to play again") })
	p.Touch(1, 50, 350)
	p.Run(time.Second)
	if lantern := p.Scene().world.lantern; p.Scene().phase != playing || lantern.velocity != (vec{}) {
		t.Errorf("in phase %d, the lantern moves at %v", p.Scene().phase, lantern.velocity)
	}
	p.Lift(1)
	p.Touch(1, 50, 350)
	if p.Run(time.Second); p.Scene().world.lantern.at().x > 150 {
		t.Error("the next touch does not steer")
	}
}

func TestTheSameRoundOnEveryScreen(t *testing.T) {
	var places [][]firefly
	for _, hz := range []float64{30, 60, 144} {
		p := start(t, frametest.Hz(hz))
		p.Run(9900 * time.Millisecond)
		places = append(places, p.Scene().world.free)
	}
	if slices.Equal(places[0], start(t).Scene().world.free) {
		t.Error("no firefly moved")
	}
	if !slices.Equal(places[0], places[1]) || !slices.Equal(places[1], places[2]) {
		t.Errorf("the fireflies differ: %v", places)
	}
}

func TestABetterScoreFromAnotherTabIsKept(t *testing.T) {
	p := start(t)
	p.SetSaved(saveName, "best", "9")
	p.Scene().world.score = 4
	p.Run(time.Second)
	if saved, _ := p.Saved(saveName, "best"); saved != "9" || p.Values()["best"] != 9 {
		t.Errorf("it saved %q, and has %v", saved, p.Values())
	}
	if p.Stop(); !p.sees("Lantern") || !p.sees("Best 9") {
		t.Errorf("the title says %q", p.Picture().Texts())
	}
}

func TestPauseAndFullScreenAreToggles(t *testing.T) {
	p := start(t)
	for _, want := range []bool{true, false} {
		p.Click(pauseButton.x+20, 30)
		p.Run(time.Second)
		p.press(frameloop.KeyF)
		if paused := p.State() == "paused"; paused != want || p.Fullscreen() != want {
			t.Errorf("paused: %t, full screen: %t, want %t", paused, p.Fullscreen(), want)
		}
	}
	p.press(frameloop.KeyF)
	p.Escape()
	if p.press(frameloop.KeyF); !p.Fullscreen() {
		t.Error("F does not return to full screen after Escape")
	}
}

func TestTheMenusCanBeFollowedByEar(t *testing.T) {
	p := start(t)
	for _, key := range []frameloop.Key{frameloop.KeyP, frameloop.KeyDown, frameloop.KeyEnter, frameloop.KeyEscape, frameloop.KeyM, frameloop.KeyEscape} {
		p.press(key)
	}
	p.RunUntil(time.Minute, func() bool { return p.sees(overHeading) })
	want := []string{
		"Lantern. Touch fireflies", "Paused", "Resume, 1 of 3", "How to play, 2 of 3", "How to play. Touch fireflies",
		"How to play, 2 of 3", "Sound off", "Playing", "Your light went out. Score ",
	}
	if !slices.EqualFunc(p.Announced(), want, strings.HasPrefix) {
		t.Errorf("it said %q", p.Announced())
	}
}
