package e2e

import (
	"bytes"
	"io"
	"maps"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/frameloop/frameloop/internal/dev/testfont"
	"github.com/frameloop/frameloop/internal/dev/testmodule"
	"github.com/frameloop/frameloop/internal/service/assets/manifest"
	"github.com/frameloop/frameloop/internal/tool/bundle"
)

// A gameHost serves the probe under /games/one/, with the files of its scene "level". It notes the requests for those.
type gameHost struct {
	files fstest.MapFS

	mu      sync.Mutex
	asked   []string
	instead map[string]http.HandlerFunc // by a file's base name
}

var probeBuild = sync.OnceValue(func() string {
	return string(regexp.MustCompile(`frameloop build [0-9a-f]{16}`).Find(dist["probe/main.wasm"]))
})

func newGameHost(t *testing.T) *gameHost {
	files := fstest.MapFS{
		"level/sheet.png": {Data: []byte(read(t, "probe/sheet.png"))}, "level/blocks.ttf": {Data: testfont.Blocks(1)},
		"level/beep.wav": {Data: wav(1, func(float64) float64 { return 0 })}, "level/a b#?%é.txt": {Data: []byte("the map")},
	}
	m, err := manifest.Describe(files, slices.Sorted(maps.Keys(files)))
	testmodule.Must(t, err)
	m.Build = probeBuild()
	files[manifest.Name] = &fstest.MapFile{Data: m.Text()}
	files["main.wasm"] = &fstest.MapFile{Data: dist["probe/main.wasm"]}
	return &gameHost{files: files}
}

func (h *gameHost) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/games/one/")
	h.mu.Lock()
	if strings.HasPrefix(name, "level/") {
		h.asked = append(h.asked, path.Base(name))
	}
	instead := h.instead[path.Base(name)]
	h.mu.Unlock()
	w.Header().Set("Access-Control-Allow-Origin", "*")
	w.Header().Set("Cache-Control", "no-store")
	if instead != nil {
		instead(w, r)
	} else {
		http.ServeFileFS(w, r, h.files, name)
	}
}

// change sets what is served in place of some files, and returns the files that were asked for since the last call.
func (h *gameHost) change(instead map[string]http.HandlerFunc) (asked []string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	asked, h.asked, h.instead = h.asked, nil, instead
	slices.Sort(asked)
	return slices.Compact(asked) // a browser may try a dropped connection again
}

const (
	levelElement = `<frame-loop src="/games/one/main.wasm" scene="level" record></frame-loop>`
	// levelTools starts the loop, and has told(name), which waits for a message and returns its data.
	levelTools = `
		window.errors ??= record(el, "error");
		window.messages = record(el, "message");
		window.told = async (name) => {
			await until(() => messages.some((m) => m.name === name), () => name + ", with the errors " + JSON.stringify(errors));
			return messages.splice(messages.findIndex((m) => m.name === name), 1)[0].data;
		};
		window.inks = () => [...pixels(el.canvas, 5, 5, 1, 1), ...pixels(el.canvas, 45, 65, 1, 1)].join();
		window.whole = "255,0,255,255,0,0,0,255";
		el.start();`
	// earlyErrors goes after the element, as a load may fail before the test can listen.
	earlyErrors = `<script>window.errors = prelude.record(document.querySelector("frame-loop"), "error")</script>`
)

func TestEngines_ALevelLoadsWithNoGapsAndIsKeptUntilItIsReleased(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		host := newGameHost(t)
		address := serve(t, routes{"/games/one/": host.ServeHTTP, "/{$}": withHeader("Content-Security-Policy", strictCSP, html(loader+levelElement))})
		p := newPage(t).visit(address).run(`el.addEventListener("message", () => (window.first ??= inks()));` + levelTools + `
			equal([await told("ready"), first], ["the map", whole], "the text, and the first picture");`)
		host.change(nil)
		p.run(`
			el.stop();
			el.start();
			await told("ready");
			equal([el.values.readyTick, inks()], [1, whole], "after a restart");
			el.send("release");
			await until(() => inks().startsWith("0,0,0,0"));
			equal([errors, document.fonts.size], [[], 1], "the errors, and the font that the scene still uses");`)
		if asked := host.change(nil); len(asked) > 0 {
			t.Errorf("a restart asked for %v", asked)
		}
	})
}

func TestEngines_AFileThatFailsIsNamedOnceAndRetriedAlone(t *testing.T) {
	dropped := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "9999")
		_, _ = io.WriteString(w, "a part")
	}
	inEachEngine(t, func(t *testing.T) {
		host := newGameHost(t)
		host.change(routes{manifest.Name: html("<h1>Home</h1>")})
		p := newPage(t).expect("404", "ERR_CONTENT_LENGTH_MISMATCH").
			visit(serve(t, routes{"/games/one/": host.ServeHTTP, "/{$}": html(loader + levelElement + earlyErrors)})).run(levelTools)
		const fails = `await until(() => errors.length > 0);
			const [{ code, fatal, message }, ...more] = errors.splice(0);
			equal([code, fatal, more], ["bad-asset", false, []], "the error");
			match(message, %s);`
		p.run(fails, `/frameloop-static.txt.*HTML page/`)
		for i, c := range []struct {
			instead http.HandlerFunc
			message string
		}{
			{http.NotFound, `/level.a b#\?%é.txt.*404.*Upload/`},
			{html("<h1>Home</h1>"), `/HTML page/`},
			{content("text/plain", []byte("the mop")), `/damaged/`},
			{dropped, `/connection|damaged/`},
		} {
			host.change(routes{"a b#?%é.txt": c.instead})
			p.run(`el.send("retry")`).run(fails, c.message)
			if asked := host.change(nil); i > 0 && len(asked) != 1 {
				t.Errorf("a retry asked for %v", asked)
			}
		}
		p.run(`el.send("retry"); equal(await told("ready"), "the map", "in the end")`)
	})
}

func TestAPageOlderThanTheUploadIsToldToReloadAndThatHelps(t *testing.T) {
	t.Parallel()
	host := newGameHost(t)
	var uploaded atomic.Bool
	program := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "max-age=600")
		wasm := dist["probe/main.wasm"]
		if !uploaded.Swap(true) {
			wasm = bytes.ReplaceAll(wasm, []byte(probeBuild()), []byte("frameloop build 0123456789abcdef"))
		}
		_, _ = w.Write(wasm)
	}
	address := serve(t, routes{"/games/one/": host.ServeHTTP, "/games/one/main.wasm": program, "/{$}": html(loader + levelElement + earlyErrors)})
	p := newPage(t).visit(address).run(`
		await until(() => errors.length > 0 && performance.getEntriesByName(new URL(el.src, location).href).length === 2);
		match(errors[0].code + " " + errors[0].message, /^bad-asset .*updated.*Reload/);`)
	if asked := host.change(nil); len(asked) > 0 {
		t.Errorf("the old program asked for %v", asked)
	}
	p.visit(address).run(levelTools + `equal(await told("ready"), "the map", "after a reload")`)
}

func TestFilesThatWaitTheirTurnAreNotSilent(t *testing.T) {
	t.Parallel()
	host := newGameHost(t)
	sound, next := host.files["level/beep.wav"].Data, make(chan struct{})
	host.change(routes{
		"sheet.png": func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"beep.wav": func(w http.ResponseWriter, r *http.Request) {
			select {
			case <-next:
				_, _ = w.Write(sound)
			case <-r.Context().Done():
			}
		},
	})
	const counting = `<script>{
		const send = XMLHttpRequest.prototype.send;
		window.loads = 0;
		XMLHttpRequest.prototype.send = function (body) {
			this.addEventListener("loadend", () => loads++);
			send.call(this, body);
		};
	}</script>`
	p := clocked(t).visit(serve(t, routes{"/games/one/": host.ServeHTTP, "/{$}": html(counting + loader + levelElement + earlyErrors)})).
		run(`await until(() => loads === 3); await clock.frame(20_000)`)
	close(next)
	p.run(`
		await until(() => loads === 4);
		await clock.frame(29_000);
		equal([loads, errors], [4, []], "29 s after another file came");
		await clock.frame(2000);
		await until(() => errors.length > 0);
		match(errors[0].message, /sheet.png.*30 s/);`)
}

func TestAGameReadsTheBytesThatItsAuthorWroteWhateverAHostDoes(t *testing.T) {
	t.Parallel()
	// The host is itch.io, with files that have been through Git.
	send := func(w http.ResponseWriter, data []byte, lineEnd string) {
		if bytes.HasPrefix(data, []byte{0x1f, 0x8b}) {
			w.Header().Set("Content-Encoding", "gzip")
		} else if !bytes.Contains(data, []byte{0}) {
			data = regexp.MustCompile(`\r?\n`).ReplaceAll(data, []byte(lineEnd))
		}
		_, _ = w.Write(data)
	}
	for text, lineEnd := range map[string]string{"a\nb\n": "\r\n", "a\r\nb\r\n": "\n", "a\r\nb\n": "\n"} {
		dir := t.TempDir()
		static := map[string]string{"static/level/a b#?%e\u0301.txt": text, "static/level/map.gz": string(bundle.Gzip([]byte("a map")))}
		for _, name := range []string{"level/sheet.png", "level/blocks.ttf", "level/beep.wav"} {
			static["static/"+name] = string(newGameHost(t).files[name].Data)
		}
		static["static/level/beep.ogg"] = "no browser decodes this"
		write(t, dir, static)
		site := bundle.Site{Built: bundle.Files{"main.wasm": []byte(probeBuild())}, Static: bundle.Static(dir + "/static")}
		testmodule.Must(t, site.Publish(t.Context(), bundle.Destination{Dir: dir + "/dist"}, io.Discard))
		newPage(t).visit(serve(t, routes{
			"/{$}": html(loader + levelElement), "/games/one/main.wasm": content(wasmType, dist["probe/main.wasm"]),
			"/games/one/{name...}": func(w http.ResponseWriter, r *http.Request) {
				send(w, []byte(read(t, dir+"/dist/"+r.PathValue("name"))), lineEnd)
			},
		})).run(levelTools+`equal([await told("ready"), errors], [%q, []], "the text, and the errors")`, text)
	}
}

func TestALevelLoadsInFramesAndFromAnotherOriginButNotFromDisk(t *testing.T) {
	t.Parallel()
	host := newGameHost(t)
	const tell = `<script>for (const type of ["message", "error"]) document.querySelector("frame-loop").addEventListener(type, ({ detail }) => top.postMessage(detail, "*"))</script>`
	game := func(src string) string {
		return loader + `<frame-loop src="` + src + `" scene="level" autoplay when-hidden="run"></frame-loop>` + tell
	}
	other := strings.Replace(serve(t, routes{"/games/one/": host.ServeHTTP, "/{$}": html(game("games/one/main.wasm"))}), "127.0.0.1", "localhost", 1)
	newPage(t).show(`<script>heard = []; onmessage = ({ data }) => heard.push(data.data ?? data.message)</script>` + game(other+"games/one/main.wasm") +
		`<iframe src="` + other + `"></iframe><iframe sandbox="allow-scripts" src="` + other + `"></iframe>`).run(`
		await until(() => heard.length === 3);
		equal(heard, Array(3).fill("the map"), "what the games found");`)

	write(t, webDir, map[string]string{"level.html": `<script src="dist/probe/frameloop.js"></script><frame-loop scene="level"></frame-loop>` + earlyErrors})
	newPage(t).visit(fileURL(webDir, "level.html")).run(`await until(() => errors.length > 0); match(errors[0].message, /from disk. Use a server/)`)
}

func TestAReplayAndASeekWaitForTheDownload(t *testing.T) {
	t.Parallel()
	host := newGameHost(t)
	address := serve(t, routes{"/games/one/": host.ServeHTTP, "/{$}": html(loader)})
	for _, how := range []string{`until(() => el.state === "paused")`, `el.seek(9)`} {
		arrive := make(chan struct{})
		host.change(routes{"sheet.png": func(w http.ResponseWriter, r *http.Request) {
			select {
			case <-arrive:
				http.ServeFileFS(w, r, host.files, "level/sheet.png")
			case <-r.Context().Done():
			}
		}})
		p := newPage(t).visit(address).run(`
			const el = add({ src: "/games/one/main.wasm", "when-hidden": "run" });
			el.replay("frameloop recording 2\nscene level\n0 rate 60\n5 loaded level\n9 values readyTick 6\n9 end");
			window.errors = record(el, "error");
			await el.ready;
			window.over = %s;
			await until(() => el.state === "loading");
			el.step();
			equal(el.stats.ticks, 5, "where it waits");`, how)
		close(arrive)
		p.run(`await over; equal([el.values.readyTick, el.stats.ticks, errors, pixels(el.canvas, 5, 5, 1, 1)[0]], [6, 9, [], 255], "at the end")`)
	}
}

// loading reports the size of a file in static/, and counts the ticks since that came.
const loading = `package main

import (
	"io/fs"

	"github.com/frameloop/frameloop"
)

type game struct {
	assets      *frameloop.Assets
	size, since float64
}

func (g *game) Update(frameloop.Tick) {
	if text, err := fs.ReadFile(g.assets, "map.txt"); err == nil {
		g.size, g.since = float64(len(text)), g.since+1
	}
}
func (g *game) Draw(*frameloop.Canvas, frameloop.Frame) {}
func (g *game) Values() map[string]float64 { return map[string]float64{"size": g.size, "since": g.since} }

func main() {
	frameloop.Register("game", func(env *frameloop.Env) *game { return &game{assets: env.Load("one")} })
	frameloop.Run()
}
`

func (w testModule) testLoad(t *testing.T) {
	write(t, w.dir, map[string]string{
		"loading/main.go": loading, "loading/static/one/map.txt": "abc",
		"loaded.txt": "frameloop recording 2\n0 rate 60\n5 loaded one\n9 values since 4 size 3\n9 end\n",
	})
	if out := command(t, w.dir, w.tool, "replay", "loaded.txt", "loading"); !strings.Contains(out, "as recorded") {
		t.Error(out)
	}
	command(t, w.dir, w.tool, "build", "-o", "loading/dist", "loading")
	newPage(t).visit(serve(t, routes{"/sub/": http.StripPrefix("/sub", http.FileServer(http.Dir(w.dir+"/loading/dist"))).ServeHTTP}) + "sub/").
		run(`await until(() => el.values.size === 3)`)

	p, printed := w.serve(t, "loading")
	p.visit(printed(`http://127\.0\.0\.1:\d+/`)).run(`await until(() => el.values.since > 60)`)
	write(t, w.dir, map[string]string{"loading/static/one/map.txt": "abcde"})
	p.across(`document.querySelector("frame-loop")?.values.size === 5 && !document.querySelector("frame-loop").replaying`).
		run(`ok(el.values.since > 60 && el.recording().includes(" loaded one"), "the place was lost")`)
}
