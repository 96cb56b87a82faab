package e2e

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"testing"
)

func TestEngines_RequestsAndTasksReachTheSceneAndAreNotReplayed(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		heard, cancelled := make(chan string, 99), make(chan struct{})
		address := serve(t, routes{
			"/games/one/": newGameHost(t).ServeHTTP, "/{$}": html(loader + levelElement + levelElement),
			"/games/one/echo": func(w http.ResponseWriter, r *http.Request) {
				body, _ := io.ReadAll(r.Body)
				heard <- r.Method
				w.WriteHeader(http.StatusAccepted)
				fmt.Fprintf(w, "%s %.21q", r.Header.Get("Token"), body)
			},
			"/huge": content("text/plain", make([]byte, 5<<20)),
			"/hang": func(_ http.ResponseWriter, r *http.Request) {
				heard <- "hang"
				<-r.Context().Done()
				close(cancelled)
			},
		})
		p := newPage(t).expect("404", "CORS", "Cross-Origin", "ERR_FAILED", "access control").visit(address).run(levelTools+`
			const ask = (...message) => (el.send(...message), told("answer"));
			equal(await ask("fetch", "PUT echo"), '202 secret "é\\xff"', "a PUT");
			equal(await ask("post recording", "echo"), '202  "frameloop recording 3"', "the run");
			match(await ask("fetch", "GET /nowhere"), /^404/);
			const warnings = [];
			console.warn = (text) => warnings.push(text);
			match(await ask("fetch", "GET /huge"), /over 4 MB/);
			await until(() => warnings.length > 0);
			match(warnings[0], /GET ".huge" failed/);
			match(await ask("fetch", "B@D echo"), /not valid/);
			match(await ask("fetch", "GET %s"), /could not be reached/);
			el.send("task", "hello");
			equal(await told("posted"), "hello", "a post");
			await el.seek(el.stats.ticks);
			equal([el.values.answers, errors], [6, []], "after a seek");
			el.start();
			el.send("fetch", "GET /hang");`, server.URL)
		if got := []string{<-heard, <-heard, <-heard}; !slices.Equal(got, []string{"PUT", "POST", "hang"}) {
			t.Errorf("the server heard %v", got)
		}
		p.run(`
			el.nextSibling.start();
			el.send("task", "panic");
			await until(() => el.state === "failed" && el.nextSibling.stats.ticks > 5);
			match(errors[0].message, /in a task.*level_js.go/s);`)
		<-cancelled
	})
}

func TestAPostOutlastsItsSceneAndItsElement(t *testing.T) {
	t.Parallel()
	const noting = `<script>{
		const open = XMLHttpRequest.prototype.open;
		Object.assign(window, { opened: [], ended: [] });
		XMLHttpRequest.prototype.open = function (method, url, ...rest) {
			if (String(url).endsWith("/slow")) {
				opened.push(method);
				for (const type of ["load", "abort", "error"]) this.addEventListener(type, () => ended.push(method + " " + type));
			}
			open.call(this, method, url, ...rest);
		};
	}</script>`
	for _, end := range []string{"el.stop()", "el.remove()"} {
		answer := make(chan struct{})
		p := newPage(t).visit(serve(t, routes{
			"/games/one/": newGameHost(t).ServeHTTP, "/{$}": html(noting + loader + levelElement),
			"/slow": func(w http.ResponseWriter, r *http.Request) {
				_, _ = io.Copy(io.Discard, r.Body)
				select {
				case <-answer:
					w.WriteHeader(http.StatusAccepted)
				case <-r.Context().Done():
				}
			},
		})).run(levelTools+`
			await told("ready");
			el.send("fetch", "POST /slow");
			el.send("fetch", "GET /slow");
			await until(() => opened.length === 2);
			%s;
			await until(() => ended.length > 0);`, end)
		close(answer)
		p.run(`await until(() => ended.length === 2); equal(ended, ["GET abort", "POST load"], %q)`, end)
	}
}

func TestARecordingLacksAnUnreadBodyAlsoAfterACrash(t *testing.T) {
	address := serve(t, routes{
		"/games/one/": newGameHost(t).ServeHTTP, "/{$}": html(loader + levelElement), "/text": content("text/plain", []byte("hello")),
	})
	newPage(t).visit(address).run(levelTools + `
		await told("ready");
		el.send("fetch and ignore", "/text");
		await until(() => el.recording().includes(" answer 1 "));
		el.send("fetch", "GET /text");
		await told("answer");
		const answers = () => el.recording().match(/answer \d.*/g), want = ["answer 1 200", "answer 2 200 hello"];
		equal(answers(), want, "while it runs");
		el.send("exit", "");
		await until(() => el.state === "failed");
		equal(answers(), want, "after it has ended");`)
}
