// Package state compares and lists worlds. It is apart from package world, so that a published game does not link package reflect.
//
// To save a world, give it to a [snapshot.Snapshot] between two ticks. That has the scene, its timers and random
// numbers, its parameters, its saved values, what it has been told of the screen, and what it waits for. The loop, the
// recorder and the services are the stage's, and stay as they are.
package state

import (
	"math/rand/v2"

	"github.com/frameloop/frameloop/internal/snapshot"
	"github.com/frameloop/frameloop/internal/world"
	"github.com/frameloop/frameloop/internal/world/timers"
)

// EnvName is that of the node under which a listing has what the Env holds for the scene. No field can have it.
const EnvName = "(env)"

// env is the part of a world, beside its scene, that only ticks change. The rest also notes what Draw has asked about.
type env struct {
	timers *timers.Queue
	rand   rand.PCG
}

func envOf(w *world.World) *env { return &env{&w.Timers, w.RandState()} }

// Checksum sums what [List] lists.
func Checksum(w *world.World) uint64 {
	sum, _ := Inspect(w)
	return sum
}

// Inspect returns the [Checksum], and whether the scene holds a NaN.
func Inspect(w *world.World) (sum uint64, hasNaN bool) {
	sum, hasNaN = snapshot.Inspect(w.Root())
	return sum ^ snapshot.Checksum(envOf(w)), hasNaN
}

// List lists the scene's fields, and then its timers and random numbers.
func List(w *world.World) *snapshot.Node {
	scene := snapshot.List(w.Root())
	scene.Adopt(EnvName, snapshot.List(envOf(w)))
	return scene
}
