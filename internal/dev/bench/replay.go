package bench

import (
	"fmt"
	"strings"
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
	race{first: lantern("record"), second: lantern(""), plan: plan{heats: 5, warmUp: 300, rounds: 3, frames: 25}, unlike: true})

const tenMinutesInTicks = 10 * 60 * 60

// tenMinutes is a recording of the keys that lantern presses. It has no values yet.
func tenMinutes() string {
	var text strings.Builder
	text.WriteString("frameloop recording 1\nseed 1\n0 rate 60\n")
	keys := []string{"Space", "ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"}
	for i := range tenMinutesInTicks / 15 {
		fmt.Fprintf(&text, "%d +%s\n%d -%[2]s\n", 15*i, keys[i%len(keys)], 15*i+14)
	}
	fmt.Fprintf(&text, "%d end\n", tenMinutesInTicks)
	return text.String()
}

// seekSpeed times a seek against the time that the run took to play.
func seekSpeed(r *Rig) (row, error) {
	r.served.Store("run.txt", []byte(tenMinutes()))
	var got struct {
		TimesMs series
		Bytes   float64
	}
	err := r.ask("", element("lantern.wasm", "record"), fmt.Sprintf(`(async () => {
		const loop = document.querySelector("frame-loop"), timesMs = [];
		await loop.ready;
		loop.replay(await (await fetch("run.txt")).text());
		await loop.seek(%d);
		const text = loop.recording();
		for (let round = 0; round < 5; round++) {
			const began = performance.now();
			loop.replay(text);
			await loop.seek(%[1]d);
			timesMs.push(performance.now() - began);
		}
		if (loop.stats.ticks !== %[1]d || !loop.values.best) throw new Error("The game was not played.");
		return { timesMs, bytes: text.length };
	})()`, tenMinutesInTicks), &got)
	if err != nil {
		return row{}, err
	}
	playMs := make(series, len(got.TimesMs))
	for i := range playMs {
		playMs[i] = tenMinutesInTicks * 1000 / 60
	}
	result := ratioRow("Playing ten minutes of Lantern, against seeking through them", atLeast(300), playMs, got.TimesMs)
	result.target += ", and under 100 KB"
	result.missed = result.missed || got.Bytes >= 100_000
	result.behind = fmt.Sprintf("%.0f ms; the recording has %.0f KB", got.TimesMs.median(), got.Bytes/1000)
	return result, nil
}

// longestTask gives the longest time for which a long recording keeps the page from answering.
func longestTask(r *Rig) (row, error) {
	var got struct{ LongestMs, TotalMs, Bytes float64 }
	err := r.ask("", element("lantern.wasm", ""), `(async () => {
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
		result: fmt.Sprintf("%.0f ms", got.LongestMs), behind: fmt.Sprintf("%.0f ms in all, for %.1f MB", got.TotalMs, got.Bytes/1e6),
	}, nil
}
