package e2e

import "testing"

func TestEngines_CullingAndSkippingNeverChangeAPixel(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		newPage(t).show(loader + `<frame-loop src="` + probe + `"></frame-loop>`).ready().run(`
			for (const [direct, lists] of [[false, 1000], [true, 300]]) {
				const [ours, plain] = await Promise.all([false, true].map(async (keepsAll) => {
					const context = Object.assign(document.createElement("canvas"), { width: 48, height: 48 }).getContext("2d", { willReadFrequently: true });
					const draw = await new Promise((ready) => probeScribbler(context, direct, keepsAll, ready));
					return { draw, read: () => new Uint32Array(context.getImageData(0, 0, 48, 48).data.buffer) };
				}));
				let sent, all, inked = 0;
				for (let seed = 0; seed < lists; seed++) {
					for (const each of seed % 4 ? [seed] : [seed, seed, seed, seed - 1, seed]) {
						[sent, all] = [ours.draw(each + 1), plain.draw(each + 1)];
						const [got, want] = [ours.read(), plain.read()];
						equal(got.filter((pixel, i) => pixel !== want[i]).length, 0, "pixels that differ for seed " + each + ", direct: " + direct);
						inked += want.some((pixel) => pixel !== want[0]);
					}
				}
				ok(sent[0] < 0.85 * all[0], "frames were not skipped: " + [sent, all]);
				ok(sent[1] / sent[0] < 0.8 * all[1] / all[0], "shapes were not culled: " + [sent, all]);
				ok(inked > all[0] / 2, "only " + inked + " pictures showed anything");
			}`)
	})
}

// effectsAreRight checks the cells of the probe's scene "effects" on a canvas.
const effectsAreRight = `window.checkEffects = (canvas, inner = [0, 255, 0, 255]) => {
	const scale = canvas.width / 750, none = [0, 0, 0, 0];
	for (const [what, x, y, want] of [
		["a layer in a layer", 10, 10, inner], ["an image in a layer", 30, 10, [255, 0, 255, 255]],
		["a half-transparent pixel", 50, 20, [255, 128, 0, 128]], ["the same, tinted", 90, 20, [128, 128, 0, 128]],
		["a shadow, tinted", 110, 20, [0, 0, 0, 128]], ["a tinted region", 140, 20, [0, 128, 128, 128]],
		["add", 180, 20, [255, 192, 255, 255]], ["multiply", 220, 20, [64, 32, 128, 255]],
		["screen", 260, 20, [192, 160, 255, 255]], ["erase", 300, 20, none],
		["inside two clips", 325, 5, [255, 0, 0, 255]], ["outside the path", 338, 35, none], ["outside the rectangle", 345, 5, none],
		["after Restore", 380, 20, [0, 255, 0, 255]], ["outside the clip that outlasts Clear", 380, 60, none],
	]) pixels(canvas, Math.floor(x * scale), Math.floor(y * scale), 1, 1).forEach((byte, i) => near(byte, want[i], 3, what));
};`

func TestEngines_EffectsWorkFromDiskAndUnderTheCSP(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		const body = `<script src="dist/probe/frameloop.js"></script><frame-loop scene="effects"></frame-loop>`
		write(t, webDir, map[string]string{"effects.html": body})
		guarded := serve(t, routes{"/{$}": withHeader("Content-Security-Policy", strictCSP, html(body))})
		for _, address := range []string{fileURL(webDir, "effects.html"), guarded} {
			newPage(t).visit(address).ready().run(effectsAreRight + `checkEffects(el.canvas)`)
		}
	})
}

func TestEngines_EffectsWorkUnderTheStockGlue(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		clocked(t).show(`<canvas id="canvas"></canvas><script src="/dist/wasm_exec.js"></script>`).run(effectsAreRight+`
			const go = Object.assign(new Go(), { env: { FIRST: "effects" } });
			go.run((await WebAssembly.instantiateStreaming(fetch(%q), go.importObject)).instance);
			await until(() => clock.pending === 1);
			checkEffects($("canvas"));`, probe)
	})
}

func TestEngines_AStillPictureIsPaintedAgainOnlyWhenItMust(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		p := clocked(t)
		p.must(p.AddScript(countCalls))
		p.show(loader + `<frame-loop src="` + probe + `" scene="effects" autoplay></frame-loop>`).run(effectsAreRight + `
			const made = [], createElement = document.createElement.bind(document);
			document.createElement = (name) => (made.push(createElement(name)), made.at(-1));
			await el.ready;
			await clock.run(60, 0.2);
			const { frames } = el.stats;
			used.clear();
			await clock.run(60, 1);
			equal([[...used], el.stats.frames - frames, el.values.paintings], [[], 60, 1], "calls, frames and paintings of a still scene");

			el.style.width = "1125px";
			await until(() => el.canvas.width === 1125);
			checkEffects(el.canvas);

			el.send("repaint");
			await clock.run(60, 0.1);
			const blue = [0, 0, 255, 255];
			checkEffects(el.canvas, blue);

			el.send("late");
			await until(async () => (await clock.frame(17), pixels(el.canvas, 630, 30, 1, 1)[3] === 255));
			equal([...pixels(el.canvas, 15, 45, 1, 1)], [255, 255, 255, 255], "the late image, in the layer");

			const sheets = made.filter((e) => e.localName === "canvas");
			for (const [lost, heardOn] of [[[el.canvas, ...sheets], el.canvas], [sheets, sheets[0]]]) {
				for (const canvas of lost) canvas.getContext("2d").reset();
				heardOn.dispatchEvent(new Event("contextrestored"));
				el.style.width = "750px";
				await clock.frame(17);
				checkEffects(el.canvas, blue);
			}
			el.remove();
			await null;
			equal(sheets.map((canvas) => canvas.width), [0, 0, 0], "the layers' memory, once the scene has gone");`)
	})
}

func TestATintThatChangesInEveryFrameKeepsMemoryFlat(t *testing.T) {
	clocked(t).show(loader + `<frame-loop src="` + probe + `" scene="effects" autoplay width="130" height="8"></frame-loop>`).ready().run(`
		const live = new Set(), { transferToImageBitmap } = OffscreenCanvas.prototype, { close } = ImageBitmap.prototype;
		let made = 0;
		OffscreenCanvas.prototype.transferToImageBitmap = function () {
			const bitmap = transferToImageBitmap.call(this);
			made++;
			live.add(bitmap);
			return bitmap;
		};
		ImageBitmap.prototype.close = function () { live.delete(this); close.call(this); };
		el.send("flicker");
		for (let i = 0; i < 1600; i++) clock.frameAt(performance.now() + 1000 / 60);
		ok(made > 0 && made < 100, made + " copies were made for 1,600 tints");
		el.remove();
		await null;
		equal(live.size, 0, "copies that are left");`)
}

func TestEngines_TilesHaveNoSeamsAndRegionsDoNotBleed(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		newPage(t).show(loader + `<frame-loop src="` + probe + `" scene="tiles" style="width: 1000px"></frame-loop>`).ready().run(`
			/** Returns how many pixels let the background through, and how many have the red of the sheet's other half. */
			const flaws = (by, snap, turns) => {
				Object.assign(el.dataset, { by, snap, turns });
				equal([el.state, el.canvas.width], ["stopped", 1000], "the loop");
				const bytes = pixels(el.canvas);
				let seams = 0, bled = 0;
				for (let i = 0; i < bytes.length; i += 4) [seams, bled] = [seams + (bytes[i + 3] < 255), bled + (bytes[i] > 0)];
				return { seams, bled };
			};
			ok(flaws("rectangles", "", 0).seams > 10000, "there were no seams to begin with");
			for (const [by, snap, turns] of [
				["rectangles", "on", 0], ["rectangles", "on", 0.25], ["regions", "on", 0], ["pixelated", "on", 0.25], ["layer", "", 0], ["layer", "", 0.07],
			]) equal(flaws(by, snap, turns), { seams: 0, bled: 0 }, [by, snap, turns].join());
			for (const by of ["regions", "pixelated"]) {
				for (const turns of [0, 0.07]) equal(flaws(by, "", turns).bled, 0, "pixels that bled into " + [by, turns]);
			}`)
	})
}

func TestEngines_PixelsFollowTheirBytes(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		newPage(t).show(loader + `<frame-loop src="` + probe + `" scene="dot"></frame-loop>`).ready().run(`
			for (const [i, change] of ["set", "grow", "move", "set"].entries()) {
				el.send(change);
				el.step();
				equal([...pixels(el.canvas, 375, 200, 1, 1)], [10 * (i + 1), 0, 0, 255], "after " + change);
			}`)
	})
}
