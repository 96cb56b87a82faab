package place

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/internal/options"
	"github.com/frameloop/frameloop/internal/recording"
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
	playing motion = iota
	paused         // and the scene knows
	held           // by the toolbar
)

// resume returns the steps that put a loop in this motion. At the end of a replay, they make it live.
func (m motion) resume() []Step {
	switch m {
	case paused:
		return []Step{{Do: "start"}, {Do: "pause"}}
	case held:
		return []Step{{Do: "start"}, {Do: "hold"}}
	}
	return []Step{{Do: "start"}}
}

// Settings are those that a page gives its loop at first, by the names of their attributes.
type Settings map[string]string

// lines returns the lines of a recording that give these settings, each by the words that it begins with.
func (s Settings) lines() map[string]string {
	lines := map[string]string{}
	o := options.Defaults()
	for name, text := range s {
		if param, isParam := strings.CutPrefix(name, params.Prefix); isParam {
			start := "param " + recording.Word(param)
			lines[start] = start + " " + recording.Word(text)
		} else {
			_ = o.Set(name, &text) // the page reports a bad one
		}
	}
	number := func(n float64) string { return " " + strconv.FormatFloat(n, 'f', -1, 64) }
	width, height := o.PageSize()
	lines["size"] = "size" + number(width) + number(height)
	if o.HasSeed {
		lines["seed"] = "seed" + number(o.Seed)
	}
	return lines
}

// changes returns the lines, as [Settings.lines] does, that lead from the place's settings to others.
func (p place) changes(to Settings) map[string]string {
	before, changes := p.settings.lines(), to.lines()
	for start := range before {
		if changes[start] == "" && start != "seed" {
			changes[start] = start // a parameter with no text is removed
		}
	}
	maps.DeleteFunc(changes, func(start, line string) bool { return before[start] == line })
	return changes
}

// changedHere returns the run with these changes at the place.
func (p place) changedHere(changes map[string]string) string {
	at := p.tick
	if at < ticksIn(p.run) {
		at-- // a seek plays the lines of its own tick only at the end of a run
	}
	if at < 0 {
		return changedFromTheStart(p.run, changes)
	}
	var added []string
	for _, line := range slices.Sorted(maps.Values(changes)) {
		added = append(added, strconv.Itoa(at)+" "+line)
	}
	lines := strings.Split(p.run, "\n")
	return insertBefore(lines, added, func(tick int, rest string) bool { return tick > at || rest == "end" })
}

// changedFromTheStart returns a run that has had these changes all along.
func changedFromTheStart(run string, changes map[string]string) string {
	var added []string
	lines := strings.Split(run, "\n")
	for _, start := range slices.Sorted(maps.Keys(changes)) {
		lines = slices.DeleteFunc(lines, func(line string) bool {
			_, rest := cutTick(line)
			return strings.HasPrefix(rest+" ", start+" ")
		})
		if changes[start] != start {
			added = append(added, changes[start])
		}
	}
	return insertBefore(lines, added, func(tick int, _ string) bool { return tick >= 0 })
}

// insertBefore adds lines before the first that matches, and joins them all.
func insertBefore(lines, added []string, matches func(tick int, rest string) bool) string {
	if at := slices.IndexFunc(lines, func(line string) bool { return matches(cutTick(line)) }); at >= 0 {
		lines = slices.Insert(lines, at, added...)
	}
	return strings.Join(lines, "\n")
}

// cutTick returns a line's tick, or -1 if it has none, and the rest of it.
func cutTick(line string) (tick int, rest string) {
	line = strings.TrimSpace(line)
	first, rest, _ := strings.Cut(line, " ")
	if tick, err := strconv.Atoi(first); err == nil {
		return tick, rest
	}
	return -1, line
}

func ticksIn(run string) int { return recording.NewOpener(recording.Text(run)).ClaimedTicks() }
