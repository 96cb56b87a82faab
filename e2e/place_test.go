package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/dev/testmodule"
)

const (
	toolbar = `document.querySelector("#frameloop-bar")?.shadowRoot`
	theLoop = `document.querySelector("frame-loop")`
)

func (p *page) pressInToolbar(label string) *page {
	p.t.Helper()
	button := `[...` + toolbar + `.querySelectorAll("button")].find((b) => b.textContent === "` + label + `" && b.checkVisibility() && !b.disabled)`
	return p.across(button).click(button)
}

func (p *page) scrubTo(tick string) *page {
	p.t.Helper()
	return p.run(`
		const slider = ` + toolbar + `.querySelector("input");
		await until(() => !slider.disabled && Number(slider.max) === (el.replaying?.ticks ?? el.stats.ticks));
		slider.value = ` + tick + `;
		slider.dispatchEvent(new Event("input"));
		await until(() => el.replaying?.tick === Number(slider.value) && el.state === "paused");`)
}

func toolbarSays(text string) string { return toolbar + `?.textContent.includes("` + text + `")` }

// playsLiveWith is the condition that the counter has a count, and takes the player's input.
func playsLiveWith(count int) string {
	return fmt.Sprintf(`%s?.values.count === %d && %[1]s.state === "running" && !%[1]s.replaying`, theLoop, count)
}

// serveCounter returns a page that plays on from three presses and a fourth.
func (w testModule) serveCounter(t *testing.T) (p *page, address string, printed func(string) string) {
	testmodule.Must(t, os.RemoveAll(filepath.Join(w.dir, "counter")))
	write(t, w.dir, counter("1", "-1"))
	write(t, w.dir, map[string]string{"run.txt": threePresses})
	p, printed = w.serve(t, "--replay", "run.txt", "counter")
	address = printed(`http://127\.0\.0\.1:\d+/`)
	p.visit(address).ready().across(toolbarSays("Play") + " && " + toolbarSays("40 / 40"))
	p.pressInToolbar("Play").tap("Space").run(`await until(() => el.values.count === 4 && el.stats.ticks > 70)`)
	return p, address, printed
}

func (w testModule) testKeepYourPlace(t *testing.T) {
	p, address, _ := w.serveCounter(t)
	write(t, w.dir, counter("10", "-1"))
	p.across(playsLiveWith(40)).across(toolbarSays("Changed code"))
	p.visit(address).across(playsLiveWith(40))

	write(t, w.dir, counter("10", "20"))
	p.across(toolbarSays("Stopped before tick 20") + ` && ` + toolbarSays("<b>boom") + ` && ` + theLoop + `.stats.ticks === 19`)
	p.pressInToolbar("Step").run(`
		equal(el.state, "failed", "after a step into the panic");
		match(el.recording(), /19 tap Space\n20 end\n$/);`)

	write(t, w.dir, counter("2", "-1", `"count": c.count`, `"count": c.count, "pauses": c.pauses`))
	p.across(playsLiveWith(8)).run(`window.pauses = el.values.pauses`).pressInToolbar("Pause").pressInToolbar("Step")
	p.run(`equal([el.state, el.values.pauses], ["paused", pauses], "what the scene has heard")`)

	p.scrubTo("25").across(toolbarSays("Replay: 25 /")).pressInToolbar("Play").across(playsLiveWith(8))
	p.pressInToolbar("Pause").scrubTo("25").pressInToolbar("Take over").across(playsLiveWith(4))
	p.pressInToolbar("Pause").scrubTo("15").tap("Space").across(playsLiveWith(4))

	p.pressInToolbar("Hide")
	write(t, w.dir, counter("1", "1", boom, "c.env.Restart()"))
	p.across(playsLiveWith(0) + " && " + toolbarSays("calls Restart")).pressInToolbar("Show toolbar")
	p.pressInToolbar("Start over").across(playsLiveWith(0) + " && !" + toolbarSays("calls Restart"))

	// A step from the end of a run goes into a panic, and the saved run has that tick.
	write(t, w.dir, counter("1", "-1", "if c.count == -1", "if c.pauses == 100", `"count": c.count`, `"count": c.count, "last": 1`,
		"if t.Input.Pressed", `if c.env.Param("armed", "") != "" { c.pauses = 100 }; if t.Input.Pressed`))
	p.across(playsLiveWith(0) + " && " + theLoop + ".values.last && " + theLoop + ".stats.ticks > 5").pressInToolbar("Pause")
	p.run(`el.dataset.armed = "yes"; window.ticks = el.stats.ticks`).scrubTo("1").scrubTo("slider.max").pressInToolbar("Step")
	p.across(theLoop+`.state === "failed"`).run(`equal(%q.match(/(\d+) end/)[1], String(ticks + 1), "the end of the saved run")`, p.savedRun())
}

func (w testModule) testKeepYourPlaceThroughCrashes(t *testing.T) {
	p, address, printed := w.serveCounter(t)
	// This skips what was printed before the build. On a busy machine, that may tell of a page that only seemed to hang.
	save := func(files map[string]string) {
		write(t, w.dir, files)
		printed("Built in")
	}
	for _, edit := range [][]string{
		{"return &counter{env: env}", `panic("in the constructor")`},
		{"func dive", `func init() { panic("in init") }; func dive`},
		{boom, "dive(0)"},
	} {
		save(counter("1", "2", edit...))
		p.across(toolbarSays("This build fails. Your place"))
		save(counter("1", "-1"))
		p.across(playsLiveWith(4))
	}

	// These come in play. The saved run has the fatal tick, and so has the place.
	for i, crash := range []string{"dive(0)", `go panic("in a goroutine"); select {}`, "select {}", "for all := [][]byte{}; ; { all = append(all, make([]byte, 1<<30)) }"} {
		save(counter("1", fmt.Sprint(5+i), boom, crash, `"count": c.count`, fmt.Sprintf(`"count": c.count, "build": %d`, i)))
		p.across(playsLiveWith(4+i) + fmt.Sprintf(` && %s.values.build === %d`, theLoop, i)).tap("Space")
		var tick string
		p.read(&tick, `await until(() => el.state === "failed"); return part(el, "message").textContent.match(/It was at tick (\d+)\.$/)[1]`)
		write(t, w.dir, map[string]string{"crash.txt": p.savedRun()})
		w.fails(t, 1, "failed at tick "+tick+" of "+tick, "replay", "crash.txt", "counter")
		save(counter("1", "-1"))
		p.across(playsLiveWith(5 + i))
	}

	save(counter("1", "2", boom, "for {}"))
	printed("The page hangs")
	printed(`open ` + address + ` in a new one: it has your place`)
	p.must(p.inChrome().EndScript())
	p.visit("about:blank")
	save(counter("1", "-1"))
	tab := newPage(t)
	tab.visit(address).across(playsLiveWith(8)).visit("about:blank")
}

func (w testModule) testKeepYourPlaceInAChangedPage(t *testing.T) {
	p, _, printed := w.serveCounter(t)
	page := func(body string) map[string]string {
		return map[string]string{"counter/index.html": `<link rel="icon" href="data:,"><script src="frameloop.js"></script>` + body}
	}
	// The code goes first, as the page may reload between the two, and a run has only the parameters that its scene has read.
	write(t, w.dir, counter(`float64(len(c.env.Param("step", "1")))`, "-1"))
	write(t, w.dir, page(`<frame-loop autoplay autofocus data-step="100" width="320"></frame-loop>`))
	p.across(playsLiveWith(4) + ` && ` + theLoop + `.canvas.clientWidth === 320`).across(`/ param step 100\n/.test(` + theLoop + `.recording())`)

	write(t, w.dir, counter("5", "-1", `Register("counter"`, `Register("renamed"`))
	p.across(playsLiveWith(20) + " && " + theLoop + `.recording().includes("scene renamed")`)

	for i := range 10 {
		write(t, w.dir, map[string]string{fmt.Sprint("counter/static/", i): "a file"})
		printed("The static files changed")
	}
	p.across(playsLiveWith(20))

	write(t, w.dir, page(`<canvas></canvas><script>window.mounted = Frameloop.mount(document.querySelector("canvas"), { autoplay: true })</script>`))
	p.across(`window.mounted?.values.count === 20 && !mounted.replaying`).click(`mounted.canvas`).tap("Space").across(`mounted.values.count === 25`)
	write(t, w.dir, counter("7", "-1", `Register("counter"`, `Register("renamed"`))
	p.across(`window.mounted?.values.count === 35 && mounted.state === "running" && !mounted.replaying`)
}

func (w testModule) testKeepYourPlaceWithItsSecrets(t *testing.T) {
	const token = "the-real-token"
	member := func(step string) map[string]string {
		return counter(step, "-1", "count, pauses float64", "count, pauses float64; login *frameloop.Response",
			"&counter{env: env}", `&counter{env: env, login: env.Fetch(frameloop.Request{URL: "token.txt"})}`,
			"c.count += ", `c.env.Fetch(frameloop.Request{URL: "token.txt", Header: map[string]string{"Authorization": "Bearer " + c.login.Body()}}); c.count += `)
	}
	testmodule.Must(t, os.RemoveAll(filepath.Join(w.dir, "counter")))
	write(t, w.dir, member("1"))
	write(t, w.dir, map[string]string{"counter/static/token.txt": token})
	p, printed := w.serve(t, "counter")
	p.visit(printed(`http://127\.0\.0\.1:\d+/`)).ready().across(playsLiveWith(0))
	p.run(`await until(() => el.recording().includes("answer 1"))`).tap("Space").across(playsLiveWith(1))

	write(t, w.dir, member("10"))
	p.across(playsLiveWith(10)).run(`XMLHttpRequest.prototype.setRequestHeader = (_, value) => { window.sent = value }`).tap("Space").run(`
		await until(() => window.sent);
		equal(sent, "Bearer ` + token + `", "the header after a reload");
		match(el.recording(), /answer 1 200 x{14}\n/);`)
	if run := p.pressInToolbar("Pause").scrubTo("1").savedRun(); !strings.Contains(run, "answer 1 200") || strings.Contains(run, token) {
		t.Error(run)
	}
}
