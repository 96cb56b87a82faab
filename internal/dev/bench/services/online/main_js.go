// Command online is the plain game with a match.
package main

import (
	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/game"
	"github.com/frameloop/frameloop/online"
)

type world struct{ presses int }

func (w *world) Update(t online.Tick[bool]) {
	if t.Players[0].Input {
		w.presses++
	}
}

type scene struct {
	frameloop.Scene
	match *online.Match[*world, bool]
}

func (s *scene) Update(t frameloop.Tick) {
	s.Scene.Update(t)
	s.match.Update(t, t.Number%2 == 0)
}

func main() {
	frameloop.Register("game", func(env *frameloop.Env) *scene {
		room := online.Room{URL: "rooms/a", Seats: 2}
		return &scene{game.NewRectangle(env), online.Join(env, room, func(uint64) *world { return new(world) })}
	})
	frameloop.Run()
}
