package e2e

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/frameloop/frameloop/internal/dev/engine"
)

// quiet fails a test in Chrome on any message in the console, and not only on an error. WebGL reports misuse in warnings.
func (p *page) quiet(excused ...string) *page {
	tab, ok := p.Page.(*engine.ChromePage)
	if !ok {
		return p
	}
	var mu sync.Mutex
	var messages []string
	p.must(chromedp.Listen(tab.Context, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch e := event.(type) {
		case *log.EventEntryAdded:
			messages = append(messages, e.Entry.Text+" "+e.Entry.URL)
		case *runtime.EventConsoleAPICalled:
			messages = append(messages, "a call of console."+string(e.Type))
		}
	}))
	p.t.Cleanup(func() {
		_ = p.Eval("0", nil) // what the page logged before this has arrived
		mu.Lock()
		defer mu.Unlock()
		excused = append(excused, "favicon")
		for _, message := range messages {
			if !slices.ContainsFunc(excused, func(text string) bool { return strings.Contains(message, text) }) {
				p.t.Errorf("in the console: %s", message)
			}
		}
	})
	return p
}

// readBack is Chrome's warning when a 2D canvas in software takes a WebGL picture, which the renderer gpu asks for.
const readBack = "GPU stall due to ReadPixels"

func TestEngines_ImagesAreRightOnBothPaths(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		parallelInChrome(t)
		newPage(t).quiet(readBack).sketching().run(`
			const { picture, file } = sketch, green = [0, 255, 0, 255];
			// Red that cannot be seen lies around a white disc.
			const disc = picture(16, 16, (x, y) => Math.hypot(x - 7.5, y - 7.5) < 6 ? [255, 255, 255, 255] : [255, 0, 0, 0]);
			const veil = picture(16, 16, () => [200, 100, 40, 128]);
			const framed = (side) => picture(side, side, (x, y) => Math.min(x, y) < 3 || Math.max(x, y) >= side - 3 ? [255, 0, 0, 255] : green);
			const rings = picture(1024, 1024, (x, y) => Math.hypot(x - 512, y - 512) % 4 < 2 ? [0, 0, 0, 255] : [255, 255, 255, 255]);
			// Red and then blue. Its Exif block says to turn it clockwise, which puts red at the top.
			const jpeg = file(picture(32, 16, (x) => x < 16 ? [255, 0, 0, 255] : [0, 0, 255, 255]), "image/jpeg");
			const exif = [0xff, 0xe1, 0, 34, 69, 120, 105, 102, 0, 0, 77, 77, 0, 42, 0, 0, 0, 8, 0, 1, 1, 18, 0, 3, 0, 0, 0, 1, 0, 6, 0, 0, 0, 0, 0, 0];
			const turned = Uint8Array.from([...jpeg.slice(0, 2), ...exif, ...jpeg.slice(2)]);
			const sources = {
				disc: file(disc), discPixels: disc, veil: file(veil), veilPixels: veil,
				smallSheet: file(framed(70)), largeSheet: file(framed(262)), rings: file(rings), turned,
			};
			const at = Object.fromEntries(Object.keys(sources).map((name, index) => [name, index]));

			for (const renderer of ["2d", "gpu"]) {
				const loop = await sketch.open(renderer, 96, 96, Object.values(sources));
				const draw = (...steps) => equal(loop.draw(steps) > 0, renderer === "gpu", "whether the GPU drew");
				const isNear = (x, y, want, within, what) => loop.read(x, y, 1, 1).forEach((byte, i) => near(byte, want[i], within, renderer + ", " + what));

				for (const name of ["disc", "discPixels"]) {
					for (const scale of [5.3, 0.3]) {
						draw(["Clear", 0xffffffff], ["Sprite", { index: at[name] }, 48, 48, scale, scale, 0.4]);
						ok(Math.min(...loop.read()) >= 253, renderer + ": " + name + " has a fringe at " + scale);
					}
				}
				for (const name of ["veil", "veilPixels"]) {
					const light = [["Blend", 1], ["Image", { index: at[name] }, 0, 0, 96, 96]];
					draw(["Sprite", { index: at[name] }, 48, 48, 0.25, 0.25, 0]);
					isNear(48, 48, [100, 50, 20, 128], 2, name + " drawn small");
					for (const between of [[], [["FillGradient", 0, 0, 1, 0, 0, 1, 255]]]) { // after which a batch does not begin with the Clear
						draw(["Clear", 0x202020ff], ...between, ...light);
						isNear(48, 48, [132, 82, 52, 255], 2, name + " as light on grey");
						draw(...between, ...light);
						isNear(48, 48, [100, 50, 20, 128], 2, name + " as light on nothing");
					}
				}

				for (const [name, side] of [["smallSheet", 64], ["largeSheet", 256]]) {
					for (const drawn of [300, 61.7, 23.3, 5, 1.5]) {
						for (const [radians, pixelated] of [[0, false], [0.5, false], [0.5, true]]) {
							const inside = { index: at[name], region: [3, 3, side, side], pixelated };
							draw(["Sprite", inside, 10.3 + drawn / 2, 10.6 + drawn / 2, drawn / side, drawn / side, radians]);
							const bytes = loop.read(), most = (channel) => Math.max(...bytes.filter((_, i) => i % 4 === channel));
							equal([most(0), most(1) > 100], [0, true], "red and green in " + [renderer, name, drawn, radians, pixelated]);
						}
					}
				}

				for (const look of [{}, { region: [256, 256, 768, 768] }, { tint: 0xffff00ff }]) {
					for (const [width, height] of [[96, 96], [40, 40], [96, 30]]) {
						draw(["Image", { index: at.rings, ...look }, 0, 0, width, height]);
						const greys = loop.read(0, 0, width, height).filter((_, i) => i % 4 === 0);
						const mean = greys.reduce((sum, grey) => sum + grey) / greys.length;
						const deviation = Math.sqrt(greys.reduce((sum, grey) => sum + (grey - mean) ** 2, 0) / greys.length);
						near(mean, 128, 6, renderer + ", the mean of small rings");
						near(deviation, 0, 20, renderer + ", the deviation of small rings in " + prelude.show([look, width, height]));
					}
				}

				draw(["Sprite", { index: at.turned }, 48, 48, 2, 2, 0]);
				isNear(38, 24, [255, 0, 0, 255], 8, "the top of a turned JPEG");
				isNear(58, 72, [0, 0, 255, 255], 8, "the bottom of a turned JPEG");
				isNear(24, 48, [0, 0, 0, 0], 0, "beside a turned JPEG");
				draw(["Image", { index: at.turned, region: [0, 20, 16, 12] }, 0, 0, 96, 96]);
				isNear(20, 48, [0, 0, 255, 255], 8, "a region of a turned JPEG");
			}`)
	})
}

func TestEngines_TheGPUIsExactInA4KCanvas(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		parallelInChrome(t)
		newPage(t).sketching().run(`
			// A desktop computes mediump as highp, so no picture here could show it.
			const { shaderSource } = WebGL2RenderingContext.prototype, sources = [];
			WebGL2RenderingContext.prototype.shaderSource = function (shader, source) { sources.push(source); shaderSource.call(this, shader, source); };

			const strip = sketch.picture(4096, 2, (x, y) => [x & 255, 255 * (x & 1), 255 * y, 255]);
			const loop = await sketch.open("gpu", 3840, 2160, [sketch.file(strip)]);
			equal(loop.draw([
				["Image", { index: 0, region: [4056, 0, 39, 2] }, 3801, 2155, 39, 2],
				["Image", { index: 0, pixelated: true }, -255, 2157, 4096, 2],
				["FillRect", 3837, 2159, 1, 1, 0x0000ffff],
			]), 3, "the GPU's shapes");
			const want = sketch.picture(39, 6, (x, y) => {
				const texel = 4 * (4056 + x + 4096 * ((y - 1) % 2));
				return y > 0 && y < 5 ? strip.data.slice(texel, texel + 4) : x === 36 && y === 5 ? [0, 0, 255, 255] : [0, 0, 0, 0];
			});
			near(sketch.difference(loop.read(3801, 2154, 39, 6), want.data), 0, 1, "the difference in the far corner");
			equal(sources.map((source) => /precision highp float/.test(source) && !/mediump|lowp/.test(source)), [true, true], "high precision");`)
	})
}

func TestEngines_ACrowdIsOneDrawCallAndUploadsOnlyWhatChanges(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		parallelInChrome(t)
		newPage(t).quiet(readBack).sketching().run(`
			graphics.kind = "hardware";
			performance.now = () => 0;
			const flat = (side, ...bytes) => sketch.picture(side, side, () => bytes);
			const layer = { width: 32, height: 32, steps: [["Clear", 0x102030ff]] }, dots = flat(2, 9, 9, 9, 255);
			const sheets = [200, 150, 16].map((side) => sketch.file(flat(side, 0, side, 0, 255)));
			const loop = await sketch.open("auto", 64, 64, [...sheets, layer, dots]);
			let frame = 0;
			const enemy = (i) => [
				["Sprite", { index: i % 3, region: [i % 8, 0, 8, 8], tint: 256 * i + 255 }, 10 + i % 40, 10 + frame, 1, 1, i],
				["FillRect", i % 40, 4, 8, 1, 0x400000ff], ["FillRect", i % 40, 4, i % 8, 1, 0x00ff00ff],
			];
			const play = (...first) => graphics.count(() => {
				frame++;
				const crowd = Array.from({ length: 200 }, (_, i) => enemy(i)).flat();
				equal(loop.draw([...first, ["Image", { index: 3 }, 0, 0, 64, 64], ["Image", { index: 4 }, 60, 60, 4, 4], ...crowd, ["FillGradient", 0, 0, 9, 0, 0, 9, 255]]), 602, "the GPU's shapes");
			});
			const steady = { drawCalls: 1, handOvers: 1, images: 0, uploads: 0, copies: 0 };
			equal(play(), { ...steady, uploads: 5 }, "the first frame");
			equal([play(), play()], [steady, steady], "the next ones");

			layer.steps = [["Clear", 0x405060ff]];
			equal([play(["Repaint", 3]), [...loop.read(2, 60, 1, 1)], play()], [{ ...steady, uploads: 1 }, [0x40, 0x50, 0x60, 255], steady], "a layer that changes");
			dots.data.fill(255);
			equal([play(["Repaint", 4]), [...loop.read(62, 62, 1, 1)], play()], [{ ...steady, uploads: 1 }, [255, 255, 255, 255], steady], "pixels that change");

			const tall = await sketch.open("auto", 32, 640);
			equal([tall.draw([["Crowd", 32 * 640, 0x00ff0080]]), tall.read().filter((byte, i) => Math.abs(byte - 128 * (i & 1)) > 1).length], [32 * 640, 0],
				"the shapes of more than one draw call, and the bytes that are wrong");`)
	})
}

func TestEngines_AnImageOverTheGPUsLimitIsDrawnAllTheSame(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		parallelInChrome(t)
		newPage(t).quiet(readBack).sketching().run(`
			graphics.maxTextureSize = 256;
			const stripes = (width, height) => sketch.picture(width, height, (x, y) => [(8 * x) & 255, (8 * y) & 255, 0, 255]);
			const images = [sketch.file(stripes(257, 8)), stripes(8, 300), sketch.file(stripes(256, 8)), sketch.file(stripes(8, 8))];
			const [plain, gpu] = await Promise.all(["2d", "gpu"].map((renderer) => sketch.open(renderer, 32, 32, images)));
			const row = [0, 2, 1, 3, 1].flatMap((index, i) => [["Image", { index, region: [0, 0, 8, 8] }, 5 * i, i, 8, 8], ["FillRect", 5 * i + 2, 6, 2, 20, 0x0000ff80]]);
			for (const steps of [row, [["ClipRect", 1, 1, 28, 28], ...row]]) {
				equal([plain.draw(steps), gpu.draw(steps)], [0, 7], "the GPU's shapes");
				near(sketch.difference(gpu.read(), plain.read()), 0, 2, "the difference");
			}`)
	})
}

func TestEngines_PlayGoesOnWhenTheContextIsLostAndRestored(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		parallelInChrome(t)
		newPage(t).quiet(readBack, "CONTEXT_LOST_WEBGL").sketching().run(`
			const [plain, gpu] = await Promise.all(["2d", "gpu"].map((renderer) => sketch.open(renderer, 64, 64, randomLists.images())));
			let frame = 0;
			function play(want, when) {
				const tiles = [0, 2, 3, 5].map((index, i) => ["Image", { index, region: [0, 0, 6, 6], pixelated: true }, 12 * i, frame, 12, 12]);
				const steps = [["Clear", 0x203040ff], ["Fade", 0.5], ...tiles, ["FillGradient", 0, 40, 9, 40, 0, 49, 0xffffffff], ["FillRect", frame++, 50, 8, 8, 0xff0000ff]];
				plain.draw(steps);
				equal(gpu.draw(steps), want, "the GPU's shapes " + when);
				near(sketch.difference(gpu.read(), plain.read()), 0, 2, "the difference " + when);
			}
			play(5, "at first");
			const [gl] = graphics.contexts, control = gl.getExtension("WEBGL_lose_context");
			const heard = (type) => new Promise((resolve) => gl.canvas.addEventListener(type, () => setTimeout(resolve), { once: true }));
			const inADrawCall = () => {
				gl.drawArraysInstanced = () => { delete gl.drawArraysInstanced; control.loseContext(); };
			};
			for (const lose of [() => control.loseContext(), inADrawCall]) {
				const lost = heard("webglcontextlost"), restored = heard("webglcontextrestored");
				lose();
				play(0, "in the frame of the loss");
				await lost;
				play(0, "after the loss");
				control.restoreContext();
				await restored;
				play(5, "once it is restored");
			}
			equal([graphics.contexts.length, gl.getError()], [1, gl.NO_ERROR], "contexts, and the error");`)
	})
}

func TestEngines_LoopsOfDifferentSizesShareOneContext(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		parallelInChrome(t)
		newPage(t).quiet(readBack).sketching().run(`
			// More than the contexts that a page may have. Each has other pixels under the same image ID.
			const sizes = Array.from({ length: 20 }, (_, i) => [20 + (37 * i) % 100, 20 + (53 * i) % 90]);
			const loops = await Promise.all(sizes.map(([width, height], i) => sketch.open("gpu", width, height, [sketch.picture(1, 1, () => [i, 0, 0, 255])])));
			let frame = 0;
			function play(i) {
				const [width, height] = sizes[i], blue = ++frame % 256;
				equal(loops[i].draw([["Image", { index: 0 }, 0, 0, 3, 2], ["FillRect", width - 2, height - 3, 2, 3, 256 * blue + 255]]), 2, "the GPU's shapes");
				return sketch.picture(width, height, (x, y) => x < 3 && y < 2 ? [i, 0, 0, 255] : x >= width - 2 && y >= height - 3 ? [0, 0, blue, 255] : [0, 0, 0, 0]).data;
			}
			const check = (i, want) => equal(sketch.difference(loops[i].read(), want), 0, "the difference in loop " + i);
			loops.map((_, i) => play(i)).forEach((want, i) => check(i, want));
			equal(graphics.contexts.length, 1, "contexts");

			const { canvas } = graphics.contexts[0];
			for (let i = 0; i < 600 && canvas.width > sizes[0][0]; i++) play(0);
			equal([canvas.width, canvas.height], sizes[0], "the shared canvas, once only the smallest loop draws");
			for (const i of [0, 8, 5]) check(i, play(i));

			for (const { element } of loops) element.remove();
			await until(() => canvas.width * canvas.height === 1 && graphics.textures.size === 0);`)
	})
}

func TestRestartsLeakNoTextureOrBitmap(t *testing.T) { restartWithNewImages(t, 10) }

func TestExtended_HundredsOfRestartsLeakNoTextureOrBitmap(t *testing.T) { restartWithNewImages(t, 250) }

func restartWithNewImages(t *testing.T, restarts int) {
	t.Parallel()
	newPage(t).quiet(readBack).sketching().run(`
		const flat = (side, red) => sketch.picture(side, side, () => [red, 0, 0, 255]);
		const imagesOf = (run) => [sketch.file(flat(8, run)), sketch.file(flat(130, run >> 2)), flat(8, run), { width: 8, height: 8, steps: [["Image", { index: 1, tint: 0x808080ff }, 0, 0, 8, 8]] }];
		const loop = await sketch.open("gpu", 16, 16, imagesOf(0));
		const steps = [3, 2, 1, 0].flatMap((index) => [130, 2].map((side) => ["Image", { index }, 0, 0, side, side]));
		const live = () => [graphics.textures.size, graphics.bitmaps.size];
		let first;
		for (let run = 0; run < %d; run++) {
			Object.assign(loop, { images: imagesOf(run), steps: [] });
			loop.element.stop();
			await until(() => loop.draw(steps) >= 8 && loop.read(0, 0, 1, 1).join() === [run, 0, 0, 255].join());
			first ??= live();
		}
		ok(first[0] >= 3 && first[1] >= 4, "too few textures and bitmaps to tell: " + first);
		ok(live().every((count, i) => count <= first[i] + 1), "textures and bitmaps went from " + first + " to " + live());
		loop.element.remove();
		await until(() => live().join() === "0,0", live);`, restarts)
}

func TestEngines_WithNoWebGLTheCrowdIsDrawnIn2D(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		parallelInChrome(t)
		for _, c := range []struct{ kind, renderer string }{{"missing", "gpu"}, {"missing", "auto"}, {"refused", "auto"}, {"software", "auto"}} {
			t.Run(c.kind+"-"+c.renderer, func(t *testing.T) {
				newPage(t).quiet().sketching().run(`
					graphics.kind = %q;
					const loop = await sketch.open(%q, 32, 32), errors = record(loop.element, "error");
					for (let green = 1; green < 6; green++) {
						equal(loop.draw([["Crowd", 1024, 65536 * green + 255]]), 0, "the GPU's shapes");
						equal([...loop.read(31, 31, 1, 1)], [0, green, 0, 255], "the last of the crowd");
					}
					ok(graphics.requests <= 2, "a context was asked for " + graphics.requests + " times");
					equal(errors, [], "errors");
					loop.element.renderer = "gpu";
					equal(loop.element.stats.gpuShapes, graphics.kind === "missing" ? 0 : 1024, "the GPU's shapes, once it is chosen");`, c.kind, c.renderer)
			})
		}
	})
}

// timedCrowds makes a loop with the renderer auto, on a clock that only hand-overs and 2D rectangles move.
const timedCrowds = `
	graphics.kind = "hardware";
	const costMs = { handOver: 0.5, rectangle: 0.005 };
	let nowMs = 0, frame = 0;
	performance.now = () => nowMs;
	graphics.onImage = (isHandOver) => { if (isHandOver) nowMs += costMs.handOver; };
	const loop = await sketch.open("auto", 32, 32), context = loop.element.canvas.getContext("2d"), fillRect = context.fillRect.bind(context);
	context.fillRect = (...box) => { nowMs += costMs.rectangle; if (box[0] === 5 && box[1] === 5) fillRect(...box); }; // the one that is read
	const crowd = (count) => ["Crowd", count, 256 * ++frame + 255], gradient = ["FillGradient", 0, 0, 1, 0, 0, 1, 255];
	const handOvers = (...steps) => graphics.count(() => loop.draw(steps)).handOvers;`

func TestAutoUsesTheGPUOnlyForCrowdsAndBoundsTheHandOvers(t *testing.T) {
	t.Parallel()
	newPage(t).sketching().run(timedCrowds + `
		costMs.handOver = 0;
		loop.draw([crowd(20)]);
		loop.draw(Array.from({ length: 50 }, () => [crowd(100), gradient]).flat());
		loop.element.renderer = "2d";
		loop.draw([crowd(1000)]);
		equal(graphics.requests, 0, "requests for a context with no crowd, or with the renderer 2d");

		loop.element.renderer = "auto";
		equal([handOvers(crowd(1000)), loop.element.stats.gpuShapes], [1, 1000], "the hand-overs and the GPU's shapes for a crowd");
		equal([handOvers(...Array.from({ length: 9 }, () => [gradient, crowd(1000)]).flat()), loop.element.stats.gpuShapes], [4, 4000], "those for nine crowds");
		equal([...loop.read(5, 5, 1, 1)], [0, 0, frame, 255], "a pixel of the last crowd");
		equal([handOvers(crowd(20)), loop.element.stats.gpuShapes], [0, 0], "those once the crowd has gone");

		const backdrop = [["FillRect", 4, -1e9, 2e9, 2e9, 0xff0000ff], ["Line", 0, 0, 1e9, 1e8, 1, 255]];
		equal([loop.draw([...backdrop, crowd(600)]), [...loop.read(3, 31, 2, 1)]], [602, [0, 0, 0, 0, 255, 0, 0, 255]], "a crowd on a huge backdrop");
		const { drawCalls } = graphics.count(() => {
			for (let i = 0; i < 20; i++) equal(loop.draw([crowd(9000), ["FillCircle", 0, 0, 1e9, 255]]), 0, "the GPU's shapes beside a huge circle");
		});
		ok(drawCalls < 5, "the GPU began " + drawCalls + " of 20 batches that it cannot finish");`)
}

func TestExtended_AutoLeavesASlowGPUAndTriesItAgain(t *testing.T) {
	t.Parallel()
	newPage(t).sketching().run(timedCrowds + `
		/** Returns how many of some frames the GPU had a part in. In 2D, each takes 3 ms. */
		const play = (frames) => Array.from({ length: frames }, () => handOvers(crowd(600))).filter(Boolean).length;
		play(15);
		equal(play(20), 20, "frames on a quick GPU");

		costMs.handOver = 40;
		play(1);
		costMs.handOver = 0.5;
		equal(play(10), 10, "frames on the GPU after one slow hand-over");

		costMs.handOver = 10;
		play(5);
		equal([play(100), [...loop.read(5, 5, 1, 1)]], [0, [0, 0, frame, 255]], "frames on a slow GPU, and a pixel");
		const beganMs = nowMs, tries = play(400);
		ok(tries > 0, "the slow GPU was never tried again");
		near((nowMs - beganMs) / 400, 3, 0.15, "the mean time of a frame, with those tries");

		costMs.handOver = 0.5;
		for (let waited = 0; play(1) === 0; waited++) ok(waited < 2000, "the GPU was never used again");
		equal(play(20), 20, "frames on a GPU that is quick again");`)
}
