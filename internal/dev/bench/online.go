package bench

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	root "github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
	"github.com/frameloop/frameloop/internal/dev/bench/horde"
	"github.com/frameloop/frameloop/internal/input"
)

// The rows in this file that count and do not time run under frametest, so they are the same on any machine.

const usualRoundTrip, usualJitter = 150 * time.Millisecond, 20 * time.Millisecond

type hordeGame = frametest.Game[*horde.Game]

// settledMatch returns four players, each on a display of its own, ten seconds into a match.
func settledMatch() (*frametest.Relay, []*hordeGame) {
	relay := frametest.NewRelay(nil)
	var games []*hordeGame
	for _, hz := range [horde.Seats]float64{60, 59.94, 60.05, 60} {
		games = append(games, frametest.New(nil, horde.New, frametest.Online(relay), frametest.Lag(usualRoundTrip, usualJitter), frametest.Hz(hz)))
		relay.Run(303 * time.Millisecond)
	}
	relay.Run(10 * time.Second)
	return relay, games
}

func pressDelay(*Runner) (row, error) {
	const presses, most = 200, 2
	relay, games := settledMatch()
	slowest := 0
	for i := range presses {
		g := games[i%len(games)]
		match := g.Scene().Match
		world, _ := match.World()
		shots, tick := world.Shots[match.Seat()], g.Stats().Ticks
		g.Tap(root.KeySpace)
		if !relay.RunUntil(time.Second, func() bool { return world.Shots[match.Seat()] > shots }) {
			return row{}, errors.New("a press was lost")
		}
		slowest = max(slowest, g.Stats().Ticks-tick)
		relay.Run(71 * time.Millisecond)
	}
	return row{
		measure: "Online, from a press to one's own world", target: fmt.Sprintf("≤ %d ticks", most), missed: slowest > most,
		result: fmt.Sprint(slowest), detail: fmt.Sprintf("the slowest of %d presses, counting the tick that reads it", presses),
	}, nil
}

func unevenFrames(*Runner) (row, error) {
	const minutes, most = 10, 10
	relay, games := settledMatch()
	uneven, frames, ticks := make([]float64, len(games)), make([]int, len(games)), make([]int, len(games))
	relay.RunUntil(minutes*time.Minute, func() bool {
		for i, g := range games {
			frame, tick := g.Stats().Frames, g.Scene().Match.Stats().Tick
			if frames[i] > 0 && frame > frames[i] && tick != ticks[i]+1 {
				uneven[i] += 1.0 / minutes
			}
			frames[i], ticks[i] = frame, tick
		}
		return false
	})
	worst := max(uneven[0], uneven[1], uneven[2], uneven[3])
	return row{
		measure: "Online, frames with no tick or with two", target: fmt.Sprintf("≤ %d a minute", most), missed: worst > most,
		result: fmt.Sprintf("%.1f", worst), detail: fmt.Sprintf("the worst of four displays; at 60, 59.94, 60.05 and 60 Hz they have %.1f", uneven),
	}, nil
}

// byKeys has each player turn four times a second, and fire twice.
func byKeys(relay *frametest.Relay, games []*hordeGame) {
	keys := []root.Key{root.KeyRight, root.KeyDown, root.KeyLeft, root.KeyUp}
	for i := range 4 * 60 * len(games) {
		g, turn := games[i%len(games)], i/len(games)
		g.Release(keys...)
		g.Hold(keys[turn%len(keys)])
		relay.Run(time.Second / 32)
		if turn%2 == 0 {
			g.Tap(root.KeySpace)
		}
		relay.Run(time.Second / 32)
	}
}

// bySticks has each player's input change in every tick.
func bySticks(relay *frametest.Relay, games []*hordeGame) {
	for tick := range 60 * 60 {
		for _, g := range games {
			y, x := math.Sincos(float64(tick) / 10)
			g.Pad(0).TiltLeft(x, y)
		}
		relay.Run(time.Second / 60)
	}
}

// byFingers is bySticks on touch screens. A browser's positions come in such steps.
func byFingers(relay *frametest.Relay, games []*hordeGame) {
	at := func(tilt float64) float64 {
		return math.Floor((1+tilt)*horde.StickRadius/input.PointerStep) * input.PointerStep
	}
	for tick := range 60 * 60 {
		for _, g := range games {
			y, x := math.Sincos(float64(tick) / 10)
			g.Touch(1, at(x), at(y))
		}
		relay.Run(time.Second / 60)
	}
}

// worstMinute returns the most traffic that the first player has in any minute of ten, and the most that its recording grows.
func worstMinute(play func(*frametest.Relay, []*hordeGame)) (trafficKBPerSecond, recordingKB float64) {
	relay, games := settledMatch()
	g := games[0]
	for range 10 {
		traffic, recorded := g.Traffic(), len(g.Recording())
		play(relay, games)
		trafficKBPerSecond = max(trafficKBPerSecond, float64(g.Traffic()-traffic)/1000/60)
		recordingKB = max(recordingKB, float64(len(g.Recording())-recorded)/1000)
	}
	return trafficKBPerSecond, recordingKB
}

func traffic(*Runner) (row, error) {
	const most = 2
	keys, _ := worstMinute(byKeys)
	sticks, _ := worstMinute(bySticks)
	return row{
		measure: "Traffic for each of four players, both ways together", target: fmt.Sprintf("≤ %d KB/s", most), missed: max(keys, sticks) > most,
		result: fmt.Sprintf("%.2f KB/s", keys), detail: fmt.Sprintf("by keys; %.2f KB/s if every player's stick moves in every tick", sticks),
	}, nil
}

func onlineRecording(*Runner) (row, error) {
	const most = 150
	_, keys := worstMinute(byKeys)
	_, sticks := worstMinute(bySticks)
	_, fingers := worstMinute(byFingers)
	return row{
		measure: "A recording of a minute of that match", target: fmt.Sprintf("≤ %d KB", most), missed: max(keys, sticks, fingers) > most,
		result: fmt.Sprintf("%.0f KB", keys), detail: fmt.Sprintf("by keys; %.0f KB with those sticks, and %.0f KB with fingers; each is the worst minute of ten", sticks, fingers),
	}, nil
}

// rollbackCost records a match natively, and times its replay in the browser, where it has the same rollbacks.
func rollbackCost(r *Runner) (row, error) {
	const turns, warmUp = 400, 20
	relay, games := settledMatch()
	games[0].SetLag(usualRoundTrip*2/3, usualJitter) // which makes 8 ticks the usual depth
	for i := range turns {
		g := games[1+i%3]
		if i/3%2 == 0 {
			g.Hold(root.KeyRight)
		} else {
			g.Release(root.KeyRight)
		}
		relay.Run(271 * time.Millisecond)
	}
	run := strings.Replace(games[0].Recording(), "\nseed ", "\nparam bugs 2000\nseed ", 1)
	var pairs [][2]float64
	doc := element("horde.wasm", "")
	doc.realFrames = true
	err := r.evaluate("", doc, fmt.Sprintf(`(async () => {
		const loop = document.querySelector("frame-loop");
		await loop.ready;
		loop.replay(%q);
		await loop.seek(%d);
		return rollbackMs();
	})()`, run, games[0].Stats().Ticks), &pairs)
	if err != nil || len(pairs) < 3*warmUp {
		return row{}, errors.Join(err, fmt.Errorf("%d rollbacks were timed", len(pairs)))
	}
	var whole, ticks series
	for _, pair := range pairs[warmUp:] {
		whole, ticks = append(whole, pair[0]), append(ticks, pair[1])
	}
	return ratioRow("An `Update` that rolls 2,000 bugs back by 8 ticks, against those ticks and its own", atMost(1.25), whole, ticks), nil
}

func onlineSize(r *Runner) (row, error) {
	const mostKB = 100
	result, err := serviceSize("online", "What `online` adds to a game, gzipped")(r)
	if err != nil {
		return row{}, err
	}
	kb, err := r.gzippedKB("online.wasm", "plain.wasm")
	if err != nil {
		return row{}, err
	}
	result.target, result.missed = fmt.Sprintf("≤ %d KB", mostKB), kb[0]-kb[1] > mostKB
	return result, nil
}
