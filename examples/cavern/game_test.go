package main

import (
	"math"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
)

type player struct{ *frametest.Game[*game] }

func begin(t *testing.T, options ...frametest.Option) player {
	p := player{frametest.New(t, newGame, append(options, frametest.Seed(1))...)}
	p.Click(10, 10)
	p.Run(100 * time.Millisecond)
	return p
}

// beginIn plays a level of the test's own.
func beginIn(t *testing.T, rows ...string) (player, *world) {
	p := begin(t)
	g := p.Scene()
	g.world = newWorld(g.env, rows)
	return p, g.world
}

func (p player) press(key frameloop.Key) {
	p.Tap(key)
	p.Run(100 * time.Millisecond)
}

func (p player) sees(text string) bool {
	return strings.Contains(strings.Join(p.Picture().Texts(), " "), text)
}

func (p player) heroShape() (hero frametest.Shape) {
	for _, s := range p.Picture().All(frametest.Image) {
		if s.Region.Dy() == tile && s.Region.Min.Y == 0 && s.Region.Min.X <= fallSprite*tile {
			hero = s
		}
	}
	return hero
}

func (p player) set(key frameloop.Key, down bool) {
	if down {
		p.Hold(key)
	} else {
		p.Release(key)
	}
}

func (p player) byKeys(run float64, jump bool) {
	p.set(frameloop.KeyLeft, run < 0)
	p.set(frameloop.KeyRight, run > 0)
	p.set(frameloop.KeySpace, jump)
}

func (p player) byPad(run float64, jump bool) {
	p.Pad(0).TiltLeft(run, 0)
	p.set(frameloop.PadA, jump)
}

// byTouch touches the buttons where they are drawn. The left thumb slides between its two.
func (p player) byTouch(run float64, jump bool) {
	v := viewOf(p.Scene().env)
	if run == 0 {
		p.Lift(1)
	} else {
		p.Touch(1, v.leftButtonEnd()+20*run, v.bottom-22)
	}
	if jump {
		p.Touch(2, v.right-22, v.bottom-22)
	} else {
		p.Lift(2)
	}
}

// route is the places to stand on the way out.
var route = []cell{
	{12, 24}, {14, 23}, {17, 22}, {22, 24}, {27, 24}, {32, 24}, {37, 23}, {42, 22}, {46, 21}, {50, 23}, {55, 23}, {60, 23},
	{65, 24}, {68, 22}, {71, 20}, {70, 17}, {67, 17}, {65, 14}, {62, 12}, {56, 12}, {52, 12}, {46, 12}, {41, 12}, {36, 11}, {31, 12},
	{25, 11}, {22, 9}, {20, 7}, {17, 7}, {12, 7}, {5, 7},
}

// climb is a bot. It heads for each place of the route, and jumps at walls, gaps, spikes and ledges.
func (p player) climb(steer func(p player, run float64, jump bool)) bool {
	w, next, jump, ticks := p.Scene().world, 0, false, 0
	return p.RunUntil(time.Minute, func() bool {
		if ticks == p.Stats().Ticks { // a fast screen has frames with no tick, and so nothing new
			return false
		}
		ticks = p.Stats().Ticks
		h, goal := &w.hero, route[next].foot()
		at := h.at()
		if h.grounded && at.y == goal.y && math.Abs(goal.x-at.x) < tile/2 {
			next = min(next+1, len(route)-1)
			return w.escaped
		}
		run := 0.0
		if math.Abs(goal.x-at.x) > 5 {
			run = math.Copysign(1, goal.x-at.x)
		}
		ahead := cellAt(at.x+6*run, at.y-1)
		gap := !w.level.isFloor(ahead.plus(0, 1)) && goal.y <= at.y+tile
		ledge := goal.y < at.y && at.y-goal.y <= 3*tile && math.Abs(goal.x-at.x) < 2.5*tile
		jump = h.velocity.y < 0 && jump || h.grounded && !jump && (gap || ledge || w.level.at(ahead) == spikes)
		steer(p, run, jump)
		return w.escaped
	})
}

func TestABotClimbsOutOnEveryScreenByEveryMeans(t *testing.T) {
	for name, steer := range map[string]func(player, float64, bool){"keys": player.byKeys, "pad": player.byPad, "touchControls": player.byTouch} {
		for hz, window := range map[int]frametest.Option{30: frametest.Window(390, 844), 60: frametest.Window(844, 390), 144: frametest.Window(2560, 1080)} {
			t.Run(name+" at "+strconv.Itoa(hz), func(t *testing.T) {
				p := begin(t, frametest.Hz(float64(hz)), window, frametest.Insets(20, 20, 20, 20))
				if !p.climb(steer) || !p.sees("Daylight!") || !p.sees(" of 23 gems") || p.Values()["gems"] < 10 {
					t.Fatalf("it ended with %v", p.Values())
				}
			})
		}
	}
}

func TestTheTitleNamesTheControls(t *testing.T) {
	p := player{frametest.New(t, newGame)}
	p.Run(time.Second)
	if !p.sees("arrows") || !p.sees("Space") || !p.sees("pad A") || !p.sees("thumb") || !p.sees("P pauses, M mutes, F fills") {
		t.Errorf("the title says %q", p.Picture().Texts())
	}
}

func TestTheEndingWaitsAndThenLeadsToANewClimb(t *testing.T) {
	p := begin(t)
	p.climb(player.byKeys)
	p.byKeys(0, false)
	p.press(frameloop.KeySpace)
	if !p.sees("Daylight!") {
		t.Error("it began again before the ending could be read")
	}
	p.Run(time.Second)
	p.press(frameloop.KeySpace)
	if !p.sees("CAVERN") || p.Values()["gems"] != 0 {
		t.Errorf("the new climb has %v", p.Values())
	}
}

func TestJumpsForgiveALittleButNotALot(t *testing.T) {
	for _, c := range []struct {
		late  time.Duration
		above float64
		jumps int
	}{{50 * time.Millisecond, 20, 1}, {200 * time.Millisecond, 80, 0}} {
		rows := append([]string{"   ", "@  ", "#  "}, strings.Split(strings.Repeat("   ,", 8)+"###", ",")...)
		for name, wait := range map[string]func(player, *hero){
			"after a ledge": func(p player, _ *hero) { p.Run(c.late) },
			"before landing": func(p player, h *hero) {
				p.RunUntil(2*time.Second, func() bool { return h.y.Value() > 11*tile-c.above })
			},
		} {
			p, w := beginIn(t, rows...)
			p.Hold(frameloop.KeyRight)
			p.RunUntil(time.Second, func() bool { return !w.hero.grounded })
			wait(p, &w.hero)
			p.Tap(frameloop.KeySpace)
			p.Run(time.Second)
			if jumps := len(p.Played().Of(w.sounds.jump)); jumps != c.jumps {
				t.Errorf("%s, %+v gave %d jumps", name, c, jumps)
			}
		}
	}
}

func TestAHitFlashesAndTheLastLeadsBackToTheTorch(t *testing.T) {
	p, w := beginIn(t, "     ", "     ", "t@ ^^")
	p.Hold(frameloop.KeyLeft)
	p.Run(time.Second)
	if s := p.heroShape(); !s.Mirrored || s.Tint != (frameloop.Color{}) {
		t.Errorf("going left, the hero is %+v", s)
	}
	p.byKeys(1, false)
	p.RunUntil(2*time.Second, func() bool { return w.hearts == 2 })
	if s := p.heroShape(); s.Mirrored || s.Tint != red {
		t.Errorf("hit while going right, the hero is %+v", s)
	}
	p.RunUntil(10*time.Second, func() bool { return w.hearts == fullHearts })
	if hits := len(p.Played().Of(w.sounds.hurt)); hits != 3 || w.hero.at() != (cell{0, 2}).foot() {
		t.Errorf("after %d hits the hero is at %v", hits, w.hero.at())
	}
}

func TestASlimeHurtsFromTheSideAndIsSquashedFromAbove(t *testing.T) {
	p, w := beginIn(t, "   ", "@ s")
	if !p.RunUntil(2*time.Second, func() bool { return w.hearts == 2 }) || len(w.things) != 1 {
		t.Errorf("from the side: %v", p.Values())
	}
	p, w = beginIn(t, "@", " ", "s")
	if p.Run(time.Second); w.hearts != fullHearts || len(w.things) != 0 {
		t.Errorf("from above: %v", p.Values())
	}
}

func TestLiftingOneThumbLeavesTheOther(t *testing.T) {
	p := begin(t)
	floor := p.Values()["y"]
	p.byTouch(1, true)
	p.Run(200 * time.Millisecond)
	p.Lift(1)
	p.Run(150 * time.Millisecond)
	if h := p.Scene().world.hero; h.velocity.x != 0 || h.y.Value() > floor-3*tile {
		t.Errorf("with only the jump button down, the hero is at %v, going %v", h.at(), h.velocity)
	}
}

func TestTheCornerButtonsAndTheirKeys(t *testing.T) {
	for _, byKey := range []bool{true, false} {
		p := begin(t, frametest.Window(844, 390), frametest.Insets(47, 0, 47, 21))
		use := func(b cornerButton) {
			if byKey {
				p.Tap(b.keys[0])
			} else {
				v := viewOf(p.Scene().env)
				p.Click(b.left(v)+v.cornerSize()/2, v.cornerSize()/2)
			}
			p.Run(100 * time.Millisecond)
		}
		use(fullscreenButton)
		use(pauseButton)
		use(muteButton)
		if _, muted := p.Saved(saveName, "muted"); !muted || !p.Fullscreen() || !p.sees("Paused") {
			t.Errorf("muted: %t, full screen: %t, under %q", muted, p.Fullscreen(), p.Picture().Texts())
		}
		use(fullscreenButton)
		use(pauseButton)
		p.press(frameloop.KeySpace)
		if hero := p.Scene().world.hero; p.Fullscreen() || hero.grounded || len(p.Played()) > 0 {
			t.Errorf("full screen: %t, with the hero %+v and the sounds %v", p.Fullscreen(), hero, p.Played())
		}
	}
}

func TestTheThumbButtonsShowOnlyForFingers(t *testing.T) {
	p := begin(t)
	plain := len(p.Picture().All(frametest.Image))
	p.Touch(1, 100, 10)
	p.Run(50 * time.Millisecond)
	touched := len(p.Picture().All(frametest.Image))
	p.press(frameloop.KeyQ)
	if after := len(p.Picture().All(frametest.Image)); touched != plain+6 || after != plain {
		t.Errorf("%d images, %d after a touch, and %d after a key", plain, touched, after)
	}
}

func TestWordsAndButtonsAreLargeEnoughOnAPhone(t *testing.T) {
	for _, phone := range [][3]float64{{320, 568, 2}, {375, 667, 2}, {390, 844, 3}, {667, 375, 2}} {
		p := player{frametest.New(t, newGame, frametest.Window(phone[0], phone[1]), frametest.PixelRatio(phone[2]))}
		v := viewOf(p.Scene().env)
		cssPixels := phone[0] / v.width
		if side := v.cornerSize() * cssPixels; side < 44 {
			t.Errorf("%v: a button has %v px", phone, side)
		}
		for _, text := range p.Picture().All(frametest.Text) {
			if text.Height*cssPixels < 16 || text.X < 0 || text.X+text.Width > v.width || text.Y+text.Height > v.height {
				t.Errorf("%v: the title has %+v", phone, text)
			}
		}
	}
}
