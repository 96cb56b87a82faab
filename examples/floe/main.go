// Floe is a party game for two to four players, on one machine or online: push the other penguins off the ice.
//
// All that the players share is in world.go. Package online runs that same world in both cases.
package main

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/online"
)

func main() {
	frameloop.Register("floe", newGame)
	frameloop.Run()
}

// A game is what stays on one machine: the controls, the buttons and the sounds.
type game struct {
	env    *frameloop.Env
	saves  frameloop.Store
	match  *online.Match[*world, input]
	room   string // or "" for a match on this machine
	failed bool   // the match has
	taken  []int  // on this machine, which of the controls each seat has

	stick       stick
	device      frameloop.Device
	sounds      map[string]frameloop.Sound // by the world's events
	muted       bool
	seconds     frameloop.Smooth // moves the sea
	copiedUntil float64          // in those seconds
	said        string           // to a screen reader
}

func newGame(env *frameloop.Env) *game {
	env.Expand(540, 660)
	g := &game{env: env, saves: env.Store("frameloop/floe"), sounds: newSounds(env)}
	muted, _ := g.saves.Get("muted")
	g.muted = muted == "true"
	// Whoever made the link chose the room's name, and it becomes part of a URL.
	opened, _ := g.saves.Get("room")
	if room := cmp.Or(env.Query("room"), opened); room != "" && len(room) <= 32 && strings.Trim(strings.ToLower(room), "abcdefghijklmnopqrstuvwxyz0123456789-") == "" {
		g.join(room)
	} else {
		g.playHere()
	}
	return g
}

func (g *game) playHere() {
	g.room, g.taken, g.match = "", nil, online.Local(g.env, seats, newWorld)
}

func (g *game) join(room string) {
	g.room, g.match = room, online.Join(g.env, online.Room{URL: "rooms/" + room, Seats: seats}, newWorld)
}

// invite copies the link to the room. If there is none yet, or its match has failed, it joins one first.
func (g *game) invite() {
	if g.room == "" || g.match.Err() != nil {
		g.join(cmp.Or(g.room, strconv.FormatUint(g.env.Rand().Uint64(), 36)))
		_ = g.saves.Set("room", g.room) // this page's address lacks it, so a reload would lose the seat
	}
	g.env.CopyLink("room", g.room)
	g.copiedUntil = g.seconds.Value() + 5
}

func (g *game) Update(t frameloop.Tick) {
	g.seconds.Add(t, t.Seconds)
	g.device = t.Input.Device()
	g.useButtons(t.Input)
	g.match.Update(t, g.seatInputs(g.readControls(t.Input))...)
	if g.match.Err() != nil && !g.failed {
		_ = g.saves.Delete("room")
	}
	g.failed = g.match.Err() != nil
	for event := range g.match.Events() {
		if !g.muted && !g.onTitle() {
			g.sounds[event].Play()
		}
	}
	if heading, note := g.words(); heading+note != g.said {
		g.said = heading + note
		g.env.Announce(heading + "\n" + note)
	}
}

func (g *game) useButtons(in frameloop.Input) {
	switch l := g.layout(); {
	case l.mute.used(in, frameloop.KeyM, frameloop.PadSelect):
		g.muted = !g.muted
		_ = g.saves.Set("muted", strconv.FormatBool(g.muted)) // if that fails, the choice still lasts for this visit
	case l.fullscreen.used(in, frameloop.KeyF):
		g.env.Fullscreen(!g.env.IsFullscreen())
	case l.invite.used(in, frameloop.KeyI, frameloop.PadY):
		g.invite()
	case l.leave.used(in, frameloop.KeyL, frameloop.PadStart) && !g.onTitle():
		g.match.Leave()
		g.playHere()
		_ = g.saves.Delete("room")
	}
}

// seatInputs gives this player all the controls when online. On one machine, each takes a seat when it is first used.
func (g *game) seatInputs(controls []input) (inputs []input) {
	var own input
	for i, c := range controls {
		own = input{cmp.Or(own.X, c.X), cmp.Or(own.Y, c.Y), own.Dash || c.Dash}
		if c != (input{}) && len(g.taken) < seats && !slices.Contains(g.taken, i) {
			g.taken = append(g.taken, i)
		}
	}
	if g.room != "" {
		return []input{own}
	}
	for _, i := range g.taken {
		inputs = append(inputs, controls[i])
	}
	return inputs
}

func (g *game) onTitle() bool { return g.room == "" && len(g.taken) == 0 }

// words returns the large text in the middle, and the line under the floe.
func (g *game) words() (heading, note string) {
	w, begun := g.match.World()
	switch {
	case g.match.Err() != nil:
		return "No match", "Sorry, " + g.match.Err().Error() + "."
	case !begun:
		return "Joining…", ""
	case g.onTitle() && g.device == frameloop.DeviceTouch:
		return "Floe", "Push the others off the ice! Drag to join in."
	case g.onTitle():
		return "Floe", "Push the others off the ice! To join in, move and dash:\nWASD and Space, arrows and Enter, or a pad and A."
	case !g.match.Stats().Connected:
		note = "Connecting again…"
	case g.match.Seat() < 0:
		note = "All four seats are taken, so you are watching."
	case g.room != "" && g.seconds.Value() < g.copiedUntil:
		note = "The link is copied. Send it to your friends."
	case w.players == 1:
		note = "The computer plays until a friend joins in."
	}
	switch {
	case w.seconds < 0:
		heading = strconv.Itoa(int(math.Ceil(-w.seconds)))
	case w.hasChampion():
		heading = teams[w.winner].name + " wins the match!"
	case w.winner >= 0:
		heading = teams[w.winner].name + " scores"
	case w.cheer > 0:
		heading = "A draw"
	}
	return heading, note
}

// Values are for a page or a test.
func (g *game) Values() map[string]float64 {
	if w, begun := g.match.World(); begun {
		return map[string]float64{"seat": float64(g.match.Seat()), "players": float64(w.players), "tick": float64(g.match.Stats().Tick)}
	}
	return nil
}

// newSounds makes each from a tone that glides from one pitch to another.
func newSounds(env *frameloop.Env) map[string]frameloop.Sound {
	const perSecond = 16000
	glide := func(seconds, fromHz, toHz, roughness float64) frameloop.Sound {
		samples, radians := make([]float32, int(seconds*perSecond)), 0.0
		for i := range samples {
			part := float64(i) / float64(len(samples))
			radians += 2*math.Pi*(fromHz+(toHz-fromHz)*part)/perSecond + roughness*(env.Rand().Float64()-0.5)
			samples[i] = float32(0.35 * math.Sin(radians) * min(1, float64(i)/80) * (1 - part) * (1 - part))
		}
		return env.SoundFromSamples(perSecond, samples)
	}
	return map[string]frameloop.Sound{
		"count": glide(0.15, 660, 660, 0), "dash": glide(0.2, 300, 900, 1), "bump": glide(0.14, 280, 90, 0),
		"splash": glide(0.6, 700, 100, 2.5), "win": glide(0.6, 520, 1300, 0),
	}
}
