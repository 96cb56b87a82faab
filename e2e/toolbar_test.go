package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/dev/engine"
	"github.com/frameloop/frameloop/internal/dev/testmodule"
)

const (
	// controlBoxes is where the toolbar's controls are.
	controlBoxes = `JSON.stringify([...` + toolbar + `.querySelector(".controls").children].map((c) => c.getBoundingClientRect()))`
	markedFields = `[...` + toolbar + `.querySelectorAll(".changed b")].map((b) => b.textContent).join()`
)

func heldAt(tick int) string {
	return fmt.Sprintf(`%s?.state === "paused" && %[1]s.stats.ticks === %d && %s`, theLoop, tick, toolbarSays(fmt.Sprint(tick, " /")))
}

// savedRun presses the toolbar's button, and returns what the browser would save.
func (p *page) savedRun() (text string) {
	p.t.Helper()
	p.run(`window.saved = null; URL.createObjectURL = (blob) => ((saved = blob), "#"); HTMLAnchorElement.prototype.click = () => {}`)
	p.pressInToolbar("Save this run").read(&text, `await until(() => saved); return saved.text()`)
	return text
}

// centreOf returns the middle of an element, and its width.
func (p *page) centreOf(element string) (x, y, width int) {
	var box [3]int
	p.read(&box, `const b = `+element+`.getBoundingClientRect(); return [b.x + b.width / 2, b.y + b.height / 2, b.width].map(Math.round)`)
	return box[0], box[1], box[2]
}

func (w testModule) testToolbarOnAPhone(t *testing.T) {
	p, _, _ := w.serveCounter(t)
	p.resize(375, 667, 1).run(`window.boxes = ` + controlBoxes)
	stillThere := `equal(` + controlBoxes + `, boxes, "the controls"); ok(document.documentElement.scrollWidth <= 375, "the page is too wide")`

	slider := toolbar + `.querySelector("input")`
	x, y, width := p.centreOf(slider)
	p.mouse(engine.Down, x+width/3, y).run(`window.ticks = [Infinity]; window.whole = ` + slider + `.max`)
	for _, to := range []int{x + width/4, x, x - width/4, x - width/2} {
		p.mouse(engine.Move, to, y).run(`
			const slider = ` + slider + `;
			await until(() => slider.valueAsNumber < ticks.at(-1) && el.stats.ticks === slider.valueAsNumber);
			ticks.push(el.stats.ticks);
			equal(slider.max, whole, "the length of the run");` + stillThere)
	}
	p.mouse(engine.Up, x-width/2, y).across(heldAt(0)).across(`document.activeElement === ` + theLoop)
	p.tap("Space").across(playsLiveWith(1))

	p.across(theLoop + ".stats.ticks > 10").pressInToolbar("Pause").pressInToolbar("Back").across(toolbarSays("Replay:"))
	x, y, _ = p.centreOf(`[...` + toolbar + `.querySelectorAll("button")].find((b) => b.textContent === "Take over")`)
	p.clickAt(x, y).across(playsLiveWith(1)).clickAt(x, y).run(stillThere).across(playsLiveWith(1))

	p.pressInToolbar("Start over").across(playsLiveWith(0) + " && !window.boxes")
	p.pressInToolbar("Undo").across(playsLiveWith(1))

	// Take over comes before the seek has ended.
	p.pressInToolbar("Pause").run(`
		const slider = ` + slider + `, takeOver = [...` + toolbar + `.querySelectorAll("button")].find((b) => b.textContent === "Take over");
		slider.value = 0;
		slider.dispatchEvent(new Event("input"));
		takeOver.click();`).across(playsLiveWith(0))
}

func (w testModule) testBackAndFields(t *testing.T) {
	p, _, _ := w.serveCounter(t)
	edits := []string{
		"count, pauses float64", "count, pauses float64; fired int; name string; bar frameloop.Layer",
		"return &counter{env: env}", `c := &counter{env: env, name: "<img src=x>\x1b"}; env.Every(1e8, func() { c.fired++ }); println("built")
			c.bar = env.Layer(100, 10, func(to *frameloop.Canvas) { to.FillRect(0, 0, 10*c.count, 10, frameloop.White) }); return c`,
		"c.count += ", "c.bar.Repaint(); c.count += ",
		"{ to.FillRect(0, 0, 10*c.count, 10, frameloop.White) }", "{ to.Image(c.bar.Image(), 0, 0, 100, 10) }",
		`"count": c.count`, `"count": c.count, "fired": float64(c.fired)`,
	}
	write(t, w.dir, counter("1", "-1", edits...))
	p.across(playsLiveWith(4) + " && " + theLoop + ".values.fired")
	p.run(`window.builds = 0; console.log = (text) => { builds += text === "built" }`)
	p.pressInToolbar("Pause").pressInToolbar("Fields").scrubTo("21").pressInToolbar("Back").across(heldAt(20))
	p.across(markedFields + ` === "scene,count,(env)"`).across(toolbarSays(`count 2`)).across(toolbarSays(`<img src=x>\\x1b`))
	p.pressInToolbar("Back").across(heldAt(19)).across(markedFields + ` === "scene,(env)"`)
	p.run(`equal([builds, el.values], [0, { count: 1, fired: 3 }], "after seeks by snapshots"); equal(` + toolbar + `.querySelector("img"), null, "markup")`)
	p.scrubTo("5").run(`await until(() => pixels(el.canvas, 5, 5, 1, 1)[0] < 255)`) // the layer is painted again, with no Repaint
	p.scrubTo("19").run(`await until(() => pixels(el.canvas, 5, 5, 1, 1)[0] === 255)`)
	p.pressInToolbar("Take over").across(playsLiveWith(1)).run(`equal(builds, 1, "rebuilds before it goes live")`)

	out := command(t, w.dir, w.tool, "replay", "--print", ".", "--tick", "20", "run.txt", "counter")
	if !strings.Contains(out, "\n*   count = 2\n    pauses = 0\n    fired = 3\n    name = \"<img src=x>\\x1b\"\n") {
		t.Error(out)
	}
	w.fails(t, 2, "there is no cuont: . has", "replay", "--print", "cuont", "run.txt", "counter")

	edits[3] = `c, n := &counter{env: env, name: "closure"}, 0; env.Every(1e8, func() { n++; c.fired = n }); return c`
	write(t, w.dir, counter("1", "-1", edits...))
	p.across(playsLiveWith(1) + " && " + toolbarSays("closure") + " && " + theLoop + ".stats.ticks > 30").pressInToolbar("Pause").scrubTo("19")
	p.across(heldAt(19) + " && " + toolbarSays("Each seek now replays")).run(`equal(el.values.fired, 3, "a counter in a closure")`)
}

func (w testModule) testToolbarAfterFaults(t *testing.T) {
	p, _, printed := w.serveCounter(t)
	write(t, w.dir, counter("oops", "-1"))
	p.across(`document.querySelector("pre") && ` + theLoop + `.state === "paused"`).tap("Space").run(`equal(el.state, "paused", "behind the error")`)

	write(t, w.dir, counter("1", "-1", "return &counter{env: env}", `panic("in the constructor")`))
	p.across(toolbarSays("This build fails")).run(`equal(part(el, "save"), null, "a second button")`)
	if run := p.savedRun(); !strings.Contains(run, "29 tap Space") {
		t.Errorf("after a panic in the constructor, the run is:\n%s", run)
	}

	// The folder is missing at first.
	write(t, w.dir, counter("1", "-1", "count, pauses float64", "count, pauses float64; art *frameloop.Assets",
		"&counter{env: env}", `&counter{env: env, art: env.Load("art")}`,
		`return map[string]float64{"count": c.count}`, `if c.art.Ready() { return map[string]float64{"ready": 1} }; return nil`))
	printed("Built in")
	p.across(theLoop + `?.recording()?.includes("loaded art ") && ` + theLoop + `.state === "running"`)
	write(t, w.dir, map[string]string{"counter/static/art/level.txt": "mended"})
	p.across(theLoop + `?.values.ready && ` + theLoop + `.state === "running"`)
}

func (w testModule) testStartOver(t *testing.T) {
	testmodule.Must(t, os.RemoveAll(filepath.Join(w.dir, "counter")))
	write(t, w.dir, counter("1", "-1"))
	write(t, w.dir, map[string]string{"counter/index.html": `<link rel="icon" href="data:,"><script src="frameloop.js"></script>
		<frame-loop autoplay width="200" height="100"></frame-loop><frame-loop autoplay width="200" height="100"></frame-loop>`})
	p, printed := w.serve(t, "counter")
	p.visit(printed(`http://127\.0\.0\.1:\d+/`)).ready()
	const loops = `[...document.querySelectorAll("frame-loop")]`
	counts := func(want string) string {
		return loops + `.map((l) => l.state === "running" && !l.replaying && l.values.count).join() === "` + want + `"`
	}
	pressInBoth := func() {
		p.across(counts("0,0")).click(loops + "[0]").tap("Space").click(loops + "[1]").tap("Space").across(counts("1,1")).run(`window.stayed = true`)
	}
	pressInBoth()
	p.pressInToolbar("Start over").across(counts("0,0") + " && !window.stayed")

	pressInBoth()
	p.run(`window.fetch = () => Promise.reject(new TypeError("The server has stopped."))`)
	p.pressInToolbar("Start over").across(counts("0,0") + " && window.stayed")
	p.pressInToolbar("Undo").across(theLoop + `.values.count === 1`)
	if run := p.savedRun(); !strings.Contains(run, "Space") {
		t.Errorf("with no server, the run is:\n%s", run)
	}
}
