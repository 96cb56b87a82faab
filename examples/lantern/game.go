package main

import (
	"strconv"
	"time"

	"github.com/frameloop/frameloop"
)

// saveName never changes, or players would lose their best scores.
const saveName = "frameloop/lantern"

type phase int

const (
	title phase = iota
	playing
	over
)

// A game is the rounds, and the screens around them.
type game struct {
	env    *frameloop.Env
	saves  frameloop.Store
	art    art
	sounds *sounds
	world  *world
	menu   menu
	best   int

	phase      phase
	nextBat    frameloop.Timer
	canRestart bool
	steering   bool // the pointer came down during this round, and not on a button
}

// A misspelt optional method would never be called, so let the compiler check them.
var (
	_ frameloop.PauseMenu      = (*game)(nil)
	_ frameloop.PauseListener  = (*game)(nil)
	_ frameloop.ResumeListener = (*game)(nil)
	_ frameloop.Reporter       = (*game)(nil)
)

func newGame(env *frameloop.Env) *game {
	env.DefaultSize(width, height)
	g := &game{env: env, saves: env.Store(saveName), art: loadArt(env)}
	g.readBest()
	_, muted := g.saves.Get("muted")
	g.sounds = newSounds(env, muted)
	g.world = newWorld(env.Rand(), g.sounds)
	g.sayRules("Lantern", beginPrompt)
	return g
}

// begin starts a round. The first is played among the fireflies of the title.
func (g *game) begin() {
	if g.phase != title {
		g.world = newWorld(g.env.Rand(), g.sounds)
	}
	g.phase, g.canRestart, g.steering = playing, false, false
	g.nextBat.Stop()
	g.sendBats()
}

// sendBats sets the time of the next one: ever sooner as the round goes on.
func (g *game) sendBats() {
	wait := max(450*time.Millisecond, 2200*time.Millisecond-g.world.age/35)
	g.nextBat = g.env.After(wait, func() {
		g.world.sendBat()
		g.sendBats()
	})
}

func (g *game) end() {
	g.phase = over
	g.readBest()
	g.nextBat.Stop()
	g.sounds.play(g.sounds.out)
	g.env.Emit("score", strconv.Itoa(g.world.score))
	g.sayScore()
	g.env.After(700*time.Millisecond, func() { g.canRestart = true }) // the delay keeps a late tap from restarting
}

var (
	confirmKeys = []frameloop.Key{frameloop.KeySpace, frameloop.KeyEnter, frameloop.PadA}
	pauseKeys   = []frameloop.Key{frameloop.KeyP, frameloop.KeyEscape, frameloop.PadStart}
)

func (g *game) Update(t frameloop.Tick) {
	in := t.Input
	g.world.drift(t)
	dx, dy := in.Direction()
	confirmed := in.Pressed(confirmKeys...) || in.Pressed(frameloop.PointerPrimary, frameloop.PadStart)

	switch {
	case g.useCornerButtons(in):
	case g.phase == title && (confirmed || dx != 0 || dy != 0):
		g.begin()
		g.steering = true // a drag that begins the game also leads the lantern
	case g.phase == over && confirmed && g.canRestart:
		g.begin()
	case g.phase != playing:
	case in.Pressed(pauseKeys...) || pauseButton.tapped(in):
		g.steering = false
		g.env.Pause()
	default:
		g.play(t)
	}
}

// useCornerButtons works the buttons that every screen has, and reports whether one was used.
func (g *game) useCornerButtons(in frameloop.Input) bool {
	switch {
	case in.Pressed(frameloop.KeyM, frameloop.PadSelect) || muteButton.tapped(in):
		g.toggleSound()
	case in.Pressed(frameloop.KeyF) || fullscreenButton.tapped(in):
		g.env.Fullscreen(!g.env.IsFullscreen())
	default:
		return false
	}
	g.steering = g.steering && !in.Pressed(frameloop.PointerPrimary)
	return true
}

// toggleSound ignores errors in saving: the page has been told, and the choice still lasts for this visit.
func (g *game) toggleSound() {
	g.sounds.setMuted(!g.sounds.muted)
	if g.sounds.muted {
		g.env.Announce("Sound off")
		_ = g.saves.Set("muted", "yes")
	} else {
		g.env.Announce("Sound on")
		_ = g.saves.Delete("muted")
	}
}

func (g *game) play(t frameloop.Tick) {
	g.steering = g.steering || t.Input.Pressed(frameloop.PointerPrimary)
	g.world.play(t, g.heading(t.Input))
	if g.world.score > g.best {
		g.saveBest() // now, as the tab may be closed before the round ends
	}
	if g.world.lightSeconds <= 0 {
		g.end()
	}
}

func (g *game) readBest() {
	text, _ := g.saves.Get("best")
	saved, _ := strconv.Atoi(text) // 0 on a first visit
	g.best = max(g.best, saved)
}

// saveBest reads first, as another tab may have saved a better score since.
func (g *game) saveBest() {
	g.readBest()
	if g.world.score > g.best {
		g.best = g.world.score
		_ = g.saves.Set("best", strconv.Itoa(g.best))
	}
}

// fingerLift keeps the lantern clear of the finger that leads it.
const fingerLift = 45

func (g *game) heading(in frameloop.Input) vec {
	if in.Held(frameloop.PointerPrimary) && g.steering {
		x, y := in.Pointer()
		for touch := range in.Touches() {
			x, y = touch.X, touch.Y-fingerLift
		}
		return g.world.headingTo(vec{x, y})
	}
	if x, y := in.LeftStick(); x != 0 || y != 0 {
		return vec{x, y}
	}
	x, y := in.Direction()
	return vec{x, y}
}

// OnPause turns a hidden tab, or the loss of the keys, into the pause menu, so that play does not resume before the player is ready.
func (g *game) OnPause() {
	g.menu = menu{}
	if g.phase == playing {
		g.env.Pause()
		g.env.Announce("Paused")
		g.sayMenu()
	}
}

func (g *game) OnResume() {
	if g.phase == playing {
		g.env.Announce("Playing")
	}
}

func (g *game) Values() map[string]float64 {
	w := g.world
	return map[string]float64{"score": float64(w.score), "best": float64(g.best), "light": w.lightSeconds, "tail": float64(len(w.tail))}
}
