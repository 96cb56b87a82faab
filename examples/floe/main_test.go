package main

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
)

const count = countSeconds*time.Second + 100*time.Millisecond

type player struct{ *frametest.Game[*game] }

func open(t *testing.T, options ...frametest.Option) player {
	return player{frametest.New(t, newGame, append(options, frametest.Hz(20))...)} // fewer pictures make a quicker test
}

func (p player) world() *world {
	w, _ := p.Scene().match.World()
	return w
}

func (p player) sees(text string) bool {
	return strings.Contains(strings.Join(p.Picture().Texts(), " "), text)
}

func (p player) tap(b button) {
	p.Touch(9, b.at.x, b.at.y)
	p.Run(50 * time.Millisecond)
	p.Lift(9)
	p.Run(50 * time.Millisecond)
}

func TestEachControlTakesASeatAndMovesItsOwnPenguin(t *testing.T) {
	p := open(t)
	for _, use := range []func(){func() { p.Tap(frameloop.KeyEnter) }, func() { p.Pad(2).Tap(frameloop.PadA) }, func() { p.tap(p.Scene().layout().dash) }, func() { p.Tap(frameloop.KeyW) }} {
		p.Run(100 * time.Millisecond)
		use()
	}
	p.Run(count)
	p.Hold(frameloop.KeyLeft, frameloop.KeyS)
	p.Pad(2).TiltLeft(1, 0)
	p.Touch(1, 200, 400)
	p.Run(50 * time.Millisecond)
	p.Touch(1, 200, 300)
	p.Run(200 * time.Millisecond)
	for seat, want := range []vec{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
		if got := p.world().penguins[seat].speed; got.unit().dot(want) < 0.99 {
			t.Errorf("seat %d has the speed %v, want it along %v", seat, got, want)
		}
	}
	p.Touch(2, 400, 200)
	if p.Run(50 * time.Millisecond); p.world().penguins[2].speed.length() < dashSpeed {
		t.Error("a second finger does not dash")
	}
}

func TestWhoeverStaysOnTheIceThreeTimesWins(t *testing.T) {
	p := open(t)
	p.Tap(frameloop.KeySpace, frameloop.KeyEnter)
	p.Run(time.Second)
	w := p.world()
	won := p.RunUntil(time.Minute, func() bool {
		p.Release(frameloop.KeyA, frameloop.KeyD)
		p.Hold(map[bool]frameloop.Key{true: frameloop.KeyA, false: frameloop.KeyD}[w.penguins[0].at().x < 0])
		return p.sees("Blue wins the match!")
	})
	if splashes := len(p.Played().Of(p.Scene().sounds["splash"])); !won || splashes != winsNeeded || !strings.Contains(p.Announced()[len(p.Announced())-1], "Blue wins") {
		t.Fatalf("after %d splashes, it shows %q", splashes, p.Picture().Texts())
	}
	if p.Run(6 * time.Second); w.penguins[1].wins != 0 || !w.penguins[0].onIce() {
		t.Errorf("the next match begins with %+v", w.penguins)
	}
}

func TestTheComputerBeatsAPlayerWhoDoesNothing(t *testing.T) {
	p := open(t)
	p.Tap(frameloop.KeySpace)
	if !p.RunUntil(3*time.Minute, func() bool { return p.sees("Blue wins the match!") }) {
		t.Errorf("it ends with %+v", p.world().penguins)
	}
}

func TestMuteIsSavedAndFullScreenWorksByTouch(t *testing.T) {
	p := open(t, frametest.TouchScreen(), frametest.Window(375, 667))
	p.tap(p.Scene().layout().mute)
	p.tap(p.Scene().layout().fullscreen)
	if !p.Fullscreen() || !p.Scene().onTitle() {
		t.Errorf("full screen is %t, and the seats have the controls %v", p.Fullscreen(), p.Scene().taken)
	}
	p.Stop()
	p.Start()
	p.Tap(frameloop.KeySpace)
	if p.Run(count); len(p.Played()) > 0 {
		t.Errorf("muted, it played %v", p.Played())
	}
	p.Tap(frameloop.KeyM, frameloop.KeySpace)
	if p.Run(count); len(p.Played()) == 0 {
		t.Error("it is still muted")
	}
}

func TestFriendsJoinByTheLinkAndAgreeOnTheMatch(t *testing.T) {
	relay := frametest.NewRelay(t)
	visit := func(address string) player {
		p := open(t, frametest.Online(relay), frametest.Lag(150*time.Millisecond, 20*time.Millisecond), frametest.Address(address))
		relay.Run(time.Second)
		return p
	}
	players := []player{visit("/")}
	players[0].Tap(frameloop.KeyI)
	relay.Run(time.Second)
	for range seats {
		players = append(players, visit(players[0].Clipboard()))
	}
	watcher := players[seats]
	if !watcher.sees("you are watching") {
		t.Errorf("the fifth sees %q", watcher.Picture().Texts())
	}

	keys := []frameloop.Key{frameloop.KeyLeft, frameloop.KeyW, frameloop.KeySpace, frameloop.KeyD, frameloop.KeyDown}
	for i := range 60 {
		players[i%seats].Release(keys...)
		players[i%seats].Hold(keys[i%len(keys)])
		relay.Run(200 * time.Millisecond) // which fails the test if the worlds differ
	}
	players[1].Cut(time.Second)
	if relay.Run(500 * time.Millisecond); !players[1].sees("Connecting again") || players[0].world().penguins[1].present {
		t.Errorf("a player who is cut off sees %q", players[1].Picture().Texts())
	}
	players[2].Tap(frameloop.KeyL)
	relay.Run(5 * time.Second)
	w := watcher.world()
	scored := len(watcher.Played().Of(watcher.Scene().sounds["win"])) > 0
	if w.players != 3 || !scored || players[1].Scene().match.Seat() != 1 || players[2].Scene().room != "" || players[0].Scene().match.Stats().Rollbacks == 0 {
		t.Errorf("it ends with %+v", w.penguins)
	}
}

func TestWithNoServerItSaysSoAndStillPlaysHere(t *testing.T) {
	p := open(t, frametest.Address("/?room=abc"))
	if p.Run(time.Second); !p.sees("could not be reached") {
		t.Errorf("it shows %q", p.Picture().Texts())
	}
	p.tap(p.Scene().layout().leave)
	if !p.Scene().onTitle() || !open(t, frametest.Address("/?room=../admin")).Scene().onTitle() {
		t.Error("Leave, or a link to no room, does not lead to the title")
	}
}

// To search for longer, run "go test -run Exploring -frametest.budget=1m".
func TestExploringFindsNoFault(t *testing.T) {
	check := func(g *game) error {
		w, begun := g.match.World()
		if err := g.match.Err(); err != nil || !begun {
			return err
		}
		for seat, p := range w.penguins {
			if p.wins > winsNeeded || p.onIce() && p.at().length() > 1.5*floeRadius {
				return fmt.Errorf("penguin %d is %+v", seat, p)
			}
		}
		if w.seconds > 2*meltSeconds {
			return errors.New("the round never ends")
		}
		return nil
	}
	for _, address := range []string{"/", "/?room=abc"} {
		frametest.Explore(t, newGame, check, frametest.Address(address), frametest.BudgetTicks(15_000))
	}
}

func TestWhoeverOpenedARoomComesBackToItUntilTheyLeave(t *testing.T) {
	relay := frametest.NewRelay(t)
	p := open(t, frametest.Online(relay))
	reload := func() {
		room, _ := p.Saved("frameloop/floe", "room")
		p = open(t, p.Reload(), frametest.Saved("frameloop/floe", "room", room))
		relay.Run(time.Second)
	}
	p.Tap(frameloop.KeyI)
	relay.Run(time.Second)
	room := p.Scene().room
	if reload(); room == "" || p.Scene().room != room || p.Scene().match.Seat() != 0 {
		t.Fatalf("it opened %q, and is now in seat %d of %q", room, p.Scene().match.Seat(), p.Scene().room)
	}
	p.Tap(frameloop.KeyL)
	relay.Run(time.Second)
	if reload(); p.Scene().room != "" {
		t.Errorf("after leaving it is in %q", p.Scene().room)
	}
}
