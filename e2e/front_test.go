package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestEngines_FrontPageRunsFromDiskAndOverHTTP(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		for name, address := range map[string]string{"file": fileURL(webDir, "index.html"), "http": server.URL} {
			t.Run(name, func(t *testing.T) {
				parallelInChrome(t)
				p := newPage(t).visit(address).ready().run(`
					equal(document.querySelectorAll("frame-loop").length, 1, "elements");
					await until(() => el.values.x > 20 && /\d/.test($("[data-figure=fps]").textContent));
					const loaded = [...document.querySelectorAll("script[src], link[rel=stylesheet]")].map((e) => e.src ?? e.href);
					ok(loaded.length > 0, "the page loads nothing");
					for (const name of [...loaded, ...performance.getEntriesByType("resource").map((entry) => entry.name)]) {
						equal(new URL(name).host, location.host, "the host of " + name);
					}`)
				var guide string
				p.read(&guide, `return [...document.links].find((link) => /guide/.test(link.text)).href`)
				p.visit(guide).run(`match($("h1").textContent, /empty folder/)`)
			})
		}
	})
}

// frontPage gives a script the front page's figures and settings.
const frontPage = `
	const figure = (name) => $("[data-figure=" + name + "]").textContent;
	const choose = (name, value) => {
		const select = $("[data-sets=" + name + "]");
		select.value = value;
		select.dispatchEvent(new Event("input"));
	};`

func TestFrontPageMeasuresTheChosenSettings(t *testing.T) {
	t.Parallel()
	clocked(t).visit(server.URL).ready().run(frontPage + `
		const speedAt = async (hz, seconds = 2.3) => {
			await clock.run(hz, seconds);
			return parseFloat(figure("speed"));
		};
		equal([figure("speed"), figure("fps")], ["–", "–"], "before anything is measured");
		equal(await speedAt(30, 5), 200, "across the wrap at 30 Hz");
		choose("max-fps", "10"); choose("tick-rate", "5"); $("#interpolate").click(); $("#overlay").click();
		near(await speedAt(75), 200, 2, "at 10 fps and 5 ticks a second");
		equal([figure("tps"), el.maxFps, el.interpolate, el.overlay], ["5.0 /s", 10, false, true], "the settings");
		choose("tick-rate", ""); choose("speed", "2");
		equal($("#tag").textContent, '<script src="dist/frameloop.js"></script>\n<frame-loop scene="rectangle" autoplay controls when-hidden="pause" max-fps="10" interpolate="off" overlay speed="2"></frame-loop>', "the tag");
		near(await speedAt(30), 400, 2, "at double speed");
		match(figure("why"), /moves at 400 px/);
		near(await speedAt(5, 3), 200, 2, "when half of each frame is dropped, which the settings do not tell");
		choose("speed", "0");
		equal([await speedAt(30), figure("tps"), figure("fps")], [0, "0.0 /s", "10.0 /s"], "at speed 0");
		choose("speed", "");
		await speedAt(30);
		el.pause();
		equal(["speed", "fps", "tps"].map(figure), ["0 px/s", "0.0 /s", "0.0 /s"], "paused");

		let copied;
		navigator.clipboard.writeText = async (text) => { copied = text; };
		$("#copy").click();
		equal(copied, $("#tag").textContent, "the clipboard");
		navigator.clipboard.writeText = () => Promise.reject(new Error("refused"));
		$("#copy").click();
		await until(() => String(getSelection()).trim() === copied);
	`).visit(server.URL + "/boxes.html").ready().run(frontPage + `
		choose("data-count", "100");
		await clock.run(5, 2);
		el.pause();
		equal(figure("p99"), "200.0 ms", "paused");
		choose("data-count", "1000");
		equal([el.state, figure("p99"), figure("dropped")], ["paused", "–", "0 ms"], "after a new count");

		el.start();
		await clock.run(5, 2);
		equal(figure("display"), "Not known", "after slow frames alone");
		await clock.run(60, 2);
		choose("data-count", "100");
		await clock.run(7, 3);
		equal(figure("display"), "60.0 Hz", "after a restart with slow frames");`)
}

func TestFrontPageSaysWhyItHitchedOrPaused(t *testing.T) {
	newPage(t).visit(server.URL).ready().run(`
		await until(() => el.stats.frames > 2);
		window.droppedMs = el.stats.droppedMs;
		window.noted = until(() => /The page froze/.test(document.body.innerText)); // the note goes after some seconds
		window.clickMs = [];
		for (const capture of [true, false]) addEventListener("click", () => clickMs.push(performance.now()), capture);
	`).click(`$("#hitch")`).run(`
		await noted;
		ok(clickMs[1] - clickMs[0] > 299, "the click lasted from and to " + clickMs);
		// A frame that is due during the freeze can split it in two, and the loop keeps 100 ms of each part.
		await until(() => el.stats.droppedMs > droppedMs + 80);
	`).hide(true).hide(false).run(`
		equal(el.state, "paused", "state");
		match(part(el, "status").textContent, /tab was hidden/);
		match(document.body.innerText, /tab was hidden/);
	`).click(`part(el, "start")`).run(`
		equal([el.state, part(el, "status").textContent], ["running", ""], "after Start");
	`).click(`part(el, "pause")`).run(`equal(el.state, "paused", "after Pause")`).
		click(`part(el, "stop")`).run(`equal([el.state, el.values.x], ["stopped", 0], "after Stop")`)
}

func TestTheFrontPageSaysWhyItsFiguresAreZeroOutOfView(t *testing.T) {
	t.Parallel()
	clocked(t).resize(375, 500, 1).visit(server.URL).ready().run(`
		$(".figures").scrollIntoView();
		await until(() => /out of view/.test($("[data-figure=why]").textContent));`)
}

func TestSmallControlsKeepARadiusInEm(t *testing.T) {
	t.Parallel()
	newPage(t).show(loader + `<frame-loop controls style="width: 300px; --frameloop-radius: 2em"></frame-loop>`).run(`
		const { borderRadius, width } = getComputedStyle(part(el, "start"));
		ok(parseFloat(borderRadius) === 28 && parseFloat(width) <= 36, borderRadius + " on " + width);`)
}

func TestTheManualIsWholeOnAPhoneAndOnADesktop(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	for _, name := range []string{"README", "guide", "performance", "verifying"} {
		p.resize(375, 700, 1).visit(server.URL + "/dist/docs/" + name + ".html").run(`
			for (const e of document.querySelectorAll("html, table")) ok(e.scrollWidth <= Math.min(e.clientWidth + 1, 375), "this is cut off: " + e.textContent.slice(0, 80));
			for (const cell of document.querySelectorAll('td:not(:empty, [data-heading=""])')) {
				ok(getComputedStyle(cell, "::before").content !== "none", "this has no heading: " + cell.textContent);
			}`)
		p.resize(1280, 800, 1).run(`
			for (const e of document.querySelectorAll("pre, table")) ok(e.scrollWidth <= e.clientWidth + 1, "this is cut off: " + e.textContent.slice(0, 80));`)
	}
}

func TestControlsWorkByKeyboard(t *testing.T) {
	newPage(t).show(loader + `<frame-loop controls></frame-loop>`).ready().
		do(chromedp.KeyEvent(kb.Tab + kb.Enter)).run(`
		const focused = el.shadowRoot.activeElement;
		equal([el.state, focused.tagName, focused.textContent], ["running", "BUTTON", "Start"], "after Tab and Enter");
		equal(getComputedStyle(focused).outlineWidth, "3px", "the focus ring");
	`).do(chromedp.KeyEvent(kb.Tab + " ")).run(`equal(el.state, "paused", "after Tab and Space")`).
		do(chromedp.KeyEvent(kb.Tab + kb.Enter)).run(`equal(el.state, "stopped", "after Tab and Enter")`)
}

var pages = []string{"index.html", "boxes.html", "embed.html", "lab.html"}

func TestPagesFitAPhoneInLightAndDark(t *testing.T) {
	for _, name := range pages {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			clocked(t).resize(320, 700, 2).prefer("prefers-color-scheme", "light").visit(fileURL(webDir, name)).run(`
				await el.ready;
				ok(document.documentElement.scrollWidth <= 320, "the page scrolls sideways");
				for (const link of document.querySelectorAll("nav.site a")) {
					const { width, height } = link.getBoundingClientRect();
					ok(Math.min(width, height) >= 44, link.text + " is small to tap");
				}
				for (const code of document.querySelectorAll(".source code")) {
					const lines = new Set([...code.getClientRects()].map((box) => box.top));
					ok(lines.size <= code.textContent.split("\n").length, "this wraps: " + code.textContent);
				}
				window.light = getComputedStyle(document.body).backgroundColor;
			`).prefer("prefers-color-scheme", "dark").run(`
				ok(getComputedStyle(document.body).backgroundColor !== light, "dark is the same as light");`)
		})
	}
}

func TestOnAPhoneTheOverlayLeavesThePictureInView(t *testing.T) {
	t.Parallel()
	clocked(t).show(loader + `<frame-loop autoplay overlay style="width: 343px"></frame-loop>`).ready().run(`
		await clock.run(60, 0.2);
		const reds = pixels(el.canvas).filter((_, i) => i % 4 === 0);
		near(reds.filter((red) => red < 255).length / reds.length, 0.1, 0.05, "the part that is covered");`)
}

func TestWithoutTheLoaderThePagesSayWhatToDo(t *testing.T) {
	unbuilt := t.TempDir()
	p := newPage(t).expect("ERR_FILE_NOT_FOUND", "503")
	failing := serve(t, routes{"/dist/frameloop.js": func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusServiceUnavailable)
	}})
	for _, name := range []string{"index.html", "boxes.html", "embed.html"} {
		p.visit(failing + name).run(`match(el.innerText, /did not load. Reload/)`)
	}
	for _, name := range pages {
		source, err := os.ReadFile(filepath.Join("../web", name))
		p.must(err)
		p.must(os.WriteFile(filepath.Join(unbuilt, name), source, 0o666))
		p.visit(fileURL(unbuilt, name)).run(`match(document.body.innerText, /make build/)`)
		p.visit(fileURL(webDir, name)).run(`ok(!/make build/.test(document.body.innerText), "a built page says that it is not")`)
	}
}

func TestEngines_AnUnknownSceneNamesTheNearest(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		newPage(t).show(loader + `<frame-loop scene="rectangel" autoplay></frame-loop>`).run(`
			const failed = el.ready;
			equal(await failed.catch((error) => error.code), "unknown-scene", "the rejection");
			equal(el.state, "failed", "state");
			match(part(el, "message").innerText, /"rectangel"\. Did you mean "rectangle"\?/);

			el.start(); el.stop(); el.step();
			equal(el.state, "failed", "state after commands");
			el.scene = " Rectangle ";
			ok(el.ready !== failed, "ready was not replaced");
			await el.ready;
			equal([el.state, part(el, "message").hidden], ["running", true], "with the name fixed");`)
	})
}

func TestFramesDuringTheDownloadShowTheDisplayOfASlowGame(t *testing.T) {
	release := make(chan struct{})
	address := serve(t, routes{
		"/{$}":     html(loader + `<frame-loop src="game.wasm" autoplay></frame-loop>`),
		"/release": func(http.ResponseWriter, *http.Request) { close(release) },
		"/game.wasm": func(w http.ResponseWriter, r *http.Request) {
			select {
			case <-release:
				content("application/wasm", dist["main.wasm"])(w, r)
			case <-r.Context().Done():
			}
		},
	})
	clocked(t).visit(address).run(`
		await until(() => clock.pending > 0);
		await clock.run(60, 0.3);
		await fetch("release");
		await until(() => el.state === "running");
		for (let i = 0; i < 90; i++) await clock.frame((i % 3 ? 2000 : 1000) / 60);
		near(el.stats.fps, 36, 1.5, "fps");
		near(el.stats.displayHz, 60, 0.1, "displayHz");`)
}

func TestTheArticlesPairKeepsInStepThoughOneStartsOutOfSight(t *testing.T) {
	clocked(t).visit(fileURL(webDir, "embed.html")).run(`
		const pair = [...document.querySelectorAll('frame-loop[tick-rate="5"]')];
		await Promise.all(pair.map((loop) => loop.ready));
		for (const block of ["end", "center"]) {
			const seen = new Promise((resolve) => new IntersectionObserver((entries) => entries.at(-1).isIntersecting && resolve()).observe(pair[0]));
			pair[0].scrollIntoView({ block });
			await seen;
			await clock.run(60, 1);
		}
		ok(pair[0].stats.elapsedMs > 1900, "the first has hardly run");
		near(pair[1].stats.elapsedMs, pair[0].stats.elapsedMs, 40, "the second's time");`)
}
