package e2e

import (
	"fmt"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/tool/check"
	"github.com/frameloop/frameloop/internal/tool/check/report"
)

// These tests are of frameloop check with no probe.

// quick keeps a check short, for a test that is not about the rates.
func quick(o *check.Options) { o.Rates, o.Length = check.Rates{60, 144}, 0.2 }

// painted is a page whose one box is where player.x says.
func painted(g game) string {
	g.extra += `; const context = document.querySelector("canvas").getContext("2d");
		function paint() { context.reset(); context.fillRect(player.x % 760, 40, 30, 30); }`
	if g.move == "" {
		g.move = "player.x += 0.2 * dt"
	}
	g.move += "; paint()"
	return `<canvas width="800" height="100"></canvas>` + g.html()
}

// The name of a faulty page begins with the check that must fail. An unclear page is faulty in a way that
// pictures cannot prove, so that check must only not pass. A name that begins with _ is part of another page.
// A page's comments may give words that the report must have.
func TestExtended_CheckJudgesEachPageRightlyWithNoFlags(t *testing.T) {
	nodeModule(t, "three/package.json")
	pages, _ := filepath.Glob("testdata/check/*/[^_]*.html")
	if len(pages) < 24 {
		t.Fatalf("there are only %d pages", len(pages))
	}
	for _, page := range pages {
		kind, name := filepath.Base(filepath.Dir(page)), filepath.Base(page)
		t.Run(kind+"/"+name, func(t *testing.T) {
			t.Parallel()
			got := checkHere(t, page, func(o *check.Options) { o.Root, o.Length = "..", 0.1 }) // the pictures' length is the same
			faulty, _, _ := strings.Cut(name, "-")
			right := map[string]bool{
				"correct": got.with(report.Fail) == "",
				"faulty":  got.with(report.Fail) == faulty,
				"unclear": !strings.Contains(got.with(report.Pass), faulty),
			}
			if !right[kind] || !got.TimingChecked {
				t.Errorf("%+v", got)
			}
			for _, says := range regexp.MustCompile(`<!-- says: (.*) -->`).FindAllStringSubmatch(read(t, page), -1) {
				if !strings.Contains(fmt.Sprint(got.Checks, got.Judged), says[1]) {
					t.Errorf("want %q in %+v", says[1], got)
				}
			}
			t.Logf("passed: %s; %s", got.with(report.Pass), got.Judged)
		})
	}
}

func TestExtended_CheckJudgesALeapBesideWhatChangesPerFrame(t *testing.T) {
	const curtain = `window.drawn = (window.drawn ?? 0) + 1; context.fillStyle = "rgb(150 60 160 / " + drawn / 150 + ")";`
	for name, c := range map[string]struct{ draw, fails string }{
		"a box in front of a fade": {curtain + "context.fillRect(0, 0, 800, 400); context.fillStyle = 'navy'; context.fillRect(player.x / 4 % 760, 40, 30, 30)", "gap hidden"},
		"a box beside a wall":      {curtain + "context.fillStyle = 'teal'; context.fillRect(2 * drawn, 100, 300, 300); context.fillRect(player.x / 4 % 760, 40, 30, 30)", "gap hidden"},
		"a lamp that pulses":       {curtain + "context.fillRect(0, 100, 800, 300); context.fillStyle = `rgb(0 0 0 / ${0.5 + Math.sin(Date.now() / 200) / 2})`; context.fillRect(9, 9, 40, 40)", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			page := `<canvas width="800" height="400"></canvas>` + game{
				delta: "now - last", move: "player.x += 0.2 * dt; context.reset(); " + c.draw, extra: `const context = document.querySelector("canvas").getContext("2d")`,
			}.html()
			got := checkHere(t, pageFile(t, page), func(o *check.Options) { quick(o); o.Rates = check.Rates{60} })
			if got.with(report.Fail) != c.fails || !got.TimingChecked {
				t.Errorf("want %q to fail, got %+v", c.fails, got)
			}
		})
	}
}

func TestExtended_CheckHoldsTheClockWhileASoundOrAnImageLoads(t *testing.T) {
	t.Parallel()
	page := painted(game{extra: `
		const ways = [
			["audio", (e, url) => e.setAttribute("src", url)], ["audio", (e, url) => e.append(Object.assign(document.createElement("source"), { src: url }))],
			["img", (e) => e.setAttribute("src", "dot.svg?" + performance.now())],
		];
		setTimeout(async () => {
			const realStartMs = new Event("now").timeStamp;
			for (const [tag, give] of ways) {
				const element = Object.assign(document.createElement(tag), { preload: "auto" }), began = performance.now();
				await new Promise((resolve) => { element.onload = element.oncanplaythrough = resolve; give(element, "tone.wav"); });
				const soon = new Event("now").timeStamp - realStartMs < 900; // the clock is held only for so long
				if (window.frameloopClock && soon && performance.now() - began > 20) console.error("time passed in " + give);
			}
		}, 100)`})
	got := checkHere(t, serve(t, routes{
		"/{$}":      html(page),
		"/tone.wav": content("audio/wav", wav(1, math.Sin)),
		"/dot.svg":  content("image/svg+xml", []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>`)),
	}), quick)
	if got.with(report.Pass) != "speed start gap hidden errors" {
		t.Errorf("%+v", got)
	}
}

func TestExtended_CheckSaysSoIfItCheckedNoTiming(t *testing.T) {
	t.Parallel()
	got := runCheck(t, nil, pageFile(t, game{}.html()), "--seconds=0.2", "--strict")
	if got.with(report.Skipped) != "speed start gap hidden restart" || got.with(report.Pass) != "errors" || got.TimingChecked ||
		got.exit != 2 || !strings.Contains(got.stderr, "no timing check") ||
		!strings.Contains(got.Checks[0].Detail, "--press") || !strings.Contains(got.Checks[4].Detail, "--restart") {
		t.Errorf("%+v", got)
	}
	if o := got.Observed; !(o.FPS > 0 && o.FrameMs.P50 > 0 && o.FrameMs.Max >= o.FrameMs.P50 && o.ScriptMsPerFrame > 0) {
		t.Errorf("observed %+v", o)
	}
}

func TestExtended_CheckTakesItsStepsInOrderAsTrustedInput(t *testing.T) {
	t.Parallel()
	page := pageFile(t, `<button id="go" hidden>Go</button>`+painted(game{
		move: `if (steps.join() === "KeyW,click,setup,Enter") player.x += 2`,
		extra: `const steps = [];
			onkeydown = (event) => { event.isTrusted && steps.push(event.code); setTimeout(() => (go.hidden = false), 1000); event.preventDefault(); };
			go.onclick = (event) => event.isTrusted && steps.push("click")`,
	}))
	got := runCheck(t, nil, page, "--rates=60,144", "--seconds=0.2", "--press=w", "--click=#go",
		"--setup", `new Promise((resolve) => setTimeout(resolve, 500)).then(() => steps.push("setup"))`, "--press=Enter")
	if got.with(report.Fail) != "speed" || got.StartedBy != "" || got.exit != 1 {
		t.Errorf("%+v", got)
	}
}

func TestExtended_CheckSaysWhichGuessStartedTheGame(t *testing.T) {
	for want, listen := range map[string]string{
		"holding ArrowRight":    `onkeydown = onkeyup = (event) => (window.on = event.code === "ArrowRight" && event.type === "keydown")`,
		"a click in the middle": `document.querySelector("canvas").onclick = () => setTimeout(() => (window.on = true), 3000)`,
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			got := checkHere(t, pageFile(t, painted(game{move: "if (window.on) player.x += 2", extra: listen})), quick)
			if got.StartedBy != want || got.with(report.Fail) != "speed" {
				t.Errorf("%+v", got)
			}
		})
	}
}

func TestExtended_CheckJudgesARestartByPictures(t *testing.T) {
	for name, c := range map[string]struct {
		game
		want report.Status
	}{
		"correct, and pauses when blurred": {game{extra: "onblur = () => cancelAnimationFrame(id)"}, report.Pass},
		"speeds up":                        {game{cancel: "cancelAnimationFrame(id); window.level = (window.level ?? 0) + 1", move: "player.x += 0.05 * level * dt"}, report.Fail},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := checkHere(t, pageFile(t, painted(c.game)), func(o *check.Options) { quick(o); o.Restart = "startGame()" })
			if !strings.Contains(got.with(c.want), "restart") || !strings.HasPrefix(got.with(report.Pass), "speed start gap hidden") {
				t.Errorf("%+v", got)
			}
		})
	}
}

func TestExtended_CheckCatchesAFrameloopGameThatMovesInDraw(t *testing.T) {
	t.Parallel()
	got := checkHere(t, serve(t, routes{"/{$}": html(loader + `<frame-loop src="/dist/probe/main.wasm" scene="hasty" overlay></frame-loop>`)}), quick)
	if got.with(report.Fail) != "speed" || !strings.Contains(got.Checks[0].Detail, "per frame") {
		t.Errorf("%+v", got)
	}
}

func TestExtended_CheckPassesNoFrameloopThatStandsStill(t *testing.T) {
	t.Parallel()
	got := runCheck(t, nil, "--strict", "--seconds=0.1", serve(t, routes{"/{$}": html(loader + `<frame-loop scene="boxes" data-count="0"></frame-loop>`)}))
	if got.with(report.Pass) != "errors" || got.exit != 2 {
		t.Errorf("%+v", got)
	}
}

func TestExtended_CheckHoldsTheKeyThatItIsGiven(t *testing.T) {
	t.Parallel()
	page := pageFile(t, painted(game{move: "if (window.on) player.x += 2", extra: `onkeydown = onkeyup = (e) => (window.on = e.code + e.type === "Periodkeydown")`}))
	if got := runCheck(t, nil, page, "--rates=60,144", "--seconds=0.1", "--hold=."); got.with(report.Fail) != "speed" || got.Judged != "Judged: play after holding Period." {
		t.Errorf("%+v", got)
	}
}

func TestExtended_CheckSaysSoIfThePageLeaves(t *testing.T) {
	for name, leave := range map[string]string{
		"in each frame":                  `location.search = "?again" + Math.random() + location.search`,
		"before the other page has come": `window.left ??= (location.href = "/never")`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			address := serve(t, routes{
				"/{$}":   html(painted(game{move: "if ((player.x += 0.2 * dt) > 100) " + leave})),
				"/never": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) },
			})
			if got := checkHere(t, address, quick); !strings.Contains(got.Error, "goes to another address") {
				t.Errorf("%+v", got)
			}
		})
	}
}

func TestExtended_CheckLetsALoopRunOnWhileHiddenIfItMeansTo(t *testing.T) {
	t.Parallel()
	page := html(loader + `<div style="height: 3000px"></div><frame-loop when-hidden="run"></frame-loop>`)
	got := checkHere(t, serve(t, routes{"/{$}": page}), quick)
	if got.with(report.Pass) != "speed start gap restart errors" || got.with(report.Skipped) != "hidden" {
		t.Errorf("%+v", got)
	}
}

func TestExtended_CheckRefusesAProbeThatStops(t *testing.T) {
	t.Parallel()
	page := pageFile(t, game{move: "player.x = Math.min(player.x + 0.2 * dt, 120)"}.html())
	got := checkHere(t, page, func(o *check.Options) { quick(o); o.Probe = "player.x" })
	if got.with(report.Skipped) != "speed start gap hidden restart" || !strings.Contains(got.Checks[0].Detail, "unsuitable") {
		t.Errorf("%+v", got)
	}
}

func TestExtended_CheckSuggestsARoot(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, dir, map[string]string{"lib.js": "", "game/index.html": `<!doctype html><script src="../lib.js"></script>` + painted(game{})})
	got := checkHere(t, filepath.Join(dir, "game"), quick)
	if got.with(report.Fail) != "errors" || !strings.Contains(got.Checks[5].Detail, "--root") {
		t.Errorf("%+v", got)
	}
}

func TestExtended_CheckShowsAFaultInItsReport(t *testing.T) {
	t.Parallel()
	const markup = `<img src=x onerror="document.title = 'run'">`
	file := filepath.Join(t.TempDir(), "report.html")
	got := checkHere(t, pageFile(t, painted(game{move: "player.x += 2", extra: "console.error(`" + markup + "`)"})), func(o *check.Options) {
		quick(o)
		o.ReportFile = file
	})
	if _, err := os.Stat(file); err != nil || got.with(report.Fail) != "speed errors" {
		t.Fatalf("%v, after %+v", err, got)
	}
	newPage(t).visit(fileURL(file)).run(`
		ok(document.body.textContent.includes(%q) && !$("img"), "the page's words are text");
		equal([...document.querySelectorAll(".check .fail")].length, 2, "failures");
		equal([...document.querySelectorAll(".pair figure")].map((f) => f.querySelectorAll("rect").length), Array(6).fill(2), "marks");
		equal(new Set([...document.querySelectorAll(".pair image")].map((i) => i.href.baseVal)).size, 6, "different screenshots");
		equal([...document.querySelectorAll(".key li")].map((e) => e.textContent), ["60 Hz: 1×", "144 Hz: 2.4×"], "the plot's key");
		const [usual, fast] = [...document.querySelectorAll("polyline")].map(({ points }) => points[8].y / points[8].x);
		near(fast / usual, 2.4, 0.1, "the lines' slopes");
		equal(performance.getEntriesByType("resource"), [], "requests");`, markup)
}
