package main

import (
	"strconv"

	"github.com/frameloop/frameloop"
)

// minSide is the least width and height of the view. A wide one shows more, but the ship's range stays the same.
const minSide = 520

// saveName never changes, or players would lose their best score.
const saveName = "frameloop/swarm"

type screen int

const (
	loading screen = iota
	title
	playing
	ending
)

// A game is a round, and the screens around it.
type game struct {
	env   *frameloop.Env
	saves frameloop.Store
	files *frameloop.Assets
	board board

	screen  screen
	seconds frameloop.Smooth // on this screen
	began   int              // the tick at which the round did
	best    int
	art     art
	world   *world // nil while loading
	stick   stick
	device  frameloop.Device
}

func newGame(env *frameloop.Env) *game {
	env.Expand(minSide, minSide)
	g := &game{env: env, saves: env.Store(saveName), files: env.Load("art")}
	g.board = newBoard(env, g.saves)
	best, _ := g.saves.Get("best")
	g.best, _ = strconv.Atoi(best) // 0 on a first visit
	return g
}

var confirmKeys = []frameloop.Key{frameloop.KeySpace, frameloop.KeyEnter, frameloop.PadA, frameloop.PadStart, frameloop.PointerPrimary}

func (g *game) Update(t frameloop.Tick) {
	in := t.Input
	g.device = in.Device()
	g.seconds.Add(t, t.Seconds)
	switch g.screen {
	case loading:
		g.load(in)
	case title:
		g.world.idle(t)
		if x, y := in.Direction(); in.Pressed(confirmKeys...) || x != 0 || y != 0 {
			g.began = t.Number
			g.show(playing)
		}
	case playing:
		g.play(t)
	case ending:
		g.world.idle(t)
		const lateInputSeconds = 1 // keys that are still meant for the round
		if g.seconds.Value() > lateInputSeconds {
			g.end(in)
		}
	}
}

func (g *game) show(s screen) {
	g.screen = s
	g.seconds.Jump(0)
}

func (g *game) load(in frameloop.Input) {
	if g.files.Err() != nil && in.Pressed(confirmKeys...) {
		g.files.Retry()
	}
	if seed, ready := g.board.seed(); ready && g.files.Ready() {
		g.art = newArt(g.env, g.files)
		g.world = newWorld(seed, newEffects(g.env, g.files))
		g.show(title)
	}
}

func (g *game) play(t frameloop.Tick) {
	v := viewOf(g.env)
	if t.Input.Pressed(pauseKeys...) || v.pauseButton().tapped(t.Input) {
		g.env.Pause()
		return
	}
	if g.world.update(t, g.stick.read(t.Input, v)); !g.world.over() {
		return
	}
	if g.world.score > g.best {
		g.best = g.world.score
		_ = g.saves.Set("best", strconv.Itoa(g.best)) // the page is told of an error
	}
	g.show(ending)
}

func (g *game) end(in frameloop.Input) {
	v := viewOf(g.env)
	switch {
	case g.board.wantsName():
		g.board.takeName(in, v.postButton().tapped(in))
		if v.againButton().tapped(in) || in.Pressed(frameloop.KeyEscape, frameloop.PadB) {
			g.env.Restart()
		}
	case !g.board.posting() && in.Pressed(confirmKeys...):
		g.env.Restart()
	}
}

// UpdatePaused makes the game a [frameloop.PauseMenu].
func (g *game) UpdatePaused(in frameloop.Input) {
	if in.Pressed(pauseKeys...) || in.Pressed(confirmKeys...) {
		g.env.Start()
	}
}

// Values are what the server gets from a replay, and what tests and the page read.
func (g *game) Values() map[string]float64 {
	values := map[string]float64{"screen": float64(g.screen), "began": float64(g.began)}
	if w := g.world; w != nil {
		values["score"], values["hearts"], values["x"] = float64(w.score), float64(w.hearts), w.ship.x.Value()
	}
	if g.screen == ending {
		values["over"] = 1
	}
	return values
}
