package e2e

import (
	"net/http"
	"testing"
)

func TestPropertiesMatchAttributes(t *testing.T) {
	newPage(t).show(`<frame-loop></frame-loop><script>document.querySelector("frame-loop").tickRate = 30</script>` + loader).ready().run(`
		equal([el.getAttribute("tick-rate"), el.tickRate], ["30", 30], "a property set before the script ran");
		for (const loop of [el, document.createElement("frame-loop")]) {
			for (const [property, attribute, fallback, value, text] of [
				["scene", "scene", "", "square", "square"], ["alt", "alt", "", "A", "A"],
				["autoplay", "autoplay", false, true, ""], ["controls", "controls", false, true, ""], ["overlay", "overlay", false, true, ""],
				["width", "width", 750, 320, "320"], ["height", "height", 400, 200, "200"], ["tickRate", "tick-rate", 60, 59.94, "59.94"],
				["timestep", "timestep", "fixed", "variable", "variable"], ["interpolate", "interpolate", true, false, "off"],
				["maxFps", "max-fps", 0, 30, "30"], ["speed", "speed", 1, 0, "0"], ["maxDelta", "max-delta", 100, 250, "250"],
				["whenHidden", "when-hidden", "suspend", "pause", "pause"], ["src", "src", "", "/dist/main.wasm", "/dist/main.wasm"],
			]) {
				loop[property] = value;
				equal([loop.getAttribute(attribute), loop[property]], [text, value], property);
				loop[property] = null;
				equal([loop.hasAttribute(attribute), loop[property]], [false, fallback], property + " removed");
			}
		}`)
}

func TestEarlyCallsAndTheOrderOfEvents(t *testing.T) {
	clocked(t).show(loader).run(`
		const [started, held, stepped] = [add({ height: 50 }), add({ height: 50, autoplay: "" }), add({ height: 50 })];
		const order = [];
		for (const type of ["progress", "statechange", "ready"]) {
			started.addEventListener(type, () => order.at(-1) === type || order.push(type));
			document.addEventListener(type, () => order.push("bubbled"));
		}
		equal([started.state, started.stats.frameMs.p99, started.values], ["loading", 0, {}], "while loading");
		started.start(); held.pause(); stepped.step(); stepped.step();
		await Promise.all([started, held, stepped].map((loop) => loop.ready));
		equal([started.state, held.state, stepped.stats.ticks], ["running", "paused", 2], "once ready");
		equal(order, ["progress", "statechange", "ready"], "events");
		ok(Object.getPrototypeOf(started.stats) === Object.prototype, "stats is not a plain object");`)
}

func TestMovingKeepsTheGameAndRemovalEndsIt(t *testing.T) {
	clocked(t).show(rectangle + `<div></div>`).ready().run(`
		await clock.frame(0);
		await clock.run(60, 1);
		const changes = record(el, "statechange");
		$("div").append(el);
		await clock.run(60, 1);
		equal([el.stats.ticks, changes], [120, []], "after a move");

		el.remove();
		await null;
		equal([el.state, clock.pending], ["stopped", 0], "after removal");
		document.body.append(el);
		await el.ready;
		equal([el.state, el.stats.ticks, clock.pending], ["running", 0, 1], "put back");`)
}

func TestRemountingWhileLoadingLeavesNothingBehind(t *testing.T) {
	clocked(t).show(loader + `<canvas width="300" height="160" style="color: red"></canvas>`).run(`
		const canvas = $("canvas"), before = Object.fromEntries([...canvas.attributes].map((a) => [a.name, a.value]));
		const first = Frameloop.mount(canvas, { autoplay: true });
		await null;
		first.destroy(); first.destroy(); first.start();
		const second = Frameloop.mount(canvas, { autoplay: true, alt: "A game", scene: "square" }), errors = record(second, "error");

		const element = add({ autoplay: "" }), ready = element.ready;
		element.remove();
		await null;
		document.body.append(element);
		await Promise.all([second.ready, ready]);
		await clock.run(60, 0.1);
		equal([first.state, await first.ready.catch((e) => e.code), second.state, errors], ["stopped", "destroyed", "running", []], "handles");

		second.destroy();
		element.remove();
		await null;
		equal(clock.pending, 0, "requests");
		equal(Object.fromEntries([...canvas.attributes].map((a) => [a.name, a.value.replace(/;$/, "")])), before, "the canvas");`)
}

func TestParametersAreLive(t *testing.T) {
	clocked(t).show(loader + `<frame-loop scene="boxes" data-count="7" autoplay></frame-loop><canvas></canvas>`).ready().run(`
		const errors = record(el, "error");
		equal(el.values, { count: 7 }, "at first");
		el.dataset.count = "12";
		equal([el.values.count, el.state], [12, "running"], "changed");
		await clock.frame(0);
		await clock.run(60, 0.5);
		el.dataset.tracking = "x";
		el.dataset.count = "1e9";
		equal([el.values.count, el.stats.ticks, errors.length], [12, 30, 1], "after a refusal and an unrelated change");
		match(errors[0].message, /data-count="1e9".*0 to 500000/);
		delete el.dataset.count;
		equal(el.values.count, 1000, "removed");

		const loop = Frameloop.mount($("canvas"), { scene: "boxes", params: { count: -1 } }), refusals = record(loop, "error");
		await loop.ready;
		equal([loop.values.count, refusals.map((e) => e.code)], [1000, ["bad-option"]], "a bad first value");
		loop.configure({ params: { count: 3 } });
		equal(loop.values.count, 3, "configured");`)
}

func TestItIsAGuest(t *testing.T) {
	newPage(t).show(`<input autofocus><p id="fs"></p><p id="path"></p><div style="height: 3000px"></div>
		<script>var Go = "mine", process = { env: {} }; const namesBefore = Object.getOwnPropertyNames(window);</script>` +
		rectangle + loader + `<frame-loop scene="square" autoplay controls></frame-loop>`).ready().run(`
		equal(Object.getOwnPropertyNames(window).filter((name) => !namesBefore.includes(name)), ["Frameloop"], "new globals");
		equal([Go, process, fs.tagName], ["mine", { env: {} }, "P"], "the page's own");
		equal([document.styleSheets.length, document.adoptedStyleSheets.length, el.getAttributeNames()], [0, 0, ["scene", "autoplay"]], "styles");
		await until(() => document.activeElement.tagName === "INPUT");
		equal(scrollY, 0, "the scroll position");`)
}

func TestTextStaysText(t *testing.T) {
	newPage(t).expect("404").show(loader).run(`
		const nasty = '<img src=x onerror="console.error(1)">';
		for (const name of ["scene", "src"]) {
			const loop = add({ [name]: nasty, alt: nasty });
			await loop.ready.catch(() => {});
			match(decodeURI(part(loop, "message").innerText), /<img src=x/);
			equal([loop.shadowRoot.querySelector("img"), loop.canvas.ariaLabel], [null, nasty], name);
		}`)
}

func TestSharpAtAnySizeAndRatio(t *testing.T) {
	const sharp = `
		const canvas = el.canvas, box = () => canvas.getBoundingClientRect();
		await until(() => devicePixelRatio === %v && Math.abs(box().width - %v) < 0.1 &&
			Math.abs(canvas.width - box().width * devicePixelRatio) <= 0.5);
		near(canvas.height, box().height * devicePixelRatio, 0.5, "pixels high");
		near(box().width / box().height, 750 / 400, 0.01, "the shape");
		near(rectangleLeft(canvas), 200 - (1 - el.stats.alpha) * 200 / 60, 1, "the paused picture");`
	p := clocked(t).resize(1000, 800, 1).show(`<div hidden>`+rectangle+`</div>`).ready().run(`
		equal(el.state, "suspended", "in a hidden parent");
		$("div").hidden = false;
		await until(() => el.state === "running");
		await clock.frame(0);
		await clock.run(60, 1);
		el.pause();`).run(sharp, 1, 750)
	p.resize(999, 800, 2).run(sharp, 2, 750) // Chrome announces an emulated ratio only with a new size
	p.resize(316, 800, 1.5).run(sharp, 1.5, 300)
	p.resize(1000, 800, 1).run(`$("div").style = "display: flex; width: 400px"`).run(sharp, 1, 400)
	p.run(`$("div").style = "display: grid; grid-template-columns: 1fr; width: 500px"`).run(sharp, 1, 500)
	p.run(`$("div").style = "float: left"`).run(sharp, 1, 750)
	p.run(`el.style = "height: 200px"`).run(sharp, 1, 375)
	p.run(`el.style = "width: 900px; height: 240px"`).run(sharp, 1, 450)
}

func TestAMountedCanvasKeepsItsSizeOnThePage(t *testing.T) {
	newPage(t).resize(1000, 900, 2).show(loader + `<canvas></canvas><canvas width="300" height="160"></canvas>
		<canvas style="width: 375px"></canvas><canvas style="width: 200px; height: 100px; padding: 5px; box-sizing: border-box"></canvas>`).run(`
		const canvases = [...document.querySelectorAll("canvas")];
		await Promise.all(canvases.map((canvas) => Frameloop.mount(canvas).ready));
		for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame); // room to grow, if it were going to
		equal(canvases.map((c) => [c.offsetWidth, c.offsetHeight, c.width, c.height]),
			[[750, 400, 1500, 800], [300, 160, 600, 320], [375, 200, 750, 400], [200, 100, 380, 180]], "sizes");`)
}

func TestNoLayoutShiftWhileLoading(t *testing.T) {
	release := make(chan struct{})
	held := func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-release:
			content(wasmType, dist["main.wasm"])(w, r)
		case <-r.Context().Done():
		}
	}
	p := newPage(t).resize(400, 800, 2).visit(serve(t, routes{
		"/{$}": html(loader + `<frame-loop controls autoplay width="600" height="200"></frame-loop><p>After</p>`), "/dist/main.wasm": held,
	})).run(`
		window.layout = () => [el, el.canvas, $("p")].map((e) => e.getBoundingClientRect());
		window.before = layout();
		equal([el.state, el.offsetWidth, el.offsetHeight], ["loading", 384, 128], "while loading");`)
	close(release)
	p.run(`await until(() => el.stats.ticks > 2); equal(layout(), before, "the layout");`)
}

func TestScrolledAwayItCostsNothing(t *testing.T) {
	clocked(t).show(rectangle + `<frame-loop autoplay></frame-loop><div style="height: 5000px"></div><frame-loop autoplay></frame-loop>`).ready().run(`
		const [, held, far] = document.querySelectorAll("frame-loop");
		equal([far.state, far.reason], ["suspended", "offscreen"], "far down the page");
		held.pause();
		await clock.frame(0);
		await clock.run(60, 1);
		scrollTo(0, 2000);
		await until(() => el.state === "suspended");
		equal(clock.pending, 0, "requests");
		await clock.frame(5000);
		scrollTo(0, 0);
		await until(() => el.state === "running");
		await clock.frame(80);
		await clock.run(60, 1);
		equal([el.stats.ticks, el.stats.droppedMs, held.state, far.stats.ticks], [120, 0, "paused", 0], "back in view");`)
}

func TestReducedMotionOffersAPlayButton(t *testing.T) {
	newPage(t).prefer("prefers-reduced-motion", "reduce").show(rectangle).ready().run(`
		equal([el.state, el.reason, part(el, "play").checkVisibility()], ["stopped", "reduced-motion", true], "at first");
		equal(rectangleLeft(el.canvas), 0, "the first picture");
	`).click(`part(el, "play")`).run(`equal([el.state, part(el, "play").checkVisibility()], ["running", false], "after Play")`)
}

func TestNamesRolesAndStyles(t *testing.T) {
	p := newPage(t).show(loader + `<style>
		frame-loop { --frameloop-control-background: rgb(1, 2, 3) } frame-loop::part(stop) { color: rgb(4, 5, 6) }
		</style><frame-loop controls alt="A race"></frame-loop>`).ready().run(`
		const style = getComputedStyle(part(el, "stop"));
		equal([style.backgroundColor, style.color], ["rgb(1, 2, 3)", "rgb(4, 5, 6)"], "the restyled button");`)
	p.wantAccessible(`"image""A race"`, `"button""Start"`, `"button""Pause"`, `"button""Stop"`)
}

func TestALostContextIsRedrawn(t *testing.T) {
	clocked(t).show(rectangle).ready().run(`
		await clock.run(60, 1);
		el.pause();
		const picture = pixels(el.canvas).join();
		ok(el.canvas.dispatchEvent(new Event("contextlost", { cancelable: true })), "contextlost was cancelled");
		el.canvas.getContext("2d").reset();
		ok(pixels(el.canvas).join() !== picture, "there was no picture to lose");
		el.canvas.dispatchEvent(new Event("contextrestored"));
		ok(pixels(el.canvas).join() === picture, "the picture is not back");`)
}

func TestTheArticleRuns(t *testing.T) {
	newPage(t).visit(fileURL(webDir, "embed.html")).run(`
		const outcomes = await Promise.allSettled([...document.querySelectorAll("frame-loop")].map((loop) => loop.ready));
		equal(outcomes.map((o) => o.reason?.code ?? "ok"), ["ok", "ok", "ok", "ok", "ok", "unknown-scene"], "the embeds");
		await until(() => pixels($("canvas")).some((byte) => byte > 0));
		const figures = document.querySelectorAll(".example:has(frame-loop)");
		ok(figures.length > 0, "no embed has a snippet");
		for (const figure of figures) {
			const attributes = (root) => [...root.querySelectorAll("frame-loop")].map((e) => [...e.attributes].map((a) => a.name + a.value));
			const snippet = new DOMParser().parseFromString(figure.querySelector("pre").textContent, "text/html");
			equal(attributes(figure), attributes(snippet), "an embed and its snippet");
		}`)
}
