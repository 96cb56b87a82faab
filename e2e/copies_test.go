package e2e

import "testing"

// The tests in this file are of the copies that the 2D renderer makes of images.

func TestEngines_TintsByChannelsLookLikeTintedCopies(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		parallelInChrome(t)
		newPage(t).sketching().run(`
			const file = sketch.file(sketch.picture(16, 16, (x, y) => [17 * x, 17 * y, 255 - 8 * (x + y), Math.min(255, 40 * x)]));
			const [fresh, spent] = await Promise.all([0, 1].map(() => sketch.open("2d", 64, 32, [file])));
			const everChanging = (from) => Array.from({ length: 300 }, (_, i) => ["Image", { index: 0, tint: 256 * (from + i) + 255 }, 0, 0, 16, 16]);
			spent.draw(everChanging(0));

			const tints = [0xff8040ff, 0x10e070ff, 0x3050c080, 0x808080ff, 0x00fe01c0, 0x010101ff];
			const backgrounds = {
				opaque: [["Clear", 0x6080a0ff]],
				clear: [],
				half: [["Clear", 0x6080a080]],
				erased: [["Clear", 0x6080a0ff], ["Blend", 4], ["FillRect", 0, 0, 64, 20, 0xc0]],
				"erased after a Clear": [["Blend", 4], ["FillRect", 0, 0, 1, 1, 255], ["Clear", 0x6080a0ff], ["FillRect", 0, 0, 64, 20, 0xc0]],
			};
			for (const [name, background] of Object.entries(backgrounds)) {
				for (const [blend, opacity] of [[0, 1], [0, 0.6], [1, 1]]) {
					const looks = [...tints.map((tint) => ({ tint })), { silhouette: tints[0] }, { tint: tints[1], region: [2, 3, 9, 9] }];
					const steps = [...background, ["Blend", blend], ["Fade", opacity],
						...looks.map((look, i) => ["Image", { index: 0, ...look }, 16 * (i % 4), 16 * (i >> 2), 16, 16])];
					equal(graphics.count(() => fresh.draw(steps)).images, looks.length, "draws of copies");
					ok(graphics.count(() => spent.draw(steps)).images > 2 * looks.length, "the tints were not drawn by channels");
					near(sketch.difference(spent.read(), fresh.read()), 0, 5, "the difference for " + [name, blend, opacity]);
				}
			}`)
	})
}

func TestCopiesSettleOrStayBounded(t *testing.T) {
	t.Parallel()
	newPage(t).sketching().run(`
		const file = sketch.file(sketch.picture(512, 512, (x, y) => [x >> 1, y >> 1, 0, 255]));
		const livePixels = () => [...graphics.bitmaps].reduce((sum, { width, height }) => sum + width * height, 0);
		/** Draws frames of smoothed images, and returns how many copies each made. */
		const play = (loop, frames, perFrame, lookOf, ...first) => Array.from({ length: frames }, (_, frame) => graphics.count(() => {
			loop.draw([...first, ...Array.from({ length: perFrame }, (_, i) => ["Image", { index: 0, ...lookOf(frame * perFrame + i) }, 0.5, 0.5, 40, 40])]);
		}).copies);

		const cycling = await sketch.open("2d", 8, 8, [file]);
		const cell = (n) => ({ region: [16 * (n % 32), 16 * ((n >> 5) % 32), 16, 16] });
		equal(play(cycling, 24, 128, cell), [...Array(8).fill(128), ...Array(16).fill(0)], "copies for three cycles through 1,024 regions");
		cycling.element.remove();

		for (const [what, lookOf, ...first] of [
			["regions", (n) => ({ region: [n % 400, Math.floor(n / 400), 80, 80] })],
			["tints that multiply", (n) => ({ region: [0, 0, 80, 80], tint: 256 * n + 255 }), ["Blend", 2]],
		]) {
			const loop = await sketch.open("2d", 8, 8, [file]);
			let most = 0;
			const made = play(loop, 100, 8, (n) => ((most = Math.max(most, livePixels())), lookOf(n)), ...first).reduce((sum, count) => sum + count);
			ok(made >= 800, "only " + made + " copies were made for " + what);
			ok(most < 6 * 512 * 512, what + " that never repeat kept " + most + " pixels");
			loop.element.remove();
			await until(() => graphics.bitmaps.size === 0);
		}`)
}
