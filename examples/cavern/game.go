package main

import "github.com/frameloop/frameloop"

// The least size of the view, in pixels of the art.
const minWidth, minHeight = 256, 160

// saveName never changes, or players would lose their settings.
const saveName = "frameloop/cavern"

// A game is the climb, and the screens around it.
type game struct {
	env   *frameloop.Env
	saves frameloop.Store
	art   art
	world *world

	begun         bool
	touchControls bool // the player uses the buttons on the screen
	endingSeconds float64
}

func newGame(env *frameloop.Env) *game {
	env.Expand(minWidth, minHeight)
	env.IntegerScale()
	g := &game{env: env, saves: env.Store(saveName), art: loadArt(env, cavern), world: newWorld(env, cavern)}
	_, g.world.sounds.muted = g.saves.Get("muted")
	return g
}

func (g *game) Update(t frameloop.Tick) {
	in, v := t.Input, viewOf(g.env)
	g.touchControls = in.Device() == frameloop.DeviceTouch
	want, tapped := readIntent(in, v), in.Pressed(frameloop.PointerPrimary)
	if g.useCornerButtons(in, v) {
		want.jump, tapped = false, false
	}
	if pauseButton.used(in, v) {
		g.env.Pause()
		return
	}
	g.begun = g.begun || tapped || want != intent{}
	if g.world.escaped {
		g.endingSeconds += t.Seconds
		if g.endingSeconds > 1 && (want.jump || tapped) { // the delay keeps a late jump from restarting
			g.env.Restart()
		}
		want = intent{} // the hero lands, and comes to rest
	}
	g.world.update(t, want)
}

// UpdatePaused resumes at a tap, or at the keys that pause or jump.
func (g *game) UpdatePaused(in frameloop.Input) {
	v := viewOf(g.env)
	if !g.useCornerButtons(in, v) && (pauseButton.used(in, v) || in.Pressed(jumpKeys...) || in.Pressed(frameloop.PointerPrimary)) {
		g.env.Start()
	}
}

// useCornerButtons works mute and full screen, and reports whether one was used.
func (g *game) useCornerButtons(in frameloop.Input, v view) bool {
	switch {
	case muteButton.used(in, v):
		g.toggleSound()
	case fullscreenButton.used(in, v):
		g.env.Fullscreen(!g.env.IsFullscreen())
	default:
		return false
	}
	return true
}

// toggleSound ignores errors in saving: the page has been told, and the choice still lasts for this visit.
func (g *game) toggleSound() {
	sounds := &g.world.sounds
	sounds.muted = !sounds.muted
	if sounds.muted {
		_ = g.saves.Set("muted", "yes")
	} else {
		_ = g.saves.Delete("muted")
	}
}

// Values tells tests and the page how the climb goes.
func (g *game) Values() map[string]float64 {
	w := g.world
	return map[string]float64{"x": w.hero.x.Value(), "y": w.hero.y.Value(), "hearts": float64(w.hearts), "gems": float64(w.gems)}
}
