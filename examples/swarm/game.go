package main

import (
	"strconv"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/examples/swarm/names"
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
	waiting // for a ticket, between the title and the round
)

// A game is a round, and the screens around it.
type game struct {
	env   *frameloop.Env
	saves frameloop.Store
	files *frameloop.Assets
	board board

	screen  screen
	seconds frameloop.Smooth // on this screen
	paused  bool             // by the player, and not by someone who watches a replay
	ended   int              // the round's last tick
	best    int
	art     art
	effects *effects
	world   *world // nil while loading
	stick   stick
	device  frameloop.Device
}

func newGame(env *frameloop.Env) *game {
	env.Expand(minSide, minSide)
	g := &game{env: env, saves: env.Store(saveName), files: env.Load("art"), effects: &effects{chance: env.Rand()}}
	g.board = newBoard(env, g.saves)
	_, g.effects.muted = g.saves.Get("muted")
	return g
}

func (g *game) Update(t frameloop.Tick) {
	in := t.Input
	g.device = in.Device()
	g.seconds.Add(t, t.Seconds)
	confirmed := !g.useSwitches(in) && in.Pressed(confirmKeys...)
	if g.screen == loading {
		g.load(confirmed)
	}
	switch g.screen {
	case loading:
	case title:
		g.world.idle(t)
		if x, y := in.Direction(); confirmed || x != 0 || y != 0 {
			g.begin()
		}
	case waiting:
		g.world.idle(t)
		g.wait(in)
	case playing:
		g.play(t)
	case ending:
		g.world.idle(t)
		if t.Number == g.ended+1 {
			g.recall()
		}
		if g.takesChoices() {
			g.end(in, confirmed)
		}
	}
}

func (g *game) show(s screen) {
	g.screen = s
	g.seconds.Jump(0)
}

// takesChoices is false in a screen's first second, when keys are still meant for the one before.
func (g *game) takesChoices() bool { return g.seconds.Value() > 1 }

// useSwitches works mute and full screen, and reports whether one was used.
func (g *game) useSwitches(in frameloop.Input) bool {
	v, hasKeys := viewOf(g.env), !g.board.typing
	switch {
	case v.muteButton().tapped(in), hasKeys && in.Pressed(frameloop.KeyM, frameloop.PadSelect):
		if g.effects.muted = !g.effects.muted; g.effects.muted {
			_ = g.saves.Set("muted", "yes") // here and below, the page is told of an error
		} else {
			_ = g.saves.Delete("muted")
		}
	case v.fullscreenButton().tapped(in), hasKeys && in.Pressed(frameloop.KeyF):
		g.env.Fullscreen(!g.env.IsFullscreen())
	default:
		return false
	}
	return true
}

func (g *game) load(confirmed bool) {
	if confirmed {
		g.files.Retry()
	}
	if !g.files.Ready() {
		return
	}
	g.art = newArt(g.env, g.files)
	g.effects.loadSounds(g.env, g.files)
	if seed, counts := seedOf(g.board.ticket); counts {
		g.world = newWorld(seed, g.effects)
		g.show(playing)
	} else { // a recording chooses Env.Rand's numbers, so they serve only for a round that does not count
		g.world = newWorld(g.env.Rand().Uint64(), g.effects)
		g.show(title)
	}
}

func (g *game) begin() {
	if g.board.address == "" {
		g.show(playing)
		return
	}
	g.board.askForTicket()
	g.show(waiting)
}

func (g *game) wait(in frameloop.Input) {
	switch v := viewOf(g.env); {
	case g.board.restartWithTicket(), !g.takesChoices():
	case v.yes(in):
		g.begin()
	case v.no(in):
		g.show(playing)
	}
}

func (g *game) play(t frameloop.Tick) {
	v := viewOf(g.env)
	if t.Input.Pressed(pauseKeys...) || v.pauseButton().tapped(t.Input) {
		g.env.Pause()
		return
	}
	if g.world.update(t, g.stick.read(t.Input, v)); g.world.over() {
		g.ended = t.Number
		g.show(ending)
	}
}

// recall reads what is saved, and keeps a new best. It comes after the round, so that the public part of the
// recording has neither value, and because another tab may have raised the best meanwhile.
func (g *game) recall() {
	best, _ := g.saves.Get("best")
	if g.best, _ = strconv.Atoi(best); g.world.score > g.best { // 0 on a first visit
		g.best = g.world.score
		_ = g.saves.Set("best", strconv.Itoa(g.best))
	}
	if g.board.wantsName() {
		name, _ := g.saves.Get("name")
		g.board.name = names.Tidy(name)
	}
}

func (g *game) end(in frameloop.Input, confirmed bool) {
	b, v := &g.board, viewOf(g.env)
	if b.wantsName() {
		b.takeName(in)
	}
	switch {
	case b.ticket == "" || b.hasVerdict():
		if confirmed {
			g.env.Restart()
		}
	case b.posting():
	case v.yes(in):
		b.post(g.ended)
	case v.no(in):
		g.env.Restart()
	}
}

// OnPause makes the game a [frameloop.PauseListener]. A round that has lost its tab or the focus waits for the player.
func (g *game) OnPause() {
	g.paused = true
	if g.screen == playing {
		g.env.Pause()
	}
}

// OnResume makes the game a [frameloop.ResumeListener].
func (g *game) OnResume() { g.paused = false }

// UpdatePaused makes the game a [frameloop.PauseMenu].
func (g *game) UpdatePaused(in frameloop.Input) {
	if !g.useSwitches(in) && (in.Pressed(pauseKeys...) || in.Pressed(confirmKeys...)) {
		g.env.Start()
	}
}

// Values are what the server gets from a replay, and what tests and the page read.
func (g *game) Values() map[string]float64 {
	values := map[string]float64{"screen": float64(g.screen), "ended": float64(g.ended)}
	if w := g.world; w != nil {
		values["score"], values["hearts"], values["x"] = float64(w.score), float64(w.hearts), w.ship.x.Value()
	}
	return values
}
