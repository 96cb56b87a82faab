package e2e

import (
	"context"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/tool/bundle"
)

func TestEngines_ABuiltPageAsksForItsWasmEarlyAndOnce(t *testing.T) {
	tools, err := bundle.FindToolchain(t.Context(), ".")
	if err != nil {
		t.Fatal(err)
	}
	game, err := tools.Game(t.Context(), bundle.Module+"/cmd/wasm")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := game.Write(dir); err != nil {
		t.Fatal(err)
	}
	files := withHeader("Cache-Control", "no-store", http.FileServer(http.Dir(dir)).ServeHTTP)

	inEachEngine(t, func(t *testing.T) {
		var downloads atomic.Int32
		waiting, asked := context.WithTimeout(t.Context(), 10*time.Second)
		defer asked()
		p := newPage(t).visit(serve(t, routes{
			"/{$}": files,
			"/main.wasm": func(w http.ResponseWriter, r *http.Request) {
				downloads.Add(1)
				asked()
				files(w, r)
			},
			"/frameloop.js": func(w http.ResponseWriter, r *http.Request) {
				<-waiting.Done()
				if downloads.Load() == 0 {
					t.Error("the wasm's download waited for the loader")
				}
				files(w, r)
			},
		})).ready()
		if downloads.Load() != 1 {
			t.Errorf("%d downloads", downloads.Load())
		}

		// The early answer is used once, and the second try is the loader's own.
		var tries atomic.Int32
		p.expect("503").visit(serve(t, routes{
			"/{$}": files, "/frameloop.js": files,
			"/main.wasm": func(w http.ResponseWriter, r *http.Request) {
				if tries.Add(1) == 1 {
					http.Error(w, "busy", http.StatusServiceUnavailable)
					return
				}
				files(w, r)
			},
		})).ready()

		// A page that may run no inline script loses only the early start.
		p.expect("Content Security Policy", "Content-Security-Policy").visit(serve(t, routes{
			"/{$}": withHeader("Content-Security-Policy", strictCSP, files), "/frameloop.js": files, "/main.wasm": files,
		})).ready()

		// A fetch would be refused here, with an error in the console.
		p.visit(fileURL(dir, bundle.PageName)).ready()
	})
}

func TestEngines_AnElementAsksForItsSrcAsItIsAdded(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		newPage(t).show(loader).run(`
			const asked = [], realFetch = fetch;
			window.fetch = (url, options) => (asked.push([new URL(url).search, options.signal]), realFetch(url, options));
			const names = () => asked.map(([search]) => search);

			const plain = add({ src: "/dist/main.wasm?plain" });
			equal(names(), ["?plain"], "at once");
			add({ src: "/dist/main.wasm?lazy", loading: "lazy", style: "margin-top: 9000px" });
			const late = add({}), changed = add({ src: "/dist/main.wasm?first" });
			late.src = "/dist/main.wasm?late";
			changed.src = "/dist/main.wasm?second";

			await Promise.all([plain.ready, late.ready, changed.ready]);
			equal(names(), ["?plain", "?first", "?late", "?second"], "in the end");
			ok(asked[1][1].aborted, "the download of a src that was replaced goes on");`)
	})
}
