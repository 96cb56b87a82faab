package place

import (
	"maps"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/options"
	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/world"
	"github.com/frameloop/frameloop/internal/world/params"
)

// A place is a moment in a run. The zero value is none.
type place struct {
	run      string // all of it, also past the tick
	tick     int
	motion   motion
	settings Settings // of the page on which it was left
}

type motion int

const (
	playing  motion = iota
	paused          // and the scene knows
	held            // by the toolbar
	watching        // a replay, which pauses at its end
)

// resume returns the steps that put a loop in this motion. At the end of a replay, they make it live.
func (m motion) resume() []Step {
	switch m {
	case paused:
		return []Step{{Do: "start"}, {Do: "pause"}}
	case held:
		return []Step{{Do: "start"}, {Do: "hold"}}
	case watching:
		return []Step{{Do: "watch"}}
	}
	return []Step{{Do: "start"}}
}

// Settings are those that a page gives its loop at first, by the names of their attributes.
type Settings map[string]string

// changes returns those that lead from the place's settings to others.
func (p place) changes(to Settings) (changes []world.Change) {
	both := Settings{}
	maps.Copy(both, p.settings)
	maps.Copy(both, to)
	for _, attribute := range slices.Sorted(maps.Keys(both)) {
		name, isParam := strings.CutPrefix(attribute, params.Prefix)
		old, had := p.settings[attribute]
		switch text, has := to[attribute]; {
		case isParam && !has:
			changes = append(changes, world.Change{Kind: world.Param, Name: name})
		case isParam && (!had || text != old):
			changes = append(changes, world.Change{Kind: world.Param, Name: name, Text: &text})
		}
	}

	before, after := p.settings.options(), to.options()
	if after.HasSeed && (!before.HasSeed || after.Seed != before.Seed) {
		changes = append(changes, world.Change{Kind: world.Reseed, Seed: uint32(after.Seed)})
	}
	oldWidth, oldHeight := before.PageSize()
	if width, height := after.PageSize(); width != oldWidth || height != oldHeight {
		changes = append(changes, world.Change{Kind: world.Resize, Width: width, Height: height})
	}
	return changes
}

func (s Settings) options() options.Options {
	o := options.Defaults()
	for name, text := range s {
		_ = o.Set(name, &text) // the page reports a bad one, and a parameter is none
	}
	return o
}

// changedHere returns the run with these changes at the place.
func (p place) changedHere(changes []world.Change) string {
	at := p.tick
	if at < ticksIn(p.run) {
		at-- // a seek plays the lines of its own tick only at the end of a run
	}
	if at < 0 {
		return recording.ChangedFromStart(p.run, changes)
	}
	return recording.ChangedAt(p.run, at, changes)
}

func ticksIn(run string) int { return recording.NewOpener(recording.Text(run)).ClaimedTicks() }
