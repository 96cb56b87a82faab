package main

import "github.com/frameloop/frameloop"

// A backdrop is a layer of the scene's size. It shakes, so that no frame equals the last.
type backdrop struct {
	image  frameloop.Image
	tinted bool
	tick   int
}

func newBackdrop(env *frameloop.Env) *backdrop {
	m := newMap(env)
	layer := env.Layer(viewWidth, viewHeight, func(c *frameloop.Canvas) { m.paintArea(c, 0, 0, viewWidth, viewHeight) })
	return &backdrop{image: layer.Image()}
}

// newTintedBackdrop gives the layer a new tint in each tick.
func newTintedBackdrop(env *frameloop.Env) *backdrop {
	b := newBackdrop(env)
	b.tinted = true
	return b
}

func (b *backdrop) Update(t frameloop.Tick) { b.tick = t.Number }

func (b *backdrop) Draw(c *frameloop.Canvas, _ frameloop.Frame) {
	image := b.image
	if b.tinted {
		image = image.Tinted(nthColor(b.tick))
	}
	c.Clear(frameloop.White)
	c.Image(image, float64(b.tick%4), 0, viewWidth, viewHeight)
}
