package main

import (
	_ "embed"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/game"
)

// posesFile has a row of poses for each character.
//
//go:embed poses.png
var posesFile []byte

const characters, poses = 64, 16

// animated is data-count sprites that bounce, and take their next pose in each tick.
type animated struct {
	crowd
	sheet frameloop.Image
	tick  int
}

func newAnimated(env *frameloop.Env) *animated {
	return &animated{crowd: scatter(env, new(game.RNG), countOf(env)), sheet: env.ImageFromBytes(posesFile)}
}

func newAnimatedPixelated(env *frameloop.Env) *animated {
	a := newAnimated(env)
	a.sheet = a.sheet.Pixelated()
	return a
}

func (a *animated) Update(t frameloop.Tick) {
	a.tick = t.Number
	a.crowd.Update(t)
}

func (a *animated) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	c.Clear(frameloop.White)
	for i := range a.movers {
		m := &a.movers[i]
		character, pose := i%characters, (i/characters+a.tick)%poses
		c.Image(a.sheet.Region(pose*spriteSize, character*spriteSize, spriteSize, spriteSize), m.x.At(f), m.y.At(f), spriteSize, spriteSize)
	}
}
