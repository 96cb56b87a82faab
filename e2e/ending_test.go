package e2e

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/heapprofiler"
)

func TestAProgramThatEndsWithATimerPendingLeavesALivePage(t *testing.T) {
	newPage(t).show(loader).run(`
		// A throw from the glue's clock unwinds through Go, as a trap does.
		const now = performance.now;
		const trap = () => { performance.now = () => { performance.now = now; throw new WebAssembly.RuntimeError("trapped"); }; };
		for (const during of ["update", "ticker"]) {
			for (const [end, cause] of [[() => "crash", /in a goroutine.*console/], [() => "exit", /exit code 3\)\. Fix the program\. It was at tick \d+\.$/], [trap, /trapped/]]) {
				let ticking = false;
				window.hook = (name) => {
					ticking ||= name === "ticker";
					if (name === "new") return "ticker";
					if (ticking && name === during) return end();
				};
				const loop = add({ src: %q, scene: "hooks", autoplay: "", height: 50 }), errors = record(loop, "error");
				await until(() => errors.length);
				await new Promise((resolve) => setTimeout(resolve, 5)); // fires after any timeout of Go's
				match(errors[0].message, cause);
				equal(errors.length, 1, "errors");
				equal(errors[0].code, "exited", during);
				loop.remove();
			}
		}`, probe)
}

func TestAProgramThatEndsLeavesNothingInThePage(t *testing.T) {
	clocked(t).show(loader+`<canvas width="90" style="touch-action: pan-y;"></canvas><canvas style="color: red;"></canvas>`).run(`
		const held = new Set();
		const track = (prototype, name, note) => {
			const method = prototype[name];
			prototype[name] = function (...args) { note(this, ...args); return method.apply(this, args); };
		};
		track(EventTarget.prototype, "addEventListener", (target, _, f) => target instanceof AbortSignal || held.add(f));
		track(EventTarget.prototype, "removeEventListener", (_, __, f) => held.delete(f));
		for (const { prototype } of [ResizeObserver, IntersectionObserver]) {
			track(prototype, "observe", (observer) => held.add(observer));
			track(prototype, "disconnect", (observer) => held.delete(observer));
		}
		let bitmap;
		track(CanvasRenderingContext2D.prototype, "drawImage", (_, image) => { bitmap = image; });

		const canvases = [...document.querySelectorAll("canvas")], markup = () => canvases.map((c) => c.outerHTML), before = markup();
		const loops = ["hooks", "gallery"].map((scene, i) => Frameloop.mount(canvases[i], { src: %q, scene, autoplay: true, alt: "A game" }));
		await Promise.all(loops.map((loop) => loop.ready));
		ok(held.size > 20 && bitmap.width > 0, "the loops hold listeners and a bitmap");
		window.hook = () => "exit";
		await clock.run(60, 1);
		equal(loops.map((loop) => loop.state), ["failed", "failed"], "states");
		for (const loop of loops) loop.destroy();
		equal(markup(), before, "the canvases");
		equal([held.size, bitmap.width, clock.pending], [0, 0, 0], "listeners and observers, the bitmap's width, and frame requests");`, probe)
}

func TestAnExceptionInAScenesJavaScriptNamesItsCauseAndPlace(t *testing.T) {
	clocked(t).show(loader).run(`
		let thrown;
		window.throwing = function () { throw thrown; };
		Object.defineProperty(window, "guarded", { get: throwing, set: throwing });
		for (const [use, code] of Object.entries({ call: "panic", invoke: "panic", construct: "panic", get: "exited", set: "exited" })) {
			for (thrown of [new Error("no entry"), "no entry"]) {
				window.hook = (name) => (name === "draw" ? use : "");
				const failure = await add({ src: %q, scene: "hooks", height: 20 }).ready.catch((e) => e);
				equal(failure.code, code, use + ": " + failure.message);
				match(failure.message, /no entry/);
				match(failure.message, /at \S+probe\/main_js\.go:\d+/);
				ok(!failure.message.includes("console"), failure.message);
			}
		}`, probe)
}

func TestAtMostTwoUnusedProgramsStay(t *testing.T) {
	p := newPage(t).show(loader).run(`
		const { instantiate } = WebAssembly;
		window.memories = [];
		WebAssembly.instantiate = async (...args) => {
			const instance = await instantiate(...args);
			memories.push(new WeakRef(instance.exports.mem));
			return instance;
		};
		window.hook = (name) => (name === "new" ? "ticker" : "");
		const loop = add({ scene: "hooks" }), exported = (window.exported = []);
		for (const version of [0, 1, 2, 3, 4, 5, 4]) {
			loop.src = %q + "?" + version;
			await loop.ready;
			exported.push(probeMemory); // a function of Go's that the page holds must not keep its program
		}
		equal(memories.length, 6, "instances, as going back needs no new one");`, probe)
	call(p, heapprofiler.CollectGarbage, cdp.Empty{})
	p.run(`equal(memories.map((memory) => Boolean(memory.deref())), [false, false, false, true, true, true], "memories held")`)
}

func TestADownloadThatNobodyWantsIsEnded(t *testing.T) {
	asked, ended := make(chan struct{}), make(chan struct{})
	p := newPage(t).visit(serve(t, routes{
		"/{$}": html(loader + `<frame-loop src="/silent.wasm"></frame-loop>`),
		"/silent.wasm": func(_ http.ResponseWriter, r *http.Request) {
			close(asked)
			<-r.Context().Done()
			close(ended)
		},
	}))
	wait := func(done chan struct{}) {
		select {
		case <-done:
		case <-time.After(20 * time.Second): // less than the loader's own patience with a silent server
			t.Fatal("the download did not begin, or did not end")
		}
	}
	wait(asked)
	p.run(`el.remove()`)
	wait(ended)
}

func TestAHugeValueIsShortenedInMessages(t *testing.T) {
	newPage(t).expect("Failed to load resource").show(loader + `<canvas></canvas>`).run(`
		const huge = "x y".repeat(350_000), messages = [
			thrownBy(() => Frameloop.mount(huge)),
			thrownBy(() => Frameloop.mount($("canvas"), huge)),
			thrownBy(() => Frameloop.mount($("canvas"), { [huge]: 1 })),
		];
		for (const attributes of [{ src: "/missing#" + huge }, { src: "/#" + huge }, { src: "http://[" + huge }, { scene: huge }]) {
			messages.push(await add(attributes).ready.catch((e) => e.message));
		}
		for (const message of messages) ok(message.length < 1000 && message.includes("yx"), message.slice(0, 1000));`)
}

func TestExtended_AGamesTestsRunAsWasm(t *testing.T) {
	root, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	runner := filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "go_js_wasm_exec")
	test := exec.CommandContext(t.Context(), "go", "test", "-count=1", "-exec", fmt.Sprintf("'%s'", runner), "../examples/...")
	test.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	out, err := test.CombinedOutput()
	if err != nil || !strings.Contains(string(out), "ok ") {
		t.Fatalf("%v\n%s", err, out)
	}
}
