package e2e

import (
	"fmt"
	"testing"
)

const rectangle = loader + `<frame-loop scene="rectangle" autoplay></frame-loop>`

// countRequests keeps window.pending() at the number of frame requests that the real browser holds.
const countRequests = `{
	const [request, cancel] = [requestAnimationFrame, cancelAnimationFrame], ids = new Set();
	window.realFrame = request.bind(window);
	window.pending = () => ids.size;
	window.requestAnimationFrame = (callback) => {
		const id = request((time) => { ids.delete(id); callback(time); });
		ids.add(id);
		return id;
	};
	window.cancelAnimationFrame = (id) => { ids.delete(id); cancel(id); };
}`

func TestExtended_ChromesOwnFramesAgreeWithAnObserver(t *testing.T) {
	t.Parallel()
	newPage(t).show(loader + `<frame-loop width="8000"></frame-loop>`).ready().run(`
		el.start();
		const seen = [];
		await new Promise((done) => requestAnimationFrame(function observe(time) {
			seen.push({ time, stats: el.stats, x: el.values.x });
			const readings = new Set(seen.map(({ stats }) => stats.fps)).size;
			if (time - seen[0].time < 2500 || readings < 2) requestAnimationFrame(observe);
			else done();
		}));
		el.pause();

		const { stats, x } = seen.at(-1);
		const gaps = seen.slice(1).map(({ time }, i) => time - seen[i].time);
		const playedMs = gaps.reduce((sum, gap) => sum + Math.min(gap, 100), 0);
		equal(stats.frames, seen.length, "frames");
		near(stats.ticks, playedMs * 0.06, 1.5, "ticks");
		near(x, playedMs * 0.2, 5, "distance");

		// The first reading covers the frames from the first to the one that shows it.
		const shown = seen.findIndex(({ stats }) => stats.fps > 0), spanMs = seen[shown].time - seen[0].time;
		ok(spanMs > 990 && seen[shown - 1].time - seen[0].time < 1010, "the reading came after " + spanMs + " ms");
		near(seen[shown].stats.fps / (shown / spanMs * 1000), 1, 0.02, "fps over the observer's");
	`)
}

func TestEngines_SameSpeedAtEveryRefreshRate(t *testing.T) {
	t.Parallel()
	inEachEngine(t, func(t *testing.T) {
		p := clocked(t).show(rectangle).ready()
		const check = `
			near(el.stats.ticks, 120, 1, "ticks");
			near(el.values.x, 400, 200 / 60 + 1e-9, "distance");
			equal(el.stats.droppedMs, 0, "dropped");`
		for _, hz := range []int{30, 60, 75, 120, 144, 240} {
			p.run(fmt.Sprintf(`el.stop(); el.start(); await clock.frame(1234); await clock.run(%[1]d, 2);
				near(el.stats.fps, %[1]d, 0.01, "fps"); near(el.stats.displayHz, %[1]d, 0.01, "displayHz");
				equal(el.stats.frames, 2 * %[1]d + 1, "frames");`, hz) + check)
		}
		p.run(`el.stop(); el.start(); await clock.frame(1);
			for (let i = 0; i < 10; i++) for (const gap of [3, 41, 16, 7, 88, 25, 20]) await clock.frame(gap);` + check)
	})
}

func TestEngines_ThePixelsAreWhereTheNumbersSay(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		clocked(t).show(rectangle).ready().run(`
			await clock.frame(0);
			await clock.run(144, 0.5);
			for (let i = 0; i < 20; i++) {
				await clock.frame(1000 / 144);
				near(rectangleLeft(el.canvas), el.values.x - (1 - el.stats.alpha) * 200 / 60, 0.3, "the left edge");
			}
			const x = Math.round(el.values.x), at = (x, y) => [...pixels(el.canvas, x, y, 1, 1)];
			equal([at(x + 5, 150), at(x + 140, 249)], [[255, 128, 128, 255], [255, 128, 128, 255]], "inside");
			for (const outside of [at(x + 5, 149), at(x + 5, 250), at(x + 152, 200)]) equal(outside, [255, 255, 255, 255], "outside");
		`)
	})
}

func TestTheFPSTextIsDrawnAndChangesOnceASecond(t *testing.T) {
	t.Parallel()
	clocked(t).show(rectangle).ready().run(`
		const corner = (canvas) => pixels(canvas, 0, 0, 200, 50).join();
		const reading = (text) => {
			const c = Object.assign(document.createElement("canvas"), { width: 750, height: 400 }).getContext("2d");
			c.fillStyle = "#fff"; c.fillRect(0, 0, 750, 400);
			Object.assign(c, { fillStyle: "#000", font: "25px sans-serif", textBaseline: "top" }).fillText(text, 10, 10);
			return corner(c.canvas);
		};
		ok(reading("fps: 0") !== reading("fps: 50"), "this machine draws no text");
		await clock.frame(0);
		for (const [hz, before] of [[50, "fps: 0"], [20, "fps: 50"], [40, "fps: 20"]]) {
			for (let i = 0; i < hz; i++) {
				ok(corner(el.canvas) === reading(before), "frame " + i + " at " + hz + " Hz does not say " + before);
				await clock.frame(1000 / hz);
			}
		}
	`)
}

func TestTheWrapIsNeverDrawnInBetween(t *testing.T) {
	clocked(t).show(rectangle).ready().run(`
		await clock.frame(0);
		await clock.run(60, 3.6);
		let wrapped = false;
		for (let i = 0; i < 72; i++) {
			await clock.frame(1000 / 240);
			wrapped ||= el.values.x < 0;
			ok(pixels(el.canvas, 60, 200, 640, 1).every((byte) => byte === 255), "it crossed the middle at x = " + el.values.x);
		}
		ok(wrapped, "it never wrapped");
		ok(pixels(el.canvas, 0, 200, 10, 1).some((byte) => byte !== 255), "it is not drawn coming in");
		near(el.values.x, 3.9 * 200 - 900, 3.4, "x after the wrap");
	`)
}

func TestAStallMakesNoLeap(t *testing.T) {
	clocked(t).show(rectangle).ready().run(`
		await clock.frame(0);
		await clock.run(60, 1);
		await clock.frame(5000);
		near(el.values.x, 220, 1e-6, "x after the stall");
		near(el.stats.droppedMs, 4900, 0.01, "dropped");
		await clock.run(60, 1);
		near(el.values.x, 420, 1e-6, "x a second later");
	`)
}

func TestStartPauseAndStop(t *testing.T) {
	clocked(t).show(loader + `<frame-loop></frame-loop>`).ready().run(`
		const changes = record(el, "statechange"), first = pixels(el.canvas).join();
		equal([el.state, clock.pending], ["stopped", 0], "without autoplay");

		el.start(); el.start();
		equal([el.state, clock.pending], ["running", 1], "after two starts");
		await clock.frame(60_000);
		equal([el.stats.ticks, el.stats.frames, el.stats.elapsedMs], [0, 1, 0], "after the first frame");
		await clock.run(60, 1);

		const picture = pixels(el.canvas).join();
		ok(picture !== first, "the picture never moved");
		el.pause(); el.pause();
		equal([el.state, clock.pending], ["paused", 0], "after a pause");
		await clock.run(60, 1);
		ok(pixels(el.canvas).join() === picture, "the paused picture moved");
		el.start();
		await clock.frame(80);
		equal(el.stats.ticks, 60, "ticks after resuming");
		near(el.stats.elapsedMs, 1000, 0.01, "elapsed");

		el.stop(); el.stop(); el.pause();
		equal([el.state, clock.pending, el.values.x], ["stopped", 0, 0], "after a stop");
		ok(Object.values({ ...el.stats, ...el.stats.frameMs, frameMs: 0, displayHz: 0 }).every((n) => n === 0), "stats were not reset");
		near(el.stats.displayHz, 60, 1, "the display's rate, which outlives a stop");
		ok(pixels(el.canvas).join() === first, "the first picture is not back");
		equal(changes.map((c) => c.previous + ">" + c.state),
			["stopped>running", "running>paused", "paused>running", "running>stopped"], "events");
	`)
}

func TestAHundredRestartsLeaveOneChain(t *testing.T) {
	clocked(t).show(rectangle).ready().run(`
		for (let i = 0; i < 100; i++) {
			el[i % 2 ? "pause" : "stop"]();
			equal(clock.pending, 0, "requests while not running");
			el.start();
			if (i % 3) await clock.frame(7);
			equal(clock.pending, 1, "requests while running");
		}
		el.stop(); el.start();
		await clock.frame(0);
		await clock.run(60, 2);
		equal([el.stats.ticks, el.stats.frames], [120, 121], "ticks and frames");
	`)
}

func TestCommandsFromInsideAFrame(t *testing.T) {
	clocked(t).show(loader + `<frame-loop src="/dist/probe/main.wasm" scene="hooks"></frame-loop>`).ready().run(`
		for (const [hook, commands, state, ticks] of [
			["update", ["stop"], "stopped", 0], ["update", ["pause"], "paused", 1], ["update", ["stop", "start"], "running", 0],
			["draw", ["stop"], "stopped", 0], ["draw", ["pause"], "paused", 6], ["draw", ["pause", "start"], "running", 6],
		]) {
			window.hook = undefined;
			el.stop(); el.start();
			await clock.frame(0);
			let updates = 0, done = false;
			window.hook = (name) => {
				if (name === "update") updates++;
				if (name !== hook || done) return;
				done = true;
				for (const command of commands) el[command]();
			};
			await clock.frame(100);
			const what = commands + " in " + hook;
			equal([el.state, el.stats.ticks, clock.pending], [state, ticks, +(state === "running")], what);
			equal(updates, hook === "update" ? 1 : 6, "updates with " + what);
			equal(el.stats.droppedMs, 0, "dropped with " + what);
		}

		window.hook = undefined;
		el.stop();
		const changes = record(el, "statechange");
		el.addEventListener("statechange", () => { el.pause(); equal(el.state, "paused", "in the listener"); }, { once: true });
		el.start();
		equal([changes.map((c) => c.state), clock.pending], [["running", "paused"], 0], "a pause in a listener");
	`)
}

func TestARealHideAndShow(t *testing.T) {
	p := newPage(t)
	p.must(p.AddScript(countRequests))
	p.show(loader + `<frame-loop autoplay height="50"></frame-loop>
		<frame-loop autoplay height="50" when-hidden="pause"></frame-loop>
		<frame-loop autoplay height="50"></frame-loop>`).ready().run(`
		window.loops = [...document.querySelectorAll("frame-loop")];
		await until(() => el.stats.ticks > 5);
		equal(pending(), 1, "requests while running");
		loops[2].pause();
		window.changes = loops.map((loop) => record(loop, "statechange"));
	`).hide(true).run(`
		equal(loops.map((loop) => loop.state + " " + loop.reason), ["suspended hidden", "paused hidden", "paused page"], "hidden");
		equal(pending(), 0, "requests while hidden");
		window.before = el.stats;
		const hiddenAt = performance.now();
		await until(() => performance.now() - hiddenAt > 300); // more than the clamp would hide
		equal(el.stats, before, "stats while hidden");
		window.firstFrame = new Promise((resolve) =>
			el.addEventListener("statechange", () => queueMicrotask(() => realFrame(() => resolve(el.stats)))));
	`).hide(false).run(`
		const after = await firstFrame;
		equal([after.frames, after.elapsedMs], [before.frames + 1, before.elapsedMs], "the first frame back");
		await until(() => el.stats.ticks > before.ticks);
		equal(changes.map((list) => list.map((c) => c.state)), [["suspended", "running"], ["paused"], []], "events");
		equal(pending(), 1, "requests when shown");
	`)
}

func TestAPageThatLoadsHiddenWaits(t *testing.T) {
	clocked(t).show(loader).hide(true).run(`
		const loop = add({ autoplay: "", "when-hidden": "pause" });
		await loop.ready;
		equal([loop.state, clock.pending], ["suspended", 0], "loaded hidden");
	`).hide(false).run(`
		await until(() => el.state === "running");
		await clock.frame(9000);
		await clock.run(60, 1);
		equal(el.stats.ticks, 60, "ticks");
	`)
}

func TestAFrameThatArrivesWhileHiddenRunsNoTick(t *testing.T) {
	clocked(t).show(rectangle).ready().run(`
		await clock.run(60, 1);
		const { ticks } = el.stats;
		ok(ticks > 0, "it never ticked");
		Object.defineProperty(document, "hidden", { value: true });
		await clock.frame(50);
		equal([el.stats.ticks, el.state, clock.pending], [ticks, "suspended", 0], "after the frame");
	`)
}

func TestBackForwardCacheMakesNoJump(t *testing.T) {
	p := clocked(t).show(rectangle).ready().run(`
		await clock.frame(0);
		await clock.run(60, 1);
		window.changes = record(el, "statechange");`)
	p.visit(server.URL + "/icon.svg").run(`setTimeout(() => history.back()); clock.frame(0)`).across(`window.changes`).run(`
		await until(() => el.state === "running");
		equal(changes.map((c) => c.state), ["suspended", "running"], "events");
		await clock.frame(30_000);
		await clock.run(60, 1);
		equal([el.stats.ticks, clock.pending], [120, 1], "ticks and requests");`)
}

func TestStockGlueRunsTheFirstScene(t *testing.T) {
	const glue = `<script src="/dist/wasm_exec.js"></script><script>
		const go = new Go();
		WebAssembly.instantiateStreaming(fetch("/dist/main.wasm"), go.importObject).then(({ instance }) => go.run(instance));
	</script>`
	for name, canvas := range map[string]string{"its own canvas": "", "the page's": `<canvas id="canvas" width="750" height="400"></canvas>`} {
		t.Run(name, func(t *testing.T) {
			clocked(t).show(canvas + glue).run(`
				await until(() => clock.pending === 1);
				await clock.frame(0);
				await clock.run(144, 2);
				equal(document.querySelectorAll("canvas").length, 1, "canvases");
				equal([$("#canvas").width, $("#canvas").height], [750, 400], "size");
				near(rectangleLeft($("#canvas")), 400, 200 / 60, "the left edge");
				equal(window.Frameloop, undefined, "the loader");`)
		})
	}
}

func TestStatsSplitAFramesTime(t *testing.T) {
	newPage(t).show(loader).run(`
		// The clock moves only in the scene's methods.
		let nowMs = 0;
		performance.now = () => nowMs;
		window.hook = (name) => void (nowMs += { update: 2, draw: 3 }[name] ?? 0);
		const loop = add({ src: %q, scene: "hooks", autoplay: "", timestep: "variable" });
		await until(() => loop.stats.drawMs > 0);
		const { updateMs, drawMs, paintMs } = loop.stats;
		near(updateMs, 2, 0.7, "updateMs");
		near(drawMs, 3, 0.7, "drawMs");
		equal(paintMs, 0, "paintMs");`, probe)
}
