package main

import (
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
)

type player struct{ *frametest.Game[*game] }

// begin returns a game at the start of its round.
func begin(t *testing.T, options ...frametest.Option) player {
	p := player{frametest.New(t, newGame, append(options, frametest.Hz(10))...)}
	p.Run(1200 * time.Millisecond)
	p.Tap(frameloop.KeyEnter)
	p.Run(300 * time.Millisecond)
	return p
}

func (p player) sees(text string) bool {
	return slices.ContainsFunc(p.Picture().Texts(), func(seen string) bool { return strings.Contains(seen, text) })
}

// lose flies into the ring, and waits until the ending takes input.
func (p player) lose() {
	p.SetAttr("max-fps", "1") // pictures take longest
	defer p.SetAttr("max-fps", "0")
	p.Hold(frameloop.KeyRight)
	p.RunUntil(roundSeconds*time.Second, func() bool { return p.Values()["ended"] > 0 })
	p.Release(frameloop.KeyRight)
	p.Run(2 * time.Second)
}

func TestAFailedLoadCanBeTriedAgain(t *testing.T) {
	p := player{frametest.New(t, newGame, frametest.DelayLoads(time.Second), frametest.FailLoads("art/pop.wav"), frametest.Hz(10))}
	if !p.sees("Loading") {
		t.Errorf("it begins with %q", p.Picture().Texts())
	}
	p.Run(2 * time.Second)
	if !p.sees("did not arrive") || !p.sees("to try again") || p.sees("Origin") {
		t.Errorf("it shows %q", p.Picture().Texts())
	}
	p.SetFailLoads()
	p.Tap(frameloop.KeySpace)
	if p.Run(2 * time.Second); !p.sees("to begin") || len(p.Picture().All(frametest.Image)) < 1000 {
		t.Errorf("it shows %q", p.Picture().Texts())
	}
}

func TestEachDeviceSteersAndPulses(t *testing.T) {
	for name, use := range map[string]func(player){
		"keys": func(p player) { p.Hold(frameloop.KeyD); p.Tap(frameloop.KeySpace) },
		"pad":  func(p player) { p.Pad(0).TiltLeft(1, 0); p.Pad(0).Tap(frameloop.PadA) },
		"thumbs": func(p player) {
			p.Touch(1, 100, 300)
			p.Run(100 * time.Millisecond)
			p.Touch(1, 200, 300)
			p.Touch(2, 400, 300)
		},
	} {
		p := begin(t)
		use(p)
		if p.Run(time.Second); p.Values()["x"] < 0.8*shipSpeed || p.Scene().world.recharge <= 0 {
			t.Errorf("%s: %v, with %v s to recharge", name, p.Values(), p.Scene().world.recharge)
		}
	}
}

func TestARoundAloneKeepsItsScoreAndReplaysInAnotherWindow(t *testing.T) {
	p := begin(t, frametest.Window(390, 844))
	p.lose()
	if best, _ := p.Saved(saveName, "best"); !p.sees("Overrun") || best == "" || !p.sees("Your best is "+best) {
		t.Errorf("it shows %q, and has saved %q", p.Picture().Texts(), best)
	}
	if replayed := frametest.Replay(t, newGame, p.Recording(), frametest.Window(1920, 1080), frametest.Attr("max-fps", "1")); !maps.Equal(replayed.Values(), p.Values()) {
		t.Errorf("the replay has %v, and the round %v", replayed.Values(), p.Values())
	}
}

// A server issues one ticket, and answers each run with a status.
type server struct {
	status             int
	address, recording string
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if strings.HasSuffix(r.URL.Path, "/tickets") {
		_, _ = io.WriteString(w, "77-x")
		return
	}
	body, _ := io.ReadAll(r.Body)
	s.address, s.recording = r.URL.RequestURI(), string(body)
	w.WriteHeader(s.status)
	_, _ = io.WriteString(w, "You are number 3.")
}

func TestARoundIsPostedUnderTheTypedNameUntilItHasAVerdict(t *testing.T) {
	s := &server{status: http.StatusBadGateway}
	p := begin(t, frametest.Attr("data-board", "api/"), frametest.Server(s), frametest.Saved(saveName, "name", "Zo"))
	p.Hold(frameloop.KeyD)
	p.lose()
	p.Type("ddd")
	p.Run(200 * time.Millisecond)
	p.Release(frameloop.KeyD)
	p.Run(200 * time.Millisecond)
	p.Tap(frameloop.KeyM, frameloop.KeyF)
	p.Type("ë &x\b\n")
	if p.Run(time.Second); !p.sees("could not be sent") || !p.sees("Try again") || p.Fullscreen() || p.Scene().effects.muted {
		t.Errorf("it shows %q", p.Picture().Texts())
	}
	*s = server{status: http.StatusOK}
	p.Tap(frameloop.KeyEnter)
	p.Run(time.Second)
	ticks := strconv.Itoa(p.Scene().ended)
	if !strings.HasSuffix(s.address, "/api/runs/77-x?name=Zo%C3%AB+%26&ticks="+ticks) || !p.sees("number 3") {
		t.Errorf("it posted to %s, and shows %q", s.address, p.Picture().Texts())
	}
	round, _, found := strings.Cut(s.recording, "\n"+ticks+" ")
	if !found || !strings.Contains(round, "ticket 77-x") || strings.Contains(round, "Zo") || strings.Contains(round, "answer") {
		t.Errorf("the round has %.500s", round)
	}
	if _, left := p.Saved(saveName, "ticket"); left {
		t.Error("the next visit would use the ticket again")
	}
}

func TestWithNoTicketItSaysSoBeforeTheRound(t *testing.T) {
	for key, want := range map[frameloop.Key]string{frameloop.KeyEnter: "77-x", frameloop.KeyEscape: ""} {
		p := begin(t, frametest.Attr("data-board", "api/"))
		if p.Run(time.Second); !p.sees("will not count") || !p.sees("Try again") {
			t.Errorf("it shows %q", p.Picture().Texts())
		}
		p.SetServer(new(server))
		p.Tap(key)
		if p.Run(500 * time.Millisecond); p.Scene().screen != playing || p.Scene().board.ticket != want {
			t.Errorf("after %s, it has the ticket %q and shows %q", key, p.Scene().board.ticket, p.Picture().Texts())
		}
	}
}

func TestAnotherTabsBestIsKept(t *testing.T) {
	p := begin(t)
	p.SetSaved(saveName, "best", "999999")
	p.lose()
	if best, _ := p.Saved(saveName, "best"); best != "999999" || !p.sees("Your best is 999999") {
		t.Errorf("it has saved %q, and shows %q", best, p.Picture().Texts())
	}
}

func TestARoundWaitsWhenItsTabReturns(t *testing.T) {
	p := begin(t)
	p.SetHidden(true)
	p.SetHidden(false)
	if p.Run(time.Second); p.State() != "paused" || !p.sees("to go on") {
		t.Errorf("it is %s, and shows %q", p.State(), p.Picture().Texts())
	}
	p.Tap(frameloop.KeySpace)
	if p.Run(300 * time.Millisecond); p.State() != "running" {
		t.Errorf("it is %s", p.State())
	}
}

func TestMuteAndFullScreenByKeyAndByTap(t *testing.T) {
	p := begin(t)
	p.Tap(frameloop.KeyM)
	p.Run(100 * time.Millisecond)
	p.Tap(frameloop.KeyF, frameloop.KeySpace)
	p.Run(300 * time.Millisecond)
	if _, muted := p.Saved(saveName, "muted"); !muted || !p.Fullscreen() || len(p.Played()) > 0 {
		t.Errorf("muted: %t, full screen: %t, with the sounds %v", muted, p.Fullscreen(), p.Played())
	}
	v := viewOf(p.Scene().env)
	for _, b := range []button{v.pauseButton(), v.muteButton(), v.fullscreenButton()} {
		p.Click(b.at.x, b.at.y)
		p.Run(200 * time.Millisecond)
	}
	if _, muted := p.Saved(saveName, "muted"); muted || p.Fullscreen() || p.State() != "paused" {
		t.Errorf("muted: %t, full screen: %t, and %s", muted, p.Fullscreen(), p.State())
	}
}

func TestTheTitleNeedsNoTick(t *testing.T) {
	p := player{frametest.New(t, newGame, frametest.Hz(10))}
	p.Stop()
	if p.Run(time.Second); p.Stats().Ticks != 0 || p.sees("Loading") || !p.sees("to begin") || !p.sees("P pauses") {
		t.Errorf("it shows %q", p.Picture().Texts())
	}
}

func TestDoingNothingLosesAndPulsesWin(t *testing.T) {
	for pulses, want := range map[bool]string{false: "Overrun", true: "You held out"} {
		p := begin(t, frametest.Seed(1), frametest.Attr("max-fps", "1"))
		for p.Values()["ended"] == 0 {
			if p.Frame(100 * time.Millisecond); pulses {
				p.Tap(frameloop.KeySpace)
			}
		}
		if p.Run(time.Second); !p.sees(want) {
			t.Errorf("after %.0f s it shows %q", p.Scene().world.seconds, p.Picture().Texts())
		}
	}
}
