package bench

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// A measurement makes one row of the table.
type measurement func(*Runner) (row, error)

// A light frame is over in a millisecond or so, and takes more frames to optimise and to time.
var (
	light    = plan{loads: 7, warmUp: 300, rounds: 3, frames: 25}
	usual    = plan{loads: 3, warmUp: 100, rounds: 3, frames: 15}
	heavy    = plan{loads: 3, warmUp: 40, rounds: 3, frames: 8}
	heaviest = plan{loads: 3, warmUp: 15, rounds: 3, frames: 4}
)

const boxes, sprites = 10_000, 3000

// measurements are the table, in its order.
var measurements = []struct {
	name string
	measurement
}{
	{"map", wholeFrame("A map of 40,000 tiles, all drawn, against JavaScript that culls", atMost(1.25),
		comparison{first: frameloop("map", 0), second: javaScript("map", 0), plan: usual})},
	{"map-phaser", wholeFrame("Phaser's tile map, against the map all drawn", above(1),
		comparison{first: phaser, second: frameloop("map", 0), plan: usual})},
	{"layer", wholeFrame("The map in a `Layer`, against JavaScript's kept picture", atMost(1.5),
		comparison{first: frameloop("layer", 0), second: javaScript("layer", 0), plan: light})},
	{"layer-phaser", wholeFrame("Phaser's tile map, against the `Layer`", atLeast(5),
		comparison{first: phaser, second: frameloop("layer", 0), plan: usual})},
	{"still", wholeFrame("1,200 tiles that do not change, against JavaScript that culls", atMost(0.15),
		comparison{first: frameloop("still", 0), second: javaScript("still", 0), plan: usual})},
	{"sprites", wholeFrame("3,000 moving sprites, against JavaScript", atMost(1.05),
		comparison{first: frameloop("sprites", sprites), second: javaScript("sprites", sprites), plan: heavy})},
	{"tinted", tinted},
	{"pixels", wholeFrame("320 × 180 `Pixels` set in each frame, against `putImageData`", atMost(1.25),
		comparison{first: frameloop("pixels", 0), second: javaScript("pixels", 0), plan: light})},
	{"boxes", wholeFrame("10,000 boxes, against JavaScript", atMost(1.1),
		comparison{first: frameloop("boxes", boxes), second: javaScript("boxes", boxes), plan: usual})},
	{"mixed", wholeFrame("5,000 turning sprites, 1,000 circles and 200 texts, against JavaScript", atMost(1.25),
		comparison{first: frameloop("mixed", 5000), second: javaScript("mixed", 5000), plan: heaviest})},
	{"scaling", scaling},
	{"calls", calls},
	{"start", startNear},
	{"start-floor", startFloor},
	{"start-far", startFar},
	{"timers", manyTimers},
	{"record", recordCost},
	{"seek", seekSpeed},
	{"long-replay", longestTask},
	{"optimizer", optimizerSpeed},
	{"optimizer-size", optimizerSize},
	{"crossings", crossings},
	{"allocations", allocations},
	{"wasm", wasmSize},
	{"loader", loaderSize},
	{"sound", serviceSize("sound", "What sound adds to a game, gzipped")},
	{"saves", serviceSize("saves", "What saves add to a game, gzipped")},
}

// Names returns the names of the table's rows.
func Names() []string {
	var names []string
	for _, m := range measurements {
		names = append(names, m.name)
	}
	return names
}

// Report measures the named rows, and prints each as a line of a Markdown table. One that fails does not stop the rest.
func (r *Runner) Report(w io.Writer, names []string) error {
	for _, name := range names {
		if !slices.Contains(Names(), name) {
			return fmt.Errorf("no row is named %q; choose from %s", name, strings.Join(Names(), ", "))
		}
	}
	fmt.Fprint(w, heading)
	var failures []error
	for _, m := range measurements {
		if !slices.Contains(names, m.name) {
			continue
		}
		row, err := m.measurement(r)
		switch {
		case r.ctx.Err() != nil:
			return r.ctx.Err()
		case err != nil:
			failures = append(failures, fmt.Errorf("%s: %w", m.name, err))
		default:
			fmt.Fprint(w, row.markdown(m.name))
		}
	}
	return errors.Join(failures...)
}

func wholeFrame(measure string, want target, c comparison) measurement {
	return func(r *Runner) (row, error) {
		sides, err := r.run(c)
		if err != nil {
			return row{}, err
		}
		return ratioRow(measure, want, sides[0].wholeMs, sides[1].wholeMs), nil
	}
}

// tinted is timed against other pixels than its own, so JavaScript only checks the picture.
func tinted(r *Runner) (row, error) {
	if err := r.comparePictures(frameloop("tinted", sprites), javaScript("tinted", sprites)); err != nil {
		return row{}, err
	}
	return wholeFrame("The sprites in 16 tints, against untinted", atMost(1.25),
		comparison{first: frameloop("tinted", sprites), second: frameloop("sprites", sprites), plan: heavy, picturesDiffer: true})(r)
}

var scaling = wholeFrame("100,000 boxes, against 10,000", atMost(12), comparison{
	first: frameloop("boxes", 10*boxes), second: frameloop("boxes", boxes), picturesDiffer: true,
	plan: heaviest,
})

// calls goes by script time, as it is about the cost of reaching the canvas. Both sides run the same wasm, and paint the same.
func calls(r *Runner) (row, error) {
	sides, err := r.run(comparison{first: stock("scenes.wasm"), second: frameloop("boxes", boxes), plan: plan{loads: 3, warmUp: 80, rounds: 3, frames: 10}})
	if err != nil {
		return row{}, err
	}
	return ratioRow("Script time with a `syscall/js` call a box, against the draw list", atLeast(5), sides[0].scriptMs, sides[1].scriptMs), nil
}
