package e2e

import "testing"

// The tests in this file are of pictures that a 2D context gets wrong by itself.

func TestEngines_PixelatedImagesNeitherBleedNorLeaveSeams(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		parallelInChrome(t)
		newPage(t).sketching().run(`
			const green = [0, 255, 0, 255], inside = { index: 0, region: [2, 2, 8, 8], pixelated: true };
			const framed = sketch.picture(12, 12, (x, y) => Math.min(x, y) < 2 || Math.max(x, y) >= 10 ? [255, 0, 0, 255] : green);
			const images = [sketch.file(framed), sketch.file(sketch.picture(8, 8, () => green)), framed];
			const looks = [inside, { index: 1, pixelated: true }, { ...inside, index: 2 }, { ...inside, tint: 0xffff00ff }];
			for (const renderer of ["2d", "gpu"]) {
				const loop = await sketch.open(renderer, 48, 48, images);
				for (const [scale, shift] of [[1, 0.5], [1, 0.3], [2.37, 0.71], [0.45, 0.2], [3, 0.499]]) {
					const view = prelude.show({ renderer, scale, shift }), channel = (bytes, n) => bytes.filter((_, i) => i % 4 === n);
					const alone = [0, 0.4, Math.PI / 2, 0].map((radians, i) => ["Sprite", inside, 12 + 24 * (i & 1) + shift, 12 + 12 * (i & 2) + shift, i < 3 ? scale : 0.1, scale, radians]);
					loop.draw(alone);
					const bytes = loop.read();
					equal([0, 1].map((n) => Math.max(...channel(bytes, n))), [0, 255], "the most red and green in " + view);

					// Mirrored, and turned by quarters, as a map's tiles often are.
					const tile = (i) => ["Sprite", looks[i % 4], 8 * (i % 15), 8 * Math.floor(i / 15), i % 3 ? 1 : -1, 1, (i % 5) * Math.PI / 2];
					loop.draw([["Translate", -shift, -shift], ["Scale", scale, scale], ...Array.from({ length: 225 }, (_, i) => tile(i))]);
					equal(sketch.difference(loop.read(), sketch.picture(48, 48, () => green).data), 0, "the seams in " + view);
				}
			}`)
	})
}

func TestEngines_FarAndVastShapesAreDrawnExactly(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		parallelInChrome(t)
		newPage(t).sketching().run(`
			const red = 0xff0000ff, blue = 0x0000ffc0, turn = [["Translate", 48, 48], ["Rotate", 0.5], ["Scale", 1.25, 1.25]];
			const world = (o) => [
				["Translate", -o, -o],
				["FillRect", o + 3, o + 5, 9, 7, red], ["StrokeRect", o + 17, o + 3, 9, 9, 2, blue], ["FillCircle", o + 35, o + 9, 5, red],
				["StrokeCircle", o + 11, o + 27, 7, 2, red], ["Line", o + 21, o + 19, o + 37, o + 29, 3, blue], ["Image", { index: 0 }, o + 1, o + 1, 3, 3],
				["FillPath", ...[-21, 3, -3, 9, -15, 21].map((n) => o + n), red], ["StrokePath", ...[43, 3, 61, 9, 49, 21].map((n) => o + n), 2, red],
				["Save"], ["ClipRect", o + 3, o + 37, 21, 9], ["Translate", o, o], ["FillRect", 0, 0, 15, 90, blue], ["Restore"],
				["Text", "far", o + 27, o + 33, red], ["StrokeText", "far", o - 21, o - 19, 1, blue],
				["ClipPath", ...[-9, -30, 70, 9, 9, 70].map((n) => o + n)], ["FillGradient", ...[3, -21, 39, -11, 11, 3].map((n) => o + n), blue],
			];
			const clipped = (...box) => [["ClipRect", ...box], ["FillRect", -200, -200, 400, 400, red]];
			const pairs = {
				"a far camera": [world(1e8), world(0)],
				"one that is turned": [[...turn, ...world(-1e8)], [...turn, ...world(0)]],
				"a line wider than its circle": [[["StrokeCircle", 48, 48, 5, 24, blue]], [["FillCircle", 48, 48, 17, blue]]],
			};
			for (const [how, first] of Object.entries({ upright: [], turned: turn, snapped: [["Snap", true]] })) {
				for (const [what, steps] of Object.entries({
					"clip that ends in sight": (n) => clipped(-n, -n, n + 21, n + 13),
					"clip that begins in sight": (n) => clipped(21, 13, n, n),
					rectangle: (n) => [["FillRect", -n, -n, n + 21, n + 13, red]],
					outline: (n) => [["StrokeRect", -n, -n, n + 21, n + 13, 4, red]],
				})) pairs["a vast " + how + " " + what] = [[...first, ...steps(1e12)], [...first, ...steps(200)]];
			}
			for (const renderer of ["2d", "gpu"]) {
				const loop = await sketch.open(renderer, 96, 96, [sketch.picture(1, 1, () => [0, 255, 0, 255])]);
				for (const o of [1, 2, 3, 4]) loop.draw(world(1e8 + o)); // so that its texts and paths recur in both of a pair
				for (const [name, pair] of Object.entries(pairs)) {
					const [got, want] = pair.map((steps) => (loop.draw(steps), loop.read()));
					ok(want.some(Boolean) && want.includes(0), "there is no edge to compare in " + name);
					// Smoothing a slanted edge counts samples, so the least change may add one or two.
					near(sketch.difference(got, want), 0, name.includes("turned") ? 70 : 2, renderer + ", the difference for " + name);
				}
			}`)
	})
}

func TestEngines_ATextsFirstLetterGivesItsDirection(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		parallelInChrome(t)
		newPage(t).sketching().run(`
			function reference(text, direction) {
				const canvas = document.body.appendChild(Object.assign(document.createElement("canvas"), { width: 128, height: 24 }));
				Object.assign(canvas.getContext("2d"), { direction, font: "16px sans-serif", textAlign: "left", textBaseline: "top" }).fillText(text, 2, 2);
				return sketch.read(canvas);
			}
			const distance = (a, b) => a.reduce((sum, byte, i) => sum + Math.abs(byte - b[i]), 0);
			for (const renderer of ["2d", "gpu"]) {
				const loop = await sketch.open(renderer, 128, 24);
				for (document.dir of ["ltr", "rtl"]) {
					for (const [text, right, wrong] of [["שלום עולם!", "rtl", "ltr"], ["3 مرحبا Bob. ", "rtl", "ltr"], ["Hi שלום!", "ltr", "rtl"], ["12 + 3!", "ltr", "rtl"]]) {
						for (let frame = 0; frame < 4; frame++) loop.draw([["FillRect", frame, 0, 1, 1, 0], ["Text", text, 2, 2, 255]]); // also once it is cached
						const [near, far] = [right, wrong].map((direction) => distance(loop.read(), reference(text, direction)));
						ok(near < far / 4, prelude.show({ renderer, page: document.dir, text, near, far }));
					}
				}
			}`)
	})
}
