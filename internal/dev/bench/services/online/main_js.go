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
	s.match.Update(t, t.Input.Held(frameloop.KeySpace))
}

func main() {
	frameloop.Register("game", func(env *frameloop.Env) *scene {
		env.CopyLink("room", "a")
		room := online.Room{URL: "rooms/" + env.Query("room"), Seats: 2}
		return &scene{game.NewRectangle(env), online.Join(env, room, func(uint64) *world { return new(world) })}
	})
	frameloop.Run()
}
