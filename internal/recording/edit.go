package recording

import (
	"slices"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/internal/text/percent"
	"github.com/frameloop/frameloop/internal/text/suggest"
	"github.com/frameloop/frameloop/internal/world"
)

// This file edits a recording's text. Each world.Change is a Param, a Resize or a Reseed.

// ChangedAt returns a recording in which some changes come last before the tick that follows this one.
func ChangedAt(text string, tick int, changes []world.Change) string {
	added := writer{tick: tick}
	for _, c := range changes {
		added.change(c)
	}
	return insertBefore(Plain(text), added, func(l line) bool { return l.tick > int64(tick) || l.verb == "end" })
}

// ChangedFromStart returns a recording that has had some changes all along.
func ChangedFromStart(text string, changes []world.Change) string {
	added := writer{tick: beforeBuild}
	for _, c := range changes {
		if c.Kind != world.Param || c.Text != nil {
			added.change(c)
		}
	}
	return replace(text, added, func(l line) bool {
		return slices.ContainsFunc(changes, func(c world.Change) bool {
			return l.verb == kindOf(&c).verb && (c.Kind != world.Param || paramName(l) == suggest.Fold(c.Name))
		})
	})
}

// WithScene returns a recording that names another scene.
func WithScene(text, scene string) string {
	added := writer{tick: beforeBuild}
	added.line("scene").word(scene)
	return replace(text, added, func(l line) bool { return l.verb == "scene" })
}

// WithLoadsRetried returns a recording in which the last load of each folder succeeds. If it fails again, a replay says so.
func WithLoadsRetried(text string) string {
	lines := slices.Collect(strings.Lines(Plain(text)))
	seen := map[string]bool{}
	for i, text := range slices.Backward(lines) {
		l := lineOf(text)
		if l.verb != loadedVerb {
			continue
		}
		folder := l.take()
		if !seen[folder] {
			lines[i] = strconv.FormatInt(l.tick, 10) + " " + loadedVerb + " " + folder + "\n"
		}
		seen[folder] = true
	}
	return strings.Join(lines, "")
}

// UpTo returns a recording that ends right after one of its ticks.
func UpTo(text string, tick int) string {
	later := func(l line) bool { return l.tick > int64(tick) || l.tick == int64(tick) && l.verb != "values" }
	return without(text, later) + strconv.Itoa(tick) + " end\n"
}

// replace drops the outdated lines, and adds others before the first line with a tick.
func replace(text string, added writer, outdated func(line) bool) string {
	return insertBefore(without(Plain(text), outdated), added, func(l line) bool { return l.tick != beforeBuild })
}

func without(text string, drop func(line) bool) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if !drop(lineOf(line)) {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

// insertBefore adds lines before the first that matches.
func insertBefore(text string, added writer, matches func(line) bool) string {
	at := 0
	for line := range strings.Lines(text) {
		if at > 0 && matches(lineOf(line)) {
			return text[:at-1] + string(added.text) + text[at-1:]
		}
		at += len(line)
	}
	return text
}

func paramName(l line) string { return suggest.Fold(percent.Unescape(l.take())) }
