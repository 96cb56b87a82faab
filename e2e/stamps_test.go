package e2e

import "testing"

// The tests in this file are of texts and paths in a batch, which the GPU draws from stamps, and of layers that the GPU paints.

// bothWays opens a loop with each renderer.
const bothWays = `
	const [plain, gpu] = await Promise.all(["2d", "gpu"].map((renderer) => sketch.open(renderer, 256, 96)));
	const style = (size, align = 0, baseline = 0, family = "sans-serif") => ({ family, size, align, baseline });
	let frame = 0;
	/** Draws steps until they recur. Returns the GPU's shapes, and the share of the ink that differs. */
	function compare(steps, frames = 4) {
		const next = () => [["Clear", 0x808080ff], ["FillRect", 255, 95, 1, 1, 256 * (frame++ & 1) + 0x808080ff], ...steps];
		for (let i = 1; i < frames; i++) gpu.draw(next());
		const last = next(), shapes = gpu.draw(last) - 1;
		plain.draw(last);
		const [got, want] = [gpu.read(), plain.read()];
		let [ink, wrong] = [0, 0];
		want.forEach((byte, i) => { ink += (i & 3) < 3 ? Math.abs(byte - 128) : 0; wrong += Math.abs(byte - got[i]); });
		ok(ink > 1000, "nothing was drawn for " + prelude.show(steps));
		return [shapes, wrong / ink];
	}
	function isAlike(steps, shapes, within, frames) {
		const [got, wrong] = compare(steps, frames);
		equal(got, shapes, "the GPU's shapes for " + prelude.show(steps));
		near(wrong, 0, within, "the wrong share of " + prelude.show(steps));
	}`

func TestEngines_TextsInABatchLookAsTheBrowserDrawsThem(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		parallelInChrome(t)
		within := 0.15 // a glyph may be a quarter of a pixel off
		if otherEngineOf(t) != nil {
			within = 0.35
		}
		newPage(t).quiet(readBack).sketching().run(bothWays+`
			const within = %g;
			const texts = ["Level 1170 AVA", "office ffl 11", "e\u0301a\u0308\u0323 42", "1\ufe0f\u20e3 \u2764\ufe0f 9", "\ud83d\ude00 hi 5", "مرحبا 12", "שלום 3!", "-4,5e7"];
			texts.forEach((text, i) => {
				const [x, y, color] = [128 + i / 7, 40 + i / 3, [0xff, 0xffe000ff, 0x0000ffc0][i %% 3]], look = style(22, i %% 3, i %% 4, i %% 2 ? "serif" : "sans-serif");
				isAlike([["Text", text, x, y, look, color]], 1, within);
				isAlike([["StrokeText", text, x, y, 3, look, 0xff], ["Text", text, x, y, look, 0xffffffff]], 2, 1.5 * within);
			});
			// The outlines of these letters overlap, which shows if they are not opaque.
			const outline = (color) => ["StrokeText", "little mill 11", 20, 50, 8, style(30), color];
			isAlike([outline(0xffffff60)], 1, 0.03);
			isAlike([["Fade", 0.4], outline(0xff)], 1, 0.03);
			isAlike([["Blend", 1], outline(0x303030ff)], 1, 0.03);
			isAlike([["StrokeText", "illicit", 20, 50, 16, style(16), 0xffffff40]], 1, 0.03); // up to four at once
			const label = ["Text", "Sharp 120", 10, 10, style(18), 0xff];
			isAlike([["Scale", 1.7, 1.7], ["Fade", 0.6], label], 1, within, 12);
			isAlike([["Rotate", 0.2], ["Scale", 2.3, 2.1], label], 1, 0.3);
			isAlike([["Translate", 200, 0], ["Scale", -2, 2], label], 1, 0.35);`, within)
	})
}

func TestExtended_ALabelledCrowdIsOneBatchAndItsStampsStayBounded(t *testing.T) {
	t.Parallel()
	newPage(t).quiet(readBack).sketching().run(`
		graphics.kind = "hardware";
		performance.now = () => 0;
		const loop = await sketch.open("auto", 64, 64, [sketch.picture(2, 2, () => [255, 0, 0, 255])]);
		let frame = 0;
		const unit = (i) => {
			const [x, y, turn] = [i % 50 + frame / 7 % 1, i % 40, frame + i], number = "hp " + (1000 + 37 * (frame + i) % 9000);
			const corner = (k) => ["LineTo", x + 6 * Math.cos(turn + 2 * k), y + 6 * Math.sin(turn + 2 * k)];
			return [
				["Image", { index: 0 }, x, y, 4, 4], ["StrokeText", number, x, y, 2, 0xff], ["Text", number, x, y, 0xffffffff],
				["Blend", 1], ["Fill", [["RoundRect", x, y, 1 + turn % 17, 4, 2]], 256 * i + 255], ["Blend", 0], ["Fill", [0, 1, 2].map(corner), 256 * turn + 255],
			];
		};
		const play = (...first) => graphics.count(() => (frame++, loop.draw([["Clear", 255], ...first, ...Array.from({ length: 110 }, (_, i) => unit(i)).flat()])));
		for (let i = 0; i < 14; i++) play();
		const steady = { drawCalls: 1, handOvers: 1, images: 0, uploads: 0, copies: 0 };
		equal([play(), loop.element.stats.gpuShapes], [steady, 550], "a frame in which every number, length and angle is new");

		const once = (i) => [["Text", "word" + String.fromCharCode(97 + frame % 26, 97 + i % 26, 97 + i / 26), 0, 0, 0xffffffff], ["FillPath", 0, 0, 9, 0, frame / 9, 9 + i / 9, 255]];
		const mixed = play(...once(0));
		equal([mixed.handOvers, mixed.uploads, loop.element.stats.gpuShapes], [1, 2, 552], "a new text and a new path before the crowd");
		equal(play(...Array.from({ length: 60 }, (_, i) => once(i)).flat(), ["FillGradient", 0, 0, 1, 0, 0, 1, 255]).uploads, 0, "stamps for shapes that never recur");

		const uploads = Array.from({ length: 30 }, (_, i) => play(["Scale", 1.01 + i / 30, 1.01 + i / 30]).uploads);
		ok(uploads.filter(Boolean).length < 12, "a zoom made stamps in most frames: " + uploads);
		loop.element.remove();
		await until(() => graphics.textures.size === 0);`)
}

func TestExtended_StampsThatDoNotFitAreLeftTo2D(t *testing.T) {
	newPage(t).quiet(readBack).sketching().run(bothWays + `
		graphics.maxTextureSize = 256; // eight pages then hold about 70 of these
		const star = (n) => ["Fill", [[0, 0], [36, 0], [36, 36], [n / 9, 30]].map(([x, y]) => ["LineTo", x + 29 * n % 220, y + 7 * n % 60]), 65536 * n + 255];
		const stars = (from, count) => Array.from({ length: count }, (_, i) => star(from + i));
		let most = 0;
		for (let from = 0; from < 200; from += 10) {
			isAlike(stars(from, 10), 10, 0.05, 5);
			await Promise.resolve();
			most = Math.max(most, graphics.textures.size);
		}
		equal(most, 8, "the most textures");
		isAlike(stars(0, 200), 0, 0.01, 12);`)
}

func TestEngines_TheGPUPaintsALayerInItsTexture(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		parallelInChrome(t)
		newPage(t).quiet(readBack, "CONTEXT_LOST_WEBGL").sketching().run(`
			graphics.kind = "hardware";
			performance.now = () => 0;
			const lights = { width: 32, height: 32, steps: [] };
			const [plain, auto] = await Promise.all(["2d", "auto"].map((renderer) => sketch.open(renderer, 32, 32, [lights])));
			let frame = 0;
			const whole = ["Image", { index: 0 }, 0, 0, 32, 32], world = ["Crowd", 1024, 0xffc080ff];
			function play(repaint, ...steps) {
				lights.steps = [["Clear", 0x202020ff], ["ClipRect", 0, 2, 30, 30], ["Blend", 1], ["Crowd", 600 + (frame += repaint), 0x8040c0ff]];
				steps = [...(repaint ? [["Repaint", 0]] : []), ["Clear", 255], ...steps];
				plain.draw(steps);
				const { handOvers, uploads } = graphics.count(() => auto.draw(steps));
				near(sketch.difference(auto.read(), plain.read()), 0, 3, "the difference in frame " + frame);
				return { shapes: auto.element.stats.gpuShapes - repaint * frame, handOvers, uploads };
			}
			const lit = () => play(1, world, ["Blend", 2], whole), steady = { shapes: 1625, handOvers: 1, uploads: 0 };
			lit();
			equal([lit(), lit()], [steady, steady], "frames in which only the GPU draws the layer");
			equal(play(0, whole).shapes, 0, "the GPU's shapes once the 2D context draws it");
			equal(play(1, whole), { shapes: 600, handOvers: 1, uploads: 0 }, "a crowd in a layer that the 2D context draws");
			lit();
			equal(lit(), steady, "a frame on the GPU again");
			play(0, world, ["Image", { index: 0 }, 0, 0, 8, 8]); // from a halved copy

			lit();
			lit();
			const [gl] = graphics.contexts, control = gl.getExtension("WEBGL_lose_context");
			const heard = (type) => new Promise((resolve) => gl.canvas.addEventListener(type, () => setTimeout(resolve), { once: true }));
			const lost = heard("webglcontextlost"), restored = heard("webglcontextrestored");
			control.loseContext();
			await lost;
			control.restoreContext();
			await restored;
			equal(play(0, world, whole).shapes, 1025, "the GPU's shapes after its texture was lost");`)
	})
}

func TestTexturesAreInProportionToTheImagesThatAreKept(t *testing.T) {
	t.Parallel()
	newPage(t).quiet(readBack).sketching().run(`
		graphics.maxTextureSize = 64; // so that a level fills a shared texture
		const file = (red, green) => sketch.file(sketch.picture(16, 16, () => [red, green, 0, 255]));
		const kept = [], loop = await sketch.open("gpu", 16, 16);
		loop.draw([]);
		for (let level = 1; level <= 10; level++) {
			const images = [...Array.from({ length: 15 }, (_, i) => file(level, 1 + i)), ...kept];
			kept.unshift(file(level, 0));
			Object.assign(loop, { images: [...images, kept[0]], steps: [] });
			loop.element.stop();
			const steps = loop.images.map((_, index) => ["Image", { index, pixelated: true }, index % 16, index >> 4, 1, 1]);
			await until(() => loop.draw(steps) === steps.length && loop.read(0, 0, 1, 1)[0] === level && loop.read(images.length % 16, images.length >> 4, 1, 1)[0] === level);
		}
		equal([...loop.read(7, 1, 1, 1)], [1, 0, 0, 255], "the image that the first level kept");
		await Promise.resolve();
		ok(graphics.textures.size <= 4, "25 images, which fill two textures, have " + graphics.textures.size);`)
}

func TestExtended_AutoLeavesAGPUThatMakesFramesLate(t *testing.T) {
	t.Parallel()
	newPage(t).sketching().run(timedCrowds + `
		/** Returns how many of some frames the GPU had a part in. Waiting for the next frame is not the page's work. */
		const play = (frames, gpuGapMs, plainGapMs) => Array.from({ length: frames }, () => {
			const used = handOvers(crowd(600));
			nowMs += used ? gpuGapMs : plainGapMs;
			return used;
		}).filter(Boolean).length;
		play(10, 16, 16);
		equal(play(20, 16, 16), 20, "frames on a GPU that keeps up");
		play(30, 50, 13);
		equal(play(100, 50, 13), 0, "frames on a GPU that makes them late");
		for (let waited = 0; play(1, 33, 33) === 0; waited++) ok(waited < 300, "the GPU was never used again");
		equal(play(30, 33, 33), 21, "frames on the GPU under a cap, which nine frames in 2D do not help");`)
}

func TestTheGPUTakesFlatValuesFromTheFirstVertex(t *testing.T) {
	t.Parallel()
	newPage(t).sketching().run(`
		const { getExtension } = WebGL2RenderingContext.prototype, chosen = [];
		WebGL2RenderingContext.prototype.getExtension = function (name) {
			if (name !== "WEBGL_provoking_vertex") return getExtension.call(this, name);
			return { FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d, provokingVertexWEBGL: (mode) => chosen.push(mode) };
		};
		(await sketch.open("gpu", 32, 32)).draw([["Crowd", 9, 255]]);
		equal(chosen, [0x8e4d], "the conventions that were chosen");`)
}
