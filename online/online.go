// Package online plays a game across a network, by rollback. The game has no network code.
//
// The scene stays on one machine, with its menus, saves and sounds. What the players share is a [World]: a separate
// value that changes only by each player's small input. A [Match] runs it ahead on guessed inputs, and rolls it back
// when a guess was wrong. So a player sees their own input at once, and never waits for another's.
//
//	type input struct{ X int8 }
//
//	type world struct{ x [4]frameloop.Smooth }
//
//	func (w *world) Update(t online.Tick[input]) {
//		for seat, p := range t.Players {
//			w.x[seat].Add(t.Tick, 200*float64(p.Input.X)*t.Seconds)
//		}
//	}
//
//	type game struct{ match *online.Match[*world, input] }
//
//	func newGame(env *frameloop.Env) *game {
//		room := online.Room{URL: "rooms/lobby", Seats: 4}
//		return &game{online.Join(env, room, func(seed uint64) *world { return new(world) })}
//	}
//
//	func (g *game) Update(t frameloop.Tick) {
//		x, _ := t.Input.Direction()
//		g.match.Update(t, input{X: int8(x)})
//	}
//
//	func (g *game) Draw(c *frameloop.Canvas, f frameloop.Frame) {
//		if w, begun := g.match.World(); begun {
//			for seat := range w.x {
//				c.FillCircle(w.x[seat].At(g.match.Frame(f)), 80*float64(seat+1), 20, frameloop.White)
//			}
//		}
//	}
//
// The server is package [github.com/frameloop/frameloop/online/relay]. With [Local] in place of [Join], the same
// world plays on one machine. A run with a match is recorded and replayed like any other, and a replay needs no server.
package online

import "github.com/frameloop/frameloop"

// A World is the part of a game that all players share. I is one player's input for one tick: numbers, booleans, and
// arrays and structs of those, in up to 128 bytes. Its zero value must mean that the player does nothing, as that is
// the input of one who is absent or whose tab is hidden. A float in it that is not finite arrives as 0.
//
// A tick may be run many times, and must give the same world on every machine. So Update may depend only on its Tick
// and on what the world's own fields lead to. A rollback restores all of that, with no code from the game. It cannot
// restore package variables, a closure's own variables, channels, a sync.Map or goroutines. Update must not depend on the
// clock, on the order of a map, or on the scene and its Env. Make random numbers from the seed, and keep their source in a field.
//
// A field tagged `frameloop:"-"` is not restored or compared. That suits a large table that never changes.
type World[I comparable] interface {
	Update(Tick[I])
}

// A Tick is one step of a World.
type Tick[I comparable] struct {
	// Tick is the match's own, counted from 1. Its Input is empty.
	frameloop.Tick
	// Players has one for each seat. It is valid until Update returns.
	Players []Player[I]

	events *[]string
}

// Emit tells the scene that something has happened, so that it can play a sound or save a score.
// See [Match.Events] and [Match.ConfirmedEvents].
func (t Tick[I]) Emit(event string) {
	if t.events != nil {
		*t.events = append(*t.events, event)
	}
}

// A Player is one seat in one tick.
type Player[I comparable] struct {
	// Input is this tick's and Previous the last one's, so that a press can be told.
	// An input that reaches the relay late is moved to a later tick, and is not lost.
	Input, Previous I
	// Present is whether somebody is connected to the seat.
	Present bool
}

// A Room is where players meet. The first to come begins the match, and it ends when all have left.
type Room struct {
	// URL is that of the room on a relay, such as "rooms/abcd". A relative one counts from the wasm file, as for
	// [frameloop.Env.Fetch]. Anyone who knows it can join.
	URL string
	// Seats is how many can play, from 1 to 8. Whoever finds none free watches.
	Seats int
}
