package e2e

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/heapprofiler"
	"github.com/chromedp/cdproto/memory"
	"github.com/chromedp/cdproto/runtime"
)

const (
	probe = "/dist/probe/main.wasm"
	hooks = `<frame-loop src="` + probe + `" scene="hooks" autoplay height="50"></frame-loop>`
)

func TestAPanicFailsThatLoopAlone(t *testing.T) {
	source, err := os.ReadFile("probe/main_js.go")
	if err != nil {
		t.Fatal(err)
	}
	line := 1 + slices.IndexFunc(strings.Split(string(source), "\n"), func(s string) bool { return strings.Contains(s, "e2e looks for this line") })
	clocked(t).show(loader+`<frame-loop src="`+probe+`" autoplay height="50"></frame-loop>`).ready().run(`
		for (const method of ["new", "update", "draw"]) {
			window.hook = (name) => (name === method ? "panic" : "");
			const loop = add({ src: el.src, scene: "hooks", autoplay: "", height: 50 }), errors = record(loop, "error");
			equal(await loop.ready.then(() => "drawn", (e) => e.code), method === "update" ? "drawn" : "panic", method);
			const { ticks } = el.stats;
			await clock.run(60, 1);
			equal([loop.state, errors.map((e) => [e.code, e.fatal])], ["failed", [["panic", true]]], method);
			match(part(loop, "message").innerText, /index out of range.*\n  at \S+probe\/main_js\.go:%d\n/);
			near(el.stats.ticks - ticks, 60, 1, "the other loop's ticks");
		}`, line)
}

func TestWhenTheProgramEndsItsLoopsFailAndNothingThrows(t *testing.T) {
	for answer, cause := range map[string]string{"crash": "/panic: in a goroutine/", "exit": "/exit code 3/"} {
		t.Run(answer, func(t *testing.T) {
			clocked(t).show(loader+hooks+hooks+`<frame-loop autoplay height="50"></frame-loop>`).ready().run(`
				const [first, second, other] = document.querySelectorAll("frame-loop"), errors = record(second, "error");
				window.hook = () => %q;
				await clock.run(60, 1);
				equal([first.state, second.state, other.state, errors.map((e) => e.code)], ["failed", "failed", "running", ["exited"]], "states");
				match(errors[0].message, %s);

				window.hook = undefined;
				el.canvas.dispatchEvent(new KeyboardEvent("keydown"));
				document.dispatchEvent(new Event("visibilitychange"));
				el.start();
				el.scene = "gallery";
				await el.ready;
				equal(el.state, "running", "with a fresh instance");`, answer, cause)
		})
	}
}

func TestAScenesOwnJavaScriptCallsAndTimersWork(t *testing.T) {
	newPage(t).show(loader + hooks).ready().run(`window.hook = () => "timer"; await until(() => window.timerFired)`)
}

func TestDestroyFromInsideAnUpdate(t *testing.T) {
	clocked(t).show(loader+`<canvas></canvas>`).run(`
		const loop = Frameloop.mount($("canvas"), { src: %q, scene: "hooks", autoplay: true }), calls = [];
		await loop.ready;
		await clock.frame(0);
		window.hook = (name) => { calls.push(name); loop.destroy(); };
		await clock.frame(100);
		equal([calls, clock.pending], [["update", "release"], 0], "calls and requests");`, probe)
}

// A footprint is what a page holds once both collectors have run.
type footprint struct {
	Listeners, Nodes int64
	Heap, JSHeap     float64 // a js.Func that was not released keeps its whole loop in Go's heap
}

func (p *page) footprint() (f footprint) {
	p.t.Helper()
	p.read(&f, `probeMemory(); return probeMemory()`)
	call(p, heapprofiler.CollectGarbage, cdp.Empty{})
	counters := call(p, memory.GetDOMCounters, cdp.Empty{})
	f.Listeners, f.Nodes, f.JSHeap = counters.JsEventListeners, counters.Nodes, call(p, runtime.GetHeapUsage, cdp.Empty{}).UsedSize
	return f
}

// levelsOff runs a script as often as asked, and checks that as often again adds nothing.
// The first round fills what is bounded: the tables, and the glue's list of values between collections.
func levelsOff(p *page, times int, script string) {
	p.t.Helper()
	const repeat = `for (let i = 0; i < %d; i++) { %s }`
	before := p.run(repeat, times, script).footprint()
	after := p.run(repeat, times, script).footprint()
	const goSlack, jsSlack = 200 << 10, 500 << 10 // a full table of strings; compiled code
	if after.Listeners > before.Listeners || after.Nodes > before.Nodes || after.Heap > before.Heap+goSlack || after.JSHeap > before.JSHeap+jsSlack {
		p.t.Errorf("from %+v to %+v", before, after)
	}
}

func TestExtended_MountingAndDestroyingLevelsOff(t *testing.T) {
	p := clocked(t).show(loader + hooks + `<canvas></canvas>`).ready()
	levelsOff(p, 500, `
		const options = { src: el.src, scene: i % 10 ? "controls" : "gallery", width: 75, height: 40 };
		const handle = Frameloop.mount($("canvas"), options), element = add(options);
		await Promise.all([handle.ready, element.ready]);
		handle.start(); element.start();
		await clock.frame(16);
		handle.destroy(); element.remove();`)
}

func TestExtended_AHundredThousandFramesOfChangingTextLevelOff(t *testing.T) {
	p := clocked(t).show(loader + `<frame-loop src="` + probe + `" scene="hooks" autoplay width="8" height="8"></frame-loop>`).ready()
	levelsOff(p, 100_000, `if (i % 500) clock.frameAt(performance.now() + 1000 / 60); else await clock.frame(1000 / 60);`)
	p.run(`near(el.stats.ticks, 200_000, 2, "ticks")`)
}

func TestAStringIsNeverTakenForAnEarlierOneAtItsAddress(t *testing.T) {
	newPage(t).show(loader + `<frame-loop src="` + probe + `"></frame-loop>`).ready().run(`
		const encode = (text) => new TextEncoder().encode(text);
		const spellings = [
			...["left", "left", "lift", "lif", "lifts", "", "é"].map(encode), Uint8Array.of(0xe9), Uint8Array.of(0xfd),
			encode("x".repeat(40)), encode("x".repeat(39) + "y"),
		];
		for (const bytes of spellings) equal(probeSpell(bytes), new TextDecoder().decode(bytes), "the bytes " + bytes);`)
}
