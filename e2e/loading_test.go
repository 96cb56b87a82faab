package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/frameloop/frameloop/internal/browser/mount"
	"github.com/frameloop/frameloop/internal/tool/bundle"
)

const (
	wasmType  = "application/wasm"
	emptyWasm = "\x00asm\x01\x00\x00\x00"
	// importsEnvF has a type section with one func(), and imports env.f of that type.
	importsEnvF = emptyWasm + "\x01\x04\x01\x60\x00\x00" + "\x02\x09\x01\x03env\x01f\x00\x00"
	strictCSP   = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"
)

func withHeader(name, value string, next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set(name, value)
		next(w, r)
	}
}

func counted(n *atomic.Int32, next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		n.Add(1)
		next(w, r)
	}
}

// failsWith adds an element and checks all that a load failure promises.
const failsWith = `
	const loop = add({ src: %q, autoplay: "" }), errors = record(loop, "error"), changes = record(loop, "statechange");
	await until(() => loop.state !== "loading");
	equal(errors.map((e) => [e.code, e.fatal]), [[%q, true]], "errors");
	equal(changes, [{ state: "failed", previous: "loading" }], "changes");
	const dropped = /could not be fetched|as it downloaded/.test(errors[0].message);
	if (dropped) match(part(loop, "message").textContent, /^The game could not be downloaded. Check your connection.Try again$/);
	else equal(part(loop, "message").innerText, errors[0].message, "the message");
	match(errors[0].message, /game\.wasm/);
	match(errors[0].message, %s);
	window.failed = loop;`

func TestEngines_EachLoadFailureIsExplained(t *testing.T) {
	wasm := dist["main.wasm"]
	foreign, err := tools.Wasm(t.Context(), bundle.Module+"/e2e/foreign")
	if err != nil {
		t.Fatal(err)
	}
	gone := httptest.NewServer(nil)
	gone.Close()
	noCORS := serve(t, routes{"/game.wasm": content(wasmType, wasm)})
	dropped := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", fmt.Sprint(len(wasm)))
		_, _ = w.Write(wasm[:len(wasm)/2])
	}
	broken := func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }

	inEachEngine(t, func(t *testing.T) {
		for name, c := range map[string]struct {
			handler                   http.HandlerFunc
			origin, policy, pretend   string
			code, message, consoleHas string
		}{
			"404":             {handler: http.NotFound, code: "not-found", message: `/404.*set src/`, consoleHas: "404"},
			"502":             {handler: broken, code: "http-error", message: `/502/`, consoleHas: "502"},
			"HTML":            {handler: html("<h1>Hello</h1>"), code: "not-wasm", message: `/HTML page/`},
			"still gzipped":   {handler: content(wasmType, bundle.Gzip([]byte(emptyWasm))), code: "not-wasm", message: `/Content-Encoding/`},
			"still Brotli":    {handler: content(wasmType, []byte("\xcf\xff\xff\x7f\x00\xa4\xd2\x91")), code: "not-wasm", message: `/Content-Encoding: br/`},
			"not compressed":  {handler: withHeader("Content-Encoding", "gzip", content(wasmType, wasm)), code: "corrupt", message: `/Content-Encoding/`, consoleHas: "game.wasm"},
			"empty":           {handler: content(wasmType, nil), code: "corrupt", message: `/cut off/`},
			"cut off":         {handler: content(wasmType, wasm[:len(wasm)/2]), code: "corrupt", message: `/cut off/`},
			"dropped":         {handler: dropped, code: "corrupt", message: `/cut off/`, consoleHas: "ERR_CONTENT_LENGTH_MISMATCH"},
			"unreachable":     {origin: gone.URL + "/", code: "network", message: `/connection.*CORS/`, consoleHas: "game.wasm"},
			"CORS":            {origin: noCORS, code: "network", message: `/Access-Control-Allow-Origin/`, consoleHas: "game.wasm"},
			"CSP, wasm":       {handler: content(wasmType, wasm), policy: "default-src 'self'", code: "csp", message: `/'wasm-unsafe-eval'/`, consoleHas: "blocked WebAssembly"},
			"CSP, connect":    {origin: noCORS, policy: strictCSP, code: "csp", message: `/connect-src/`, consoleHas: "game.wasm"},
			"other imports":   {handler: content(wasmType, []byte(importsEnvF)), code: "incompatible", message: `/env\.f/`},
			"other protocol":  {handler: content(wasmType, foreign), pretend: "newer", code: "incompatible", message: fmt.Sprintf(`/protocol version %d/`, mount.Protocol+1)},
			"older protocol":  {handler: content(wasmType, foreign), pretend: "older", code: "incompatible", message: `/serve both files from that build/`},
			"not Go":          {handler: content(wasmType, []byte(emptyWasm)), code: "not-frameloop", message: `/not a Frameloop program/`},
			"main returns":    {handler: content(wasmType, foreign), pretend: "return", code: "not-frameloop", message: `/frameloop\.Run/`},
			"main never runs": {handler: content(wasmType, foreign), code: "not-frameloop", message: `/frameloop\.Run/`},
			"main panics":     {handler: content(wasmType, foreign), pretend: "panic", code: "exited", message: `/panic: before Run/`},
		} {
			t.Run(name, func(t *testing.T) {
				if strings.HasSuffix(t.Name(), "webkit/not_compressed") {
					t.Skip("WebKitGTK takes such a file as it is")
				}
				parallelInChrome(t)
				own := routes{"/{$}": withHeader("Content-Security-Policy", c.policy, html(loader))}
				if c.handler != nil {
					own["/game.wasm"] = c.handler
				}
				p := newPage(t).visit(serve(t, own)).run(`window.pretend = %q`, c.pretend)
				if c.consoleHas != "" {
					p.expect(c.consoleHas)
				}
				// The rejection is read a task later, by when an unhandled one would have failed the test.
				p.run(failsWith, c.origin+"game.wasm", c.code, c.message).
					run(`equal(await failed.ready.catch((error) => error.code), %q, "the rejection")`, c.code)
			})
		}
	})
}

func TestEngines_FromDiskTheMissingOrDamagedScriptIsNamed(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		dir := t.TempDir()
		p := newPage(t).expect("ERR_FILE_NOT_FOUND", "SyntaxError", "Script error") // WebKit hides the cause
		p.must(bundle.Files{
			"frameloop.js": dist["frameloop.js"], "index.html": []byte(`<script src="frameloop.js"></script><body>`),
			"cut/game.wasm.js": dist["main.wasm.js"][:5000],
		}.Write(dir))
		p.visit(fileURL(filepath.Join(dir, "index.html"))).
			run(failsWith, "game.wasm", "not-found", `/game\.wasm\.js was not found/`).
			run(failsWith, "cut/game.wasm", "corrupt", `/game\.wasm\.js is cut off/`)
	})
}

func TestASandboxedFrameUnderAStrictPolicy(t *testing.T) {
	for policy, want := range map[string]string{
		"script-src 'nonce-abc' 'wasm-unsafe-eval'": "^ready$",
		"require-trusted-types-for 'script'":        "Content-Security-Policy forbids it.*Access-Control-Allow-Origin",
	} {
		newPage(t).expect("CORS", "ERR_FAILED", "TrustedScriptURL").visit(serve(t, routes{
			"/{$}": html(`<script>heard = new Promise((resolve) => (onmessage = (e) => resolve(e.data)))</script><iframe sandbox="allow-scripts" src="/game"></iframe>`),
			"/game": withHeader("Content-Security-Policy", policy, html(`<script nonce="abc" src="/dist/frameloop.js"></script><frame-loop></frame-loop>
				<script nonce="abc">document.querySelector("frame-loop").ready.then(() => "ready", (e) => e.message).then((m) => parent.postMessage(m, "*"))</script>`)),
		})).run(`match(await heard, /%s/)`, want)
	}
}

func TestEngines_TheLoaderAsAModuleFindsTheWasmBesideIt(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		newPage(t).show(`<script type="module" src="/dist/frameloop.js"></script><frame-loop></frame-loop>`).run(`
			await customElements.whenDefined("frame-loop");
			await el.ready;
			equal(el.state, "stopped", "the state");`)
	})
}

func TestASilentServerIsGivenUpOn(t *testing.T) {
	silent := func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
	clocked(t).visit(serve(t, routes{"/{$}": html(rectangle), "/dist/main.wasm": silent})).run(`
		await clock.frame(29_000);
		equal(el.state, "loading", "after 29 s");
		await clock.frame(2000);
		match(await el.ready.catch((error) => error.code + " " + error.message), /^network .*sent nothing for 30 s/);`)
}

func TestEngines_ACanvasInUseIsRefused(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		newPage(t).show(loader + `<canvas></canvas><canvas></canvas>`).run(`
			const [other, shared] = document.querySelectorAll("canvas");
			other.getContext("bitmaprenderer");
			const first = Frameloop.mount(shared);
			for (const loop of [Frameloop.mount(other), Frameloop.mount(shared)].map((l) => Object.assign(l, { errors: record(l, "error") }))) {
				await loop.ready.catch(() => {});
				equal([loop.state, loop.errors.map((e) => e.code)], ["failed", ["canvas-in-use"]], "the refusal");
			}
			await first.ready;`)
	})
}

func TestAPlayerCanTryADroppedDownloadAgain(t *testing.T) {
	var online atomic.Bool
	p := newPage(t).expect("main.wasm").visit(serve(t, routes{"/{$}": html(loader), "/dist/main.wasm": func(w http.ResponseWriter, r *http.Request) {
		if !online.Load() {
			panic(http.ErrAbortHandler)
		}
		content(wasmType, dist["main.wasm"])(w, r)
	}})).run(`
		window.loop = add({});
		loop.start();
		await until(() => loop.state === "failed");
		part(loop, "retry").click();
		equal(loop.state, "loading", "at once");
		await until(() => loop.state === "failed");`)
	online.Store(true)
	p.run(`
		part(loop, "retry").click();
		await loop.ready;
		equal([loop.state, part(loop, "message").hidden], ["running", true], "with the start that the page asked for");`)
}

func TestChangingSrcLeavesFailed(t *testing.T) {
	newPage(t).expect("404").show(loader + `<frame-loop src="nowhere.wasm" autoplay></frame-loop>`).run(`
		const failed = el.ready;
		await failed.catch(() => {});
		el.src = "/dist/main.wasm";
		equal([el.state, el.ready === failed], ["loading", false], "at once");
		await el.ready;
		equal([el.state, part(el, "message").hidden], ["running", true], "then");`)
}

func TestProgress(t *testing.T) {
	wasm := dist["main.wasm"]
	gzipped := withHeader("Content-Encoding", "gzip", content(wasmType, bundle.Gzip(wasm)))
	elsewhere := serve(t, routes{"/game.wasm": withHeader("Access-Control-Allow-Origin", "*", gzipped)})
	for name, c := range map[string]struct {
		origin  string
		handler http.HandlerFunc
		total   any
	}{
		"wrong type":            {"", content("text/plain", wasm), len(wasm)},
		"gzipped":               {"", gzipped, "null"},
		"gzipped, other origin": {elsewhere, http.NotFound, "null"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var downloads atomic.Int32
			newPage(t).visit(serve(t, routes{"/{$}": html(loader), "/game.wasm": counted(&downloads, c.handler)})).run(`
				const loop = add({ src: %q }), events = record(loop, "progress"), bar = part(loop, "progress"), shown = [];
				loop.addEventListener("progress", () => shown.push(bar.checkVisibility() && bar.position));
				await loop.ready;
				const [size, total] = [%d, %v];
				ok(events.every((e, i) => e.total === total && e.loaded > (events[i - 1]?.loaded ?? 0)), JSON.stringify(events));
				equal([events.at(-1).loaded, shown.at(-1), bar.checkVisibility()], [size, total ? 1 : -1, false], "the end");
			`, c.origin+"game.wasm", len(wasm), c.total)
			if c.origin == "" && downloads.Load() != 1 {
				t.Errorf("%d downloads", downloads.Load())
			}
		})
	}
}

func TestEngines_AStrictCSPHolds(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		p := newPage(t)
		p.must(p.AddScript(`window.violations = []; addEventListener("securitypolicyviolation", (e) => violations.push(e.violatedDirective))`))
		p.visit(serve(t, routes{"/{$}": withHeader("Content-Security-Policy", strictCSP+"; require-trusted-types-for 'script'", html(loader+`
			<frame-loop autoplay controls overlay width="300"></frame-loop><frame-loop src="/dist/probe/main.wasm"></frame-loop>`))})).ready().run(`
			await until(() => el.stats.ticks > 2);
			equal([violations, el.offsetWidth, el.canvas.width], [[], 300, 300], "violations and sizes");`)
	})
}

func TestItRunsFromASubFolderASecondOriginAndAnIframe(t *testing.T) {
	files := http.StripPrefix("/assets/v1", server.Config.Handler).ServeHTTP
	cdn := serve(t, routes{"/assets/v1/": withHeader("Access-Control-Allow-Origin", "*", files)})
	newPage(t).visit(serve(t, routes{
		"/{$}":       html(`<input autofocus><iframe src="/blog/post"></iframe>`),
		"/blog/post": html(`<script src="` + cdn + `assets/v1/dist/frameloop.js"></script><frame-loop scene="square" autoplay autofocus></frame-loop>`),
	})).run(`
		const inner = $("iframe").contentDocument.querySelector("frame-loop");
		await inner.ready;
		await until(() => inner.stats.ticks > 2);
		equal(document.activeElement.tagName, "INPUT", "the focus");`)
}

func TestTwentyElementsShareOneOfEverything(t *testing.T) {
	var downloads atomic.Int32
	p := clocked(t)
	p.must(p.AddScript(`{
		const instantiate = WebAssembly.instantiate;
		window.instances = 0;
		WebAssembly.instantiate = (...args) => (instances++, instantiate(...args));
	}`))
	p.visit(serve(t, routes{"/{$}": html(loader), "/dist/main.wasm": counted(&downloads, content(wasmType, dist["main.wasm"]))})).run(`
		const loops = Array.from({ length: 20 }, (_, i) => add({ autoplay: "", height: 20, "tick-rate": i + 1 }));
		await Promise.all(loops.map((loop) => loop.ready));
		loops[3].pause();
		await clock.frame(0);
		await clock.run(60, 1);
		equal(loops.map((loop) => loop.stats.ticks), loops.map((_, i) => (i === 3 ? 0 : i + 1)), "ticks");
		equal([instances, clock.pending], [1, 1], "instances and requests");

		const other = add({ src: "/dist/probe/main.wasm", autoplay: "", height: 20 });
		await other.ready;
		await clock.frame(0);
		await clock.run(60, 1);
		equal([instances, other.stats.ticks, loops[0].stats.ticks], [2, 60, 2], "with a second program");`)
	if downloads.Load() != 1 {
		t.Errorf("%d downloads", downloads.Load())
	}
}
