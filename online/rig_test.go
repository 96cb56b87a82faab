package online_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
	"github.com/frameloop/frameloop/online"
)

const ms = time.Millisecond

type input struct {
	Fire  bool
	Shot  int16 // tells one press from another
	Stick float32
}

// arena has pointers, a map, a slice that grows and random numbers, and all of them depend on every input.
type arena struct {
	seed    uint64
	random  *rand.Rand
	tick    int
	players []online.Player[input]
	x       [8]frameloop.Smooth
	shots   map[int]*[]int16 // by seat
	mixed   uint64
}

func newArena(seed uint64) *arena {
	return &arena{seed: seed, random: rand.New(rand.NewPCG(seed, 0)), shots: map[int]*[]int16{}}
}

func (a *arena) Update(t online.Tick[input]) { a.step(t.Tick, t.Players, t.Emit) }

func (a *arena) step(t frameloop.Tick, players []online.Player[input], emit func(string)) {
	a.tick, a.players = t.Number, append(a.players[:0], players...)
	for seat, p := range players {
		a.x[seat].Add(t, float64(p.Input.Stick))
		if p.Present {
			a.mixed = a.mixed*31 + uint64(seat) + uint64(int64(p.Input.Stick*1000))
		}
		if p.Input.Fire && !p.Previous.Fire {
			if a.shots[seat] == nil {
				a.shots[seat] = new([]int16)
			}
			*a.shots[seat] = append(*a.shots[seat], p.Input.Shot)
			a.mixed += a.random.Uint64()
			emit("shot " + strconv.Itoa(seat) + " " + strconv.Itoa(int(p.Input.Shot)))
		}
	}
}

func (a *arena) shotsOf(seat int) []int16 {
	if a.shots[seat] == nil {
		return nil
	}
	return *a.shots[seat]
}

// A scene plays an arena. Space fires, and the right arrow moves.
type scene struct {
	match             *online.Match[*arena, input]
	shots             int16
	events, confirmed []string
	drawn             float64 `frameloop:"-"` // the place of seat 0
}

func joining(url string, seats int) func(*frameloop.Env) *scene {
	return func(env *frameloop.Env) *scene {
		return &scene{match: online.Join(env, online.Room{URL: url, Seats: seats}, newArena)}
	}
}

func (s *scene) Update(t frameloop.Tick) {
	var in input
	if t.Input.Pressed(frameloop.KeySpace) {
		s.shots++
	}
	if in.Fire = t.Input.Held(frameloop.KeySpace); in.Fire {
		in.Shot = s.shots
	}
	if t.Input.Held(frameloop.KeyRight) {
		in.Stick = 1
	}
	if t.Input.Held(frameloop.KeyUp) {
		in.Stick = float32(t.Number)
	}
	s.match.Update(t, in)
	s.events = slices.AppendSeq(s.events, s.match.Events())
	s.confirmed = slices.AppendSeq(s.confirmed, s.match.ConfirmedEvents())
}

func (s *scene) Draw(_ *frameloop.Canvas, f frameloop.Frame) {
	if w, begun := s.match.World(); begun {
		s.drawn = w.x[0].At(s.match.Frame(f))
	}
}

func (s *scene) Values() map[string]float64 {
	stats := s.match.Stats()
	values := map[string]float64{"tick": float64(stats.Tick), "rollbacks": float64(stats.Rollbacks), "events": float64(len(s.events))}
	if w, begun := s.match.World(); begun {
		values["mixed"] = float64(uint32(w.mixed))
	}
	return values
}

type game = frametest.Game[*scene]

var usualLag = frametest.Lag(150*ms, 20*ms)

// join adds a game to a room of two seats, and waits until its match has begun.
func join(t testing.TB, relay *frametest.Relay, options ...frametest.Option) *game {
	t.Helper()
	g := frametest.New(t, joining("rooms/a", 2), append([]frametest.Option{frametest.Online(relay), usualLag}, options...)...)
	waitUntilBegun(t, relay, g)
	return g
}

func waitUntilBegun(t testing.TB, relay *frametest.Relay, g *game) {
	t.Helper()
	if !relay.RunUntil(10*time.Second, func() bool { _, begun := g.Scene().match.World(); return begun && statsOf(g).Connected }) {
		t.Fatalf("the match has not begun: %v, %+v", g.Scene().match.Err(), statsOf(g))
	}
}

func worldOf(g *game) *arena {
	w, _ := g.Scene().match.World()
	return w
}

func statsOf(g *game) online.Stats { return g.Scene().match.Stats() }

// fire taps, and lets two ticks pass so that another tap is another press.
func fire(g *game) {
	g.Tap(frameloop.KeySpace)
	g.Run(50 * ms)
}
