package main

import "github.com/frameloop/frameloop"

// The view's size in pixels of the art, and how far down it the camera keeps the hero's feet.
const viewWidth, viewHeight, viewFloor = 256, 160, 108

// A game is the climb, and the screens around it.
type game struct {
	env   *frameloop.Env
	art   art
	world *world

	begun         bool
	touchControls bool // the player uses the buttons on the screen
	endingSeconds float64
}

func newGame(env *frameloop.Env) *game {
	env.DefaultSize(viewWidth, viewHeight)
	return &game{env: env, art: loadArt(env, cavern), world: newWorld(env, cavern)}
}

func (g *game) Update(t frameloop.Tick) {
	want, tapped := readIntent(t.Input), t.Input.Pressed(frameloop.PointerPrimary)
	if tapped || want != (intent{}) {
		g.begun, g.touchControls = true, want.byTouch
	}
	if g.world.escaped {
		g.endingSeconds += t.Seconds
		if g.endingSeconds > 1 && (want.jump || tapped) { // the delay keeps a late jump from restarting
			g.env.Restart()
		}
		want = intent{} // the hero lands, and comes to rest
	}
	g.world.update(t, want)
}

// Values tells tests and the page how the climb goes.
func (g *game) Values() map[string]float64 {
	w := g.world
	return map[string]float64{"x": w.hero.x.Value(), "y": w.hero.y.Value(), "hearts": float64(w.hearts), "gems": float64(w.gems)}
}
