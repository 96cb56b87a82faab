package bench

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/tool/bundle"
)

// swarmRun is a recording in which the arrows change four times a second. After the round, the bugs fly on behind its last screen.
func swarmRun(ticks int) string {
	var text strings.Builder
	text.WriteString("frameloop recording 3\nseed 1\n0 rate 60\n5 loaded art\n")
	keys := []string{"ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"}
	for i := 1; i < ticks/15; i++ {
		fmt.Fprintf(&text, "%d +%s\n%d -%[2]s\n", 15*i, keys[i%len(keys)], 15*i+14)
	}
	fmt.Fprintf(&text, "%d end\n", ticks)
	return text.String()
}

// swarm builds the example as frameloop serve does, or as it is published. Its page's playThrough replays a swarmRun.
func (r *Runner) swarm(asServed bool, ticks int) (document, error) {
	folder, tools := fmt.Sprintf("swarm-%t/", asServed), r.tools
	if _, built := r.served.Load(folder + "main.wasm"); !built {
		tools.Inspect = asServed
		files, err := tools.Game(r.ctx, bundle.Module+"/examples/swarm")
		if err != nil {
			return document{}, err
		}
		for name, data := range files {
			r.served.Store(folder+name, data)
		}
	}
	doc := element(folder+"main.wasm", "record muted")
	doc.html += fmt.Sprintf(`<script>
		const loop = document.querySelector("frame-loop");
		async function seekTo(tick) {
			await loop.seek(tick);
			if (loop.stats.ticks !== tick || tick > 60 && !("score" in loop.values)) throw new Error("The game was not played.");
		}
		function playThrough() {
			loop.replay(%q);
			return seekTo(%d);
		}
	</script>`, swarmRun(ticks), ticks)
	return doc, nil
}

// processorMs opens a page of swarm, and times some expressions in turn.
func (r *Runner) processorMs(asServed bool, expressions []string) (ms series, err error) {
	doc, err := r.swarm(asServed, tenMinutesInTicks)
	if err != nil {
		return nil, err
	}
	page, err := r.open("", doc)
	if err != nil {
		return nil, err
	}
	defer page.Close()
	if err := useThreadClock(page); err != nil {
		return nil, err
	}
	for _, expression := range slices.Concat([]string{"loop.ready"}, expressions) {
		spent, err := workFor(page, expression)
		if err != nil {
			return nil, err
		}
		ms = append(ms, spent.wholeMs)
	}
	return ms[1:], nil
}

// rewindSpeed goes by the slowest of seeks all over the run, back and forth.
func rewindSpeed(r *Runner) (row, error) {
	const seeks, strideTicks, mostShare = 100, 14_831, 0.02
	expressions := []string{"playThrough()"}
	for i := range seeks {
		expressions = append(expressions, fmt.Sprintf("seekTo(%d)", (tenMinutesInTicks-1+i*strideTicks)%tenMinutesInTicks))
	}
	servedMs, err := r.processorMs(true, expressions)
	if err != nil {
		return row{}, err
	}
	publishedMs, err := r.processorMs(false, expressions[:1])
	if err != nil {
		return row{}, err
	}
	slowestMs, wholeMs := slices.Max(servedMs[1:]), publishedMs[0]
	return row{
		measure: "The slowest of 100 seeks in ten minutes of Swarm under `serve`, against replaying it all", target: atMost(mostShare).text,
		result: formatRatio(slowestMs/wholeMs) + "×", missed: slowestMs > mostShare*wholeMs,
		detail: fmt.Sprintf("%.0f ms against %.0f ms; the median is %.0f ms; the first pass takes %.0f ms", slowestMs, wholeMs, servedMs[1:].median(), servedMs[0]),
	}, nil
}

// historyCost has rounds that are long enough for each to take a snapshot.
func historyCost(r *Runner) (row, error) {
	c := compare(plan{loads: 3, warmUp: 200, rounds: 3, frames: 150}, anyPictures)
	for _, asServed := range []bool{true, false} {
		doc, err := r.swarm(asServed, 300)
		if err != nil {
			return row{}, err
		}
		doc.html += `<script>stopwatch.waitFor(playThrough().then(() => loop.takeOver()))</script>`
		c.documents = append(c.documents, doc)
	}
	sides, err := r.run(c)
	if err != nil {
		return row{}, err
	}
	return c.row("Playing Swarm with the snapshots of `serve`, against without", atMost(1.05), sides), nil
}
