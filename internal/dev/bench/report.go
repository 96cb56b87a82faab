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

// The plans for the GPU.
var (
	lightCrowd  = plan{loads: 7, warmUp: 60, rounds: 3, frames: 10}
	crowded     = plan{loads: 3, warmUp: 60, rounds: 3, frames: 10}
	mostCrowded = plan{loads: 2, warmUp: 30, rounds: 4, frames: 8}
)

const boxes, sprites, crowd, units = 10_000, 3000, 10_000, 2000

// measurements are the table, in its order.
var measurements = []struct {
	name string
	measurement
}{
	{"gpu-sprites", wholeFrame("10,000 mixed sprites by `Image` with `Smooth` motion, against the faster of Phaser and PixiJS", atMost(0.6),
		compare(lightCrowd, sameLook, onGPU("sprites", crowd), phaser("sprites", crowd), pixi("sprites", crowd)))},
	{"gpu-cells", wholeFrame("Those 10,000, against our own of one picture", atMost(1.2),
		compare(lightCrowd, anyPictures, onGPU("sprites", crowd), onGPU("one-cell", crowd)))},
	{"gpu-sprites-floor", spritesFloor},
	{"gpu-sprites-plain", wholeFrame("Those 10,000 with no `Smooth`, as the peers do not interpolate", atMost(0.6),
		compare(lightCrowd, sameLook, onGPU("plain-sprites", crowd), phaser("sprites", crowd), pixi("sprites", crowd)))},
	{"gpu-turned", wholeFrame("10,000 turned and tinted with `Smooth` motion, by `Save`, `Translate` and `Rotate`", atMost(0.8),
		compare(crowded, sameLook, onGPU("transformed", crowd), phaser("turned", crowd), pixi("turned", crowd)))},
	{"gpu-particles", wholeFrame("100,000 turned and tinted from 16 cells by `Sprite`, against PixiJS's `ParticleContainer`", atMost(1.25),
		compare(mostCrowded, sameLook, onGPU("particles", 10*crowd), pixi("particles", 10*crowd)))},
	{"gpu-scaling", wholeFrame("100,000 by `Sprite` with `Smooth` motion, against 10,000", atMost(12),
		compare(mostCrowded, anyPictures, onGPU("turned", 10*crowd), onGPU("turned", crowd)))},
	{"gpu-labels", againstPixi("2,000 sprites, each followed by its label, against PixiJS with `BitmapText`", atMost(0.8), sameFromAfar, "labels", units, 2*units)},
	{"gpu-numbers", againstPixi("The same with an outline, and numbers that all change in every frame", atMost(0.8), sameFromAfar, "numbers", units, 3*units)},
	{"gpu-bars", againstPixi("2,000 sprites, each with a rounded bar of its own length, against PixiJS's `Graphics`", atMost(1), sameFromAfar, "bars", units, 2*units)},
	{"gpu-polygons", againstPixi("2,000 turning polygons, against PixiJS's `Graphics`", atMost(1), sameFromAfar, "polygons", units, units)},
	{"gpu-asteroids", againstPixi("The same, each with a shape of its own", noTarget, sameFromAfar, "asteroids", units, units)},
	{"gpu-lights", againstPixi("A `Layer` of 5,000 lights multiplied over 1,000 sprites, against PixiJS's render texture", atMost(1), sameLook, "lights", 5000, 6001)},
	{"gpu-game", gameFrame},
	{"gpu-ebitengine", wholeFrame("10,000 sprites by `Image`, against Ebitengine", noTarget,
		compare(crowded, sameLook, onGPU("sprites", crowd), ebitengine(crowd)))},
	{"gpu-new-tints", wholeFrame("10,000 sprites with a new tint each in each frame, against untinted", atMost(1.25),
		compare(crowded, anyPictures, onGPU("new-tints", crowd), onGPU("one-cell", crowd)))},
	{"new-tints", wholeFrame("The same for 1,000 sprites with no GPU", atMost(5),
		compare(heaviest, anyPictures, frameloop("new-tints", 1000), frameloop("one-cell", 1000)))},
	{"new-tint-layer", wholeFrame("A `Layer` with a new tint in each frame, against untinted", atMost(5),
		compare(usual, anyPictures, frameloop("tinted-backdrop", 0), frameloop("backdrop", 0)))},
	{"regions", wholeFrame("500 animations that cycle through 1,024 smoothed regions, against pixelated", atMost(1.25),
		compare(usual, anyPictures, frameloop("animated", 500), frameloop("animated-pixelated", 500)))},
	{"map", wholeFrame("A map of 40,000 tiles, all drawn, against JavaScript that culls", atMost(1.25),
		compare(usual, samePixels, frameloop("map", 0), javaScript("map", 0)))},
	{"layer", wholeFrame("The map in a `Layer`, against JavaScript's kept picture", atMost(1.5),
		compare(light, samePixels, frameloop("layer", 0), javaScript("layer", 0)))},
	{"still", wholeFrame("1,200 tiles that do not change, against JavaScript that culls", atMost(0.15),
		compare(usual, samePixels, frameloop("still", 0), javaScript("still", 0)))},
	{"sprites", wholeFrame("3,000 moving sprites, against JavaScript", atMost(1.05),
		compare(heavy, samePixels, frameloop("sprites", sprites), javaScript("sprites", sprites)))},
	{"tinted", tinted},
	{"pixels", wholeFrame("320 × 180 `Pixels` set in each frame, against `putImageData`", atMost(1.25),
		compare(light, samePixels, frameloop("pixels", 0), javaScript("pixels", 0)))},
	{"boxes", wholeFrame("10,000 boxes, against JavaScript", atMost(1.1),
		compare(usual, samePixels, frameloop("boxes", boxes), javaScript("boxes", boxes)))},
	{"mixed", wholeFrame("5,000 turning sprites, 1,000 circles and 200 texts, against JavaScript", atMost(1.25),
		compare(heaviest, samePixels, frameloop("mixed", 5000), javaScript("mixed", 5000)))},
	{"scaling", scaling},
	{"calls", calls},
	{"start", startNear},
	{"start-floor", startFloor},
	{"start-far", startFar},
	{"online-join", joinSpeed},
	{"relay", relayUnderLoad},
	{"relay-matches", relayOverTime},
	{"timers", manyTimers},
	{"sync", syncedNatively},
	{"sync-music", syncedIn("Chrome", "music")},
	{"sync-effect", syncedIn("Chrome", "effect")},
	{"sync-music-firefox", syncedIn("Firefox", "music")},
	{"sync-effect-firefox", syncedIn("Firefox", "effect")},
	{"sync-music-webkit", syncedIn("WebKit", "music")},
	{"sync-effect-webkit", syncedIn("WebKit", "effect")},
	{"record", recordCost},
	{"seek", seekSpeed},
	{"serve-seek", rewindSpeed},
	{"serve-play", historyCost},
	{"long-replay", longestTask},
	{"snapshot", compareJobs("Taking and restoring Swarm's world, against one of its ticks", atMost(0.5),
		"swarm-worlds.wasm", goJob("swarm snapshot", 256), goJob("swarm tick", 128))},
	{"snapshot-clone", compareJobs("The same, against `structuredClone` of the same data", atMost(0.05),
		"swarm-worlds.wasm", goJob("swarm snapshot", 256), cloneSwarm)},
	{"snapshot-box2d", compareJobs("Taking and restoring 100 bodies in box2d, against one of its ticks", atMost(1),
		"box2d.wasm", goJob("box2d snapshot", 64), goJob("box2d tick", 64))},
	{"snapshot-scaling", compareJobs("Taking and restoring 20,000 objects, against 2,000", atMost(12),
		"swarm-worlds.wasm", goJob("many snapshot", 20), goJob("few snapshot", 200))},
	{"snapshot-allocations", snapshotAllocations},
	{"checksum", compareJobs("A checksum of Swarm's world, against one of its ticks", noTarget,
		"swarm-worlds.wasm", goJob("swarm checksum", 64), goJob("swarm tick", 128))},
	{"load", loadSpeed},
	{"load-floor", loadFloor},
	{"load-memory", loadMemory},
	{"verify", withVerifier(verifySpeed)},
	{"verify-two", withVerifier(verifyTwo)},
	{"verify-long", withVerifier(verifyLong)},
	{"verify-files", verifyFiles},
	{"verify-memory", withVerifier(verifyMemory)},
	{"online-press", pressDelay},
	{"online-even", unevenFrames},
	{"online-rollback", rollbackCost},
	{"online-traffic", traffic},
	{"online-record", onlineRecording},
	{"online-size", onlineSize},
	{"optimizer", optimizerSpeed},
	{"optimizer-size", optimizerSize},
	{"crossings", crossings},
	{"allocations", allocations},
	{"wasm", wasmSize},
	{"loader", loaderSize},
	{"sound", serviceSize("sound", "What sound adds to a game, gzipped")},
	{"load-size", serviceSize("load", "What `Load` adds to a game, gzipped")},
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
		return c.row(measure, want, sides), nil
	}
}

// row measures the first side against the fastest of the rest. Its detail names the peers.
func (c comparison) row(measure string, want target, sides []side) row {
	ratio := func(i int) float64 { return sides[0].wholeMs.over(sides[i].wholeMs).median() }
	fastest := 1
	for i := 2; i < len(sides); i++ {
		if ratio(i) > ratio(fastest) {
			fastest = i
		}
	}
	result := ratioRow(measure, want, sides[0].wholeMs, sides[fastest].wholeMs)
	if len(sides) > 2 {
		result.detail += " for " + c.documents[fastest].peer
	}
	for i := 1; i < len(sides); i++ {
		if i != fastest {
			result.detail += fmt.Sprintf("; %s× %s", formatRatio(ratio(i)), c.documents[i].peer)
		}
	}
	return result
}

// tinted is timed against other pixels than its own, so JavaScript only checks the picture.
func tinted(r *Runner) (row, error) {
	if err := r.comparePictures(samePixels, frameloop("tinted", sprites), javaScript("tinted", sprites)); err != nil {
		return row{}, err
	}
	return wholeFrame("The sprites in 16 tints, against untinted", atMost(1.25),
		compare(heavy, anyPictures, frameloop("tinted", sprites), frameloop("one-cell", sprites)))(r)
}

var scaling = wholeFrame("100,000 boxes, against 10,000", atMost(12),
	compare(heaviest, anyPictures, frameloop("boxes", 10*boxes), frameloop("boxes", boxes)))

// calls goes by script time, as it is about the cost of reaching the canvas. Both sides run the same wasm, and paint the same.
func calls(r *Runner) (row, error) {
	sides, err := r.run(compare(plan{loads: 3, warmUp: 80, rounds: 3, frames: 10}, samePixels, stock("scenes.wasm"), frameloop("boxes", boxes)))
	if err != nil {
		return row{}, err
	}
	return ratioRow("Script time with a `syscall/js` call a box, against the draw list", noTarget, sides[0].scriptMs, sides[1].scriptMs), nil
}
