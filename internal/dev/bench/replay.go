package bench

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/tool/chrome"
)

// lantern plays the example. The arrows change four times a second, and Space begins each new round.
func lantern(attributes string) document {
	doc := element("lantern.wasm", `seed="1" muted `+attributes)
	doc.html += `<script>{
		const loop = document.querySelector("frame-loop"), request = requestAnimationFrame;
		const key = (type, code) => loop.canvas.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true, composed: true }));
		const keys = ["Space", "ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"];
		let frames = 0;
		window.requestAnimationFrame = (callback) => request((time) => {
			if (++frames % 15 === 0) key("keyup", keys.at((frames / 15 - 1) % 5)), key("keydown", keys[frames / 15 % 5]);
			callback(time);
		});
	}</script>`
	return doc
}

// recordCost compares no pictures, as the two pages share one best score.
var recordCost = wholeFrame("Lantern with `record`, against without", atMost(1.05),
	compare(plan{loads: 5, warmUp: 300, rounds: 3, frames: 25}, anyPictures, lantern("record"), lantern("")))

const tenMinutesInTicks = 10 * 60 * 60

// lanternRun is a recording of the keys that lantern presses. It has no values yet.
func lanternRun(ticks int) string {
	var text strings.Builder
	text.WriteString("frameloop recording 1\nseed 1\n0 rate 60\n")
	keys := []string{"Space", "ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"}
	for i := range ticks / 15 {
		fmt.Fprintf(&text, "%d +%s\n%d -%[2]s\n", 15*i, keys[i%len(keys)], 15*i+14)
	}
	fmt.Fprintf(&text, "%d end\n", ticks)
	return text.String()
}

// openTenMinutes opens a build of Lantern, and has it record ten minutes of lanternRun with its values. The page's seekToEnd then
// replays that recording, and returns the time that it took by the wall clock. The caller closes the page.
func (r *Runner) openTenMinutes(program string) (*chrome.Page, error) {
	r.served.Store("run.txt", []byte(lanternRun(tenMinutesInTicks)))
	page, err := r.open("", element(program, "record"))
	if err != nil {
		return nil, err
	}
	err = errors.Join(useThreadClock(page), page.Eval(fmt.Sprintf(`(async () => {
		const loop = document.querySelector("frame-loop");
		window.seekToEnd = async () => {
			const began = performance.now();
			loop.replay(recording);
			await loop.seek(%d);
			if (loop.stats.ticks !== %[1]d || !loop.values.best) throw new Error("The game was not played.");
			return performance.now() - began;
		};
		await loop.ready;
		window.recording = await (await fetch("run.txt")).text();
		await seekToEnd();
		window.recording = loop.recording();
	})()`, tenMinutesInTicks), nil))
	if err != nil {
		page.Close()
		return nil, err
	}
	return page, nil
}

// seekSpeed times a seek against the time that the run took to play.
func seekSpeed(r *Runner) (row, error) {
	const rounds = 5
	page, err := r.openTenMinutes("lantern.wasm")
	if err != nil {
		return row{}, err
	}
	defer page.Close()
	seekMs := make(series, rounds)
	for i := range seekMs {
		if err := page.Eval("seekToEnd()", &seekMs[i]); err != nil {
			return row{}, err
		}
	}
	var bytes float64
	if err := page.Eval("recording.length", &bytes); err != nil {
		return row{}, err
	}
	playMs := slices.Repeat(series{tenMinutesInTicks * 1000 / 60}, rounds)
	result := ratioRow("Playing ten minutes of Lantern, against seeking through them", atLeast(300), playMs, seekMs)
	result.target += ", and under 100 KB"
	result.missed = result.missed || bytes >= 100_000
	result.detail = fmt.Sprintf("%.0f ms; the recording has %.0f KB", seekMs.median(), bytes/1000)
	return result, nil
}

// longestTask gives the longest time for which a long recording keeps the page from answering.
func longestTask(r *Runner) (row, error) {
	var got struct{ LongestMs, TotalMs, Bytes float64 }
	err := r.evaluate("", element("lantern.wasm", ""), `(async () => {
		const loop = document.querySelector("frame-loop"), ticks = 37 * 60 * 60;
		const moves = Array.from({ length: ticks }, (_, tick) => tick + " pointer " + 750 * Math.random() + " " + 400 * Math.random());
		const text = await new Response("frameloop recording 1\n0 rate 60\n" + moves.join("\n") + "\n" + ticks + " end\n").text();
		await loop.ready;
		const began = performance.now();
		let last = began, longestMs = 0;
		loop.replay(text);
		do {
			await scheduler.postTask(() => {});
			longestMs = Math.max(longestMs, performance.now() - last);
			last = performance.now();
		} while (loop.state === "loading");
		if (loop.replaying?.ticks !== ticks) throw new Error("The recording was refused.");
		return { longestMs, totalMs: last - began, bytes: text.length };
	})()`, &got)
	if err != nil {
		return row{}, err
	}
	return row{
		measure: "The longest task while `replay` takes in 37 minutes of mouse", target: "≤ 100 ms", missed: got.LongestMs > 100,
		result: fmt.Sprintf("%.0f ms", got.LongestMs), detail: fmt.Sprintf("%.0f ms in all, for %.1f MB", got.TotalMs, got.Bytes/1e6),
	}, nil
}
