package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/frameloop/frameloop/internal/dev/engine"
)

// wholeWindow is a page that gives the probe's scene of that name all of its window.
func wholeWindow(attributes string) string {
	return loader + `<meta name="viewport" content="width=device-width, viewport-fit=cover"><style>html, body { height: 100%; margin: 0 }</style>
		<frame-loop src="` + probe + `" scene="window" autoplay autofocus style="width: 100%; height: 100%" ` + attributes + `></frame-loop>`
}

// screenTools has stripes(), which returns the distinct runs of equal pixels across the canvas's middle, but for the last.
const screenTools = `
	window.stripes = () => {
		const row = new Uint32Array(pixels(el.canvas, 0, el.canvas.height >> 1, el.canvas.width, 1).buffer), runs = new Set();
		const names = { 0: "clear", 0xffffffff: "white", 0xff000000: "black" };
		for (let from = 0, x = 1; x < row.length; x++) {
			if (row[x] !== row[from]) [from] = [x, runs.add((names[row[from]] ?? "grey") + " " + (x - from))];
		}
		return [...runs].sort();
	};
	window.value = async (name, want) => until(async () => (await clock.frame(17), el.values[name] === want), () => name + " is " + el.values[name]);
	await clock.run(60, 0.1);`

func TestEngines_AnExpandedSceneFillsItsElement(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		p := clocked(t).show(wholeWindow(`data-fit="expand" record`)).ready().run(screenTools + `
			const { firstWidth, firstHeight, width, height } = el.values;
			equal([firstWidth, firstHeight, width, height, el.canvas.offsetWidth, el.canvas.offsetHeight], [320, 200, 320, 200, 1280, 800], "the sizes");
			el.pause();`)
		p.resize(640, 720, 1).run(`
			await until(() => el.canvas.width === 640 && el.canvas.height === 720);
			equal([stripes(), pixels(el.canvas, 0, 719, 1, 1)[3]], [["black 2", "white 2"], 255], "the paused picture");
			el.start();`).clickAt(100, 700).run(`
			await value("PointerPrimary", 1);
			const { firstHeight, height, x, y } = el.values;
			equal([firstHeight, height, x, y], [200, 360, 50, 350], "after a resize");
			[window.text, window.recorded] = [el.recording(), el.values];`)
		p.resize(1280, 720, 1).run(`
			await until(() => el.canvas.width === 1280);
			const errors = record(el, "error");
			el.replay(text);
			await until(async () => (await clock.frame(17), el.state === "paused"));
			equal([el.values, errors, stripes()], [recorded, [], ["black 2", "clear 320", "white 2"]], "the replay, in a wider window");
			el.start();
			await value("height", 180);

			el.style = "width: 640px";
			await until(() => el.canvas.offsetHeight === 360);
			await clock.run(60, 0.1);
			equal([el.offsetHeight, el.values.width, el.values.height], [360, 320, 180], "with only a width");`)
	})
}

func TestEngines_AnIntegerScaleHasEvenPixels(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		p := clocked(t).resize(1366, 768, 1).show(wholeWindow(`data-fit="whole"`)).ready().run(screenTools + `
			equal(stripes(), ["black 4", "clear 43", "white 4"], "alone");
			equal([23, 24, 743, 744].map((y) => pixels(el.canvas, 99, y, 1, 1)[3]), [0, 255, 255, 0], "the top and the bottom");`)
		p.clickAt(47, 32).run(`
			await value("PointerPrimary", 1);
			equal([el.values.x, el.values.y], [1, 2], "the pointer");
			el.dataset.fit = "expand whole";
			await value("width", 341.5);
			equal([stripes(), el.values.height], [["black 4", "white 4"], 192], "expanded");`)
		p.resize(800, 600, 1.5).run(`await value("width", 400); equal(stripes(), ["black 3", "white 3"], "at a pixel ratio of 1.5")`)
	})
}

func TestAMountedCanvasExpandsToItsOwnBox(t *testing.T) {
	clocked(t).show(loader+`<canvas style="width: 400px; height: 400px"></canvas><canvas></canvas>`).run(`
		const loops = [...document.querySelectorAll("canvas")].map((c) => Frameloop.mount(c, { src: %q, scene: "window", params: { fit: "expand" }, autoplay: true }));
		for (const loop of loops) await loop.ready;
		await clock.run(60, 0.5);
		equal(loops.map(({ values, canvas }) => [values.firstHeight, values.height, canvas.offsetHeight]), [[320, 320, 400], [180, 180, 180]], "the heights");`, probe)
}

func TestTheSafeAreaIsThePartOfTheElementThatIsNotCovered(t *testing.T) {
	p := clocked(t).do(chromedp.EmulateViewport(640, 360, chromedp.EmulateTouch, chromedp.EmulateMobile))
	call(p, emulation.SetSafeAreaInsetsOverride, emulation.SetSafeAreaInsetsOverrideParams{
		Insets: &emulation.SafeAreaInsets{Left: new(int64(40)), Right: new(int64(40)), Bottom: new(int64(20))},
	})
	p.show(wholeWindow(`data-fit="expand"`)).ready().run(screenTools + `
		const safe = () => ["safeX", "safeY", "safeWidth", "safeHeight"].map((name) => el.values[name]);
		equal([safe(), el.values.device], [[20, 0, 280, 170], 1], "the safe area, and the first device");
		el.style = "margin-left: 30px; width: 320px; height: 180px";
		await value("safeX", 10);
		equal(safe(), [10, 0, 310, 180], "that of a smaller element");`)
	first, second := &input.TouchPoint{X: 60, Y: 90, ID: new(1.0)}, &input.TouchPoint{X: 300, Y: 90, ID: new(2.0)}
	p.touch(input.DispatchTouchEventTypeTouchStart, first, second).touch(input.DispatchTouchEventTypeTouchEnd, second).run(`await value("lifts", 1)`)
	p.touch(input.DispatchTouchEventTypeTouchCancel).tap("Space").run(`
		await value("Space", 1);
		equal([el.values.lifts, el.values.device], [1, 0], "after a cancelled touch and a key");`)
}

func TestFullScreenTheLockAndTheCursor(t *testing.T) {
	p := clocked(t).show(wholeWindow(`data-fit="expand"`)).ready().run(screenTools).clickAt(100, 100)
	p.tap("KeyF").run(`await value("full", 1); await document.exitFullscreen(); await value("full", 0)`)
	p.tap("KeyF").run(`await value("full", 1)`).tap("KeyF").run(`await value("full", 0); equal(document.fullscreenElement, null, "after the toggle")`)
	p.tap("KeyL").run(`
		await value("locked", 1);
		const { movedX, x } = el.values;
		el.canvas.dispatchEvent(new PointerEvent("pointermove", { pointerType: "mouse", movementX: 40, clientX: 100, clientY: 100, bubbles: true }));
		await value("movedX", movedX + 10);
		document.exitPointerLock();
		await value("locked", 0);`)
	p.tap("KeyL").run(`
		el.send("cursor", "crosshair");
		await value("locked", 1);
		equal(getComputedStyle(el.canvas).cursor, "crosshair", "the cursor");
		el.stop();
		await until(() => !document.pointerLockElement);
		equal(getComputedStyle(el.canvas).cursor, "auto", "the cursor after a stop");`)
}

func TestEngines_ASceneGetsTheKeysAndButtonsThatItAsksAbout(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		p := clocked(t).show(wholeWindow(``)+`<div style="height: 4000px"></div>`).ready().run(screenTools+logKeys+`
			window.told = record(el, "message");
			addEventListener("mousedown", (e) => e.button === 1 && !e.defaultPrevented && kept.push("middle"));`).clickAt(100, 100)
		p.hold("ControlLeft").tap("ArrowLeft").tap("KeyB").release("ControlLeft").clickWith(engine.Middle, 100, 100).run(`
			await value("PointerMiddle", 1);
			equal([el.values.ArrowLeft, kept.splice(0)], [1, ["KeyB"]], "with Ctrl");
			el.send("any key", "on");
			await clock.run(60, 0.1);`)
		p.tap("End").run(`
			await until(async () => (await clock.frame(17), told.length > 0));
			el.send("any key", "off");
			await clock.run(60, 0.1);
			el.canvas.dispatchEvent(new KeyboardEvent("keydown", { code: "Semicolon", key: "m", bubbles: true }));
			await clock.run(60, 0.1);
			kept.length = 0;
			el.send("label");
			await clock.run(60, 0.1);`)
		p.tap("Home").run(`equal([told.map(({ data }) => data), kept], [["End", "M"], ["Home"]], "what it was told, and what the page kept")`)
	})
}

func TestEngines_ALoopThatRunsHiddenSavesAsThePageGoes(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		address := serve(t, routes{"/{$}": html(wholeWindow(`when-hidden="run"`)), "/next": html("Next")})
		newPage(t).visit(address).ready().run(`await until(() => el.state === "running"); localStorage.clear()`).
			visit(address + "next").run(`await until(() => localStorage.getItem("frameloop/1/window/paused") === "yes")`)
	})
}

func TestUnderReducedMotionAPressStartsTheElementAndReachesTheScene(t *testing.T) {
	const waits = `equal([el.state, el.reason], ["stopped", "reduced-motion"], "before a press");`
	p := clocked(t).prefer("prefers-reduced-motion", "reduce")
	p.show(wholeWindow(``)).ready().run(screenTools).tap("KeyA").mouse(engine.Down, 100, 100).run(waits).
		mouse(engine.Up, 100, 100).run(`await value("PointerPrimary", 1)`)
	p.show(wholeWindow(``)).ready().run(screenTools + waits).tap("Space").run(`await value("Space", 1); el.stop()`).
		tap("Space").run(`equal(el.state, "stopped", "after the page has stopped it")`)
}
