// Command match is the online game of the browser tests. It posts each confirmed event to its page.
package main

import (
	"math"
	"strconv"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/online"
)

func main() {
	frameloop.Register("match", newGame)
	frameloop.Run()
}

// A world magnifies any difference in the last bit of a float.
type world struct {
	cells   [64]float64
	presses int
}

func newWorld(seed uint64) *world {
	w := new(world)
	w.cells[0] = float64(seed%1000) / 7
	return w
}

func (w *world) Update(t online.Tick[bool]) {
	for seat, p := range t.Players {
		if p.Input && !p.Previous {
			w.presses++
			w.cells[seat] += 0.1
		}
	}
	var bits uint64
	for i, x := range w.cells {
		y := w.cells[(i+1)%len(w.cells)]
		w.cells[i] = 3*math.Sin(x*math.Exp(y)) + math.Atan2(x, y+t.Seconds) + math.Log1p(math.Pow(math.Abs(y), 1.3))*math.Cos(x)
		bits = bits*31 + math.Float64bits(w.cells[i])
	}
	t.Emit(strconv.Itoa(w.presses) + " " + strconv.FormatUint(bits, 16))
}

type game struct {
	env    *frameloop.Env
	match  *online.Match[*world, bool]
	copies int
}

func newGame(env *frameloop.Env) *game {
	return &game{env: env, match: online.Join(env, online.Room{URL: "rooms/" + env.Query("room"), Seats: 3}, newWorld)}
}

func (g *game) Update(t frameloop.Tick) {
	failed := g.match.Err() != nil
	g.match.Update(t, t.Input.Held(frameloop.KeySpace))
	for event := range g.match.ConfirmedEvents() {
		g.env.Emit("tick", event)
	}
	if err := g.match.Err(); err != nil && !failed {
		g.env.Emit("error", err.Error())
	}
	if t.Input.Pressed("KeyC") {
		g.env.CopyLink("room", "a&b")
		g.copies++
	}
}

func (*game) Draw(c *frameloop.Canvas, _ frameloop.Frame) { c.Clear(frameloop.White) }

func (g *game) Values() map[string]float64 {
	values := map[string]float64{"seat": float64(g.match.Seat()), "copies": float64(g.copies)}
	if w, begun := g.match.World(); begun {
		values["presses"], values["cell"] = float64(w.presses), w.cells[0]
	}
	if g.match.Stats().Connected {
		values["connected"] = 1
	}
	return values
}
