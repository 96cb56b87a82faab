package e2e

import (
	"testing"
)

// countCalls keeps window.used at the names of the 2D context's members that have been called or set.
const countCalls = `window.used = new Set();
	for (const [name, { value, set }] of Object.entries(Object.getOwnPropertyDescriptors(CanvasRenderingContext2D.prototype))) {
		const noted = (f) => function (...args) { used.add(name); return f.apply(this, args); };
		if (name !== "constructor" && (set ?? value)) {
			Object.defineProperty(CanvasRenderingContext2D.prototype, name, set ? { set: noted(set) } : { value: noted(value) });
		}
	}`

func TestEngines_BothRenderersDrawEveryOperationAlike(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		p := clocked(t)
		p.must(p.AddScript(countCalls))
		p.show(loader+`<canvas id="canvas"></canvas><frame-loop src="`+probe+`"></frame-loop><script src="/dist/wasm_exec.js"></script>`).ready().run(`
			equal([...used].sort().join(" "), "arc beginPath bezierCurveTo clearRect closePath createLinearGradient createRadialGradient direction drawImage fill fillRect fillStyle fillText " +
				"font globalAlpha globalCompositeOperation imageSmoothingEnabled lineJoin lineTo lineWidth measureText moveTo quadraticCurveTo resetTransform restore save " +
				"setTransform stroke strokeRect strokeStyle strokeText textAlign textBaseline", "what the gallery used");

			const go = new Go();
			go.run((await WebAssembly.instantiateStreaming(fetch(%q), go.importObject)).instance);
			await until(() => clock.pending === 1);
			const [batched, direct] = [pixels(el.canvas), pixels($("#canvas"))];
			equal([direct.length, batched.filter((byte, i) => byte !== direct[i]).length], [750 * 400 * 4, 0], "bytes, and those that differ");

			for (const [what, x, y, want] of [
				["the clear", 740, 390, [255, 255, 238, 128]], ["a rectangle", 50, 30, [255, 0, 0, 255]],
				["an outline", 110, 30, [0, 160, 0, 255]], ["inside it", 150, 30, [255, 255, 238, 128]],
				["a square pixel", 168, 220, [255, 0, 255, 255]], ["a region", 232, 220, [0, 255, 255, 255]],
				["the middle of a gradient", 110, 330, [0, 0, 255, 255]], ["a round corner", 12, 302, [255, 255, 238, 128]],
				["inside a radial one", 340, 330, [0, 0, 255, 255]], ["beyond it", 400, 330, [255, 0, 0, 255]],
				["a turned, faded rectangle", 490, 355, [85, 85, 79, 192]], ["after Restore", 610, 310, [0, 160, 0, 255]],
			]) pixels(el.canvas, x, y, 1, 1).forEach((byte, i) => near(byte, want[i], 2, what));

			const c = document.createElement("canvas").getContext("2d");
			c.font = "italic bold 30px serif";
			equal(el.values.width, c.measureText("Grüße").width, "the measured width");`, probe)
	})
}

func TestEngines_ImagesWorkFromDiskAndABadOneIsNotFatal(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		write(t, webDir, map[string]string{"gallery.html": `<script src="dist/probe/frameloop.js"></script><body>`})
		newPage(t).visit(fileURL(webDir, "gallery.html")).run(`
			const loop = add({ "data-broken": "yes" }), errors = record(loop, "error");
			await loop.ready;
			equal([...pixels(loop.canvas, 232, 220, 1, 1)], [0, 255, 255, 255], "the sprite in the first picture");
			equal([loop.state, errors.map((e) => [e.code, e.fatal])], ["stopped", [["bad-image", false]]], "the broken image");`)
	})
}

func TestEngines_APathWithANumberThatIsNotFiniteDrawsNothing(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		newPage(t).show(loader + `<frame-loop src="` + probe + `" scene="outlines" data-number="5"></frame-loop>`).ready().run(`
			const cells = [0, 40, 80].flatMap((y) => [0, 40, 80, 120].map((x) => [x, y]));
			const inked = () => cells.filter(([x, y]) => pixels(el.canvas, x, y, 40, 40).some(Boolean));
			equal(inked(), cells, "the cells with ink, for a finite number");
			for (const number of ["NaN", "Inf"]) {
				el.dataset.number = number;
				equal(inked(), [], "the cells with ink, for " + number);
			}`)
	})
}

func TestDrawingSurvivesTheMemoryGrowing(t *testing.T) {
	p := clocked(t)
	p.must(p.AddScript(`{
		const instantiate = WebAssembly.instantiate;
		WebAssembly.instantiate = async (...args) => (window.instance = await instantiate(...args));
	}`))
	p.show(loader + `<frame-loop scene="boxes" data-count="1"></frame-loop>`).ready().run(`
		const first = pixels(el.canvas).join(), { buffer } = instance.exports.mem;
		el.dataset.count = 100_000;
		equal([...pixels(el.canvas, 375, 200, 1, 1)].slice(0, 3).map((byte) => byte >> 4), [2, 6, 14], "a pixel under many boxes");
		ok(instance.exports.mem.buffer !== buffer, "the memory stayed at " + buffer.byteLength);
		el.dataset.count = 1;
		ok(pixels(el.canvas).join() === first, "one box is not as it was");`)
}

func TestTheBoxesPageSetsTheCountTheShapeAndTheRenderer(t *testing.T) {
	clocked(t).visit(server.URL).run(`ok($('a[href="boxes.html"]'), "no link")`).visit(server.URL + "/boxes.html").ready().run(`
		equal([el.values.count, el.overlay], [10000, true], "at first");
		const choose = (name, value) => Object.assign($("[data-sets=" + name + "]"), { value }).dispatchEvent(new Event("input", { bubbles: true }));
		const shown = () => $("[data-figure=gpuShapes]").textContent;
		choose("data-count", "100");
		equal([el.values.count, el.state, shown()], [100, "running", "0"], "after choosing a count");
		choose("scene", "sprites");
		await el.ready;
		await clock.run(60, 0.1);
		el.pause();
		choose("renderer", "gpu");
		equal([el.values.count, shown()], [100, "100"], "sprites on the GPU, under the overlay");`)
}
