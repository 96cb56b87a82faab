// Package horde is an online game for the benchmark. Its bugs are as many and as large as Swarm's, and chase in the same way.
package horde

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/online"
)

const (
	// Seats is how many play.
	Seats = 4
	// Depth is the number of wrong ticks in the rollbacks that are timed.
	Depth = 8
	// StickRadius is that of the stick for a finger, which lies at the top left.
	StickRadius = 48

	cellSize, gridSide = 24, 64
)

// An Input is a direction, in steps of a 127th, and a button.
type Input struct {
	X, Y int8
	Fire bool
}

type bug struct {
	x, y                  frameloop.Smooth
	vx, vy, speed, radius float64
	ageSeconds, flash     float64
}

// A World is what the players share.
type World struct {
	Shots [Seats]int

	ships  [Seats]struct{ x, y float64 }
	bugs   []bug
	random *rand.Rand
	crowd  [gridSide * gridSide]int16
	first  [gridSide * gridSide]int16
	next   []int16

	ticks []timedTick `frameloop:"-"` // that have run in this Update of the scene
}

type timedTick struct {
	took    time.Duration
	changes bool // an input is not that of the tick before
}

func cellOf(x, y float64) int {
	index := func(at float64) int { return max(1, min(int(at/cellSize)+gridSide/2, gridSide-2)) }
	return index(y)*gridSide + index(x)
}

// Update implements [online.World].
func (w *World) Update(t online.Tick[Input]) {
	began, changes := time.Now(), false
	for seat, p := range t.Players {
		w.ships[seat].x += float64(p.Input.X) * t.Seconds
		w.ships[seat].y += float64(p.Input.Y) * t.Seconds
		if p.Input.Fire && !p.Previous.Fire {
			w.Shots[seat]++
		}
		changes = changes || p.Input != p.Previous
	}
	clear(w.crowd[:])
	clear(w.first[:])
	for i := range w.bugs {
		cell := cellOf(w.bugs[i].x.Value(), w.bugs[i].y.Value())
		w.next[i], w.first[cell] = w.first[cell], int16(i+1)
		w.crowd[cell]++
	}
	for i := range w.bugs {
		w.chase(t.Tick, &w.bugs[i], i%Seats)
	}
	w.ticks = append(w.ticks, timedTick{time.Since(began), changes})
}

func (w *World) chase(t frameloop.Tick, b *bug, seat int) {
	cell := cellOf(b.x.Value(), b.y.Value())
	x, y := w.ships[seat].x-b.x.Value(), w.ships[seat].y-b.y.Value()
	distance := math.Sqrt(x*x + y*y)
	if distance < b.radius {
		b.flash = w.random.Float64()
	}
	scale := b.speed / max(b.speed, distance)
	b.vx += (x*scale + 9*float64(w.crowd[cell-1]-w.crowd[cell+1]) - b.vx) * 3 * t.Seconds
	b.vy += (y*scale + 9*float64(w.crowd[cell-gridSide]-w.crowd[cell+gridSide]) - b.vy) * 3 * t.Seconds
	b.x.Add(t, b.vx*t.Seconds)
	b.y.Add(t, b.vy*t.Seconds)
	b.ageSeconds += t.Seconds
	b.flash -= t.Seconds
}

// A Game is one player's scene. The attribute data-bugs says how many there are.
type Game struct {
	Match *online.Match[*World, Input]
	// For each Update with a rollback of Depth ticks: the time of all of it, and that of those ticks and the new one alone.
	WholeMs, TicksMs []float64
}

// New builds one.
func New(env *frameloop.Env) *Game {
	bugs := env.ParamInt("bugs", 0, 0, math.MaxInt16)
	return &Game{Match: online.Join(env, online.Room{URL: "rooms/a", Seats: Seats}, func(seed uint64) *World {
		w := &World{random: rand.New(rand.NewPCG(seed, 0)), bugs: make([]bug, bugs), next: make([]int16, bugs)}
		for i := range w.bugs {
			b := &w.bugs[i]
			b.x, b.y = frameloop.SmoothAt(w.random.NormFloat64()*200), frameloop.SmoothAt(w.random.NormFloat64()*200)
			b.speed, b.radius = 40+40*w.random.Float64(), 6
		}
		return w
	})}
}

// Update implements [frameloop.Scene].
func (g *Game) Update(t frameloop.Tick) {
	x, y := t.Input.LeftStick()
	if x == 0 && y == 0 {
		x, y = t.Input.Direction()
	}
	for touch := range t.Input.Touches() {
		x, y = touch.X/StickRadius-1, touch.Y/StickRadius-1
	}
	input := Input{X: int8(127 * x), Y: int8(127 * y), Fire: t.Input.Held(frameloop.KeySpace)}
	began := time.Now()
	g.Match.Update(t, input)
	whole := time.Since(began)

	w, begun := g.Match.World()
	if !begun {
		return
	}
	// The first wrong tick is the one in which the input changed. Any before it were run only to reach it from a snapshot.
	if first := len(w.ticks) - Depth - 1; first >= 0 && w.ticks[first].changes {
		var ticks time.Duration
		for _, tick := range w.ticks[first:] {
			ticks += tick.took
		}
		g.WholeMs, g.TicksMs = append(g.WholeMs, 1000*whole.Seconds()), append(g.TicksMs, 1000*ticks.Seconds())
	}
	w.ticks = w.ticks[:0]
}

// Draw implements [frameloop.Scene].
func (*Game) Draw(*frameloop.Canvas, frameloop.Frame) {}
