package e2e

import (
	"embed"
	"testing"
)

//go:embed sketch.js graphics.js random_lists.js edges.js
var sketchScripts embed.FS

// sketching shows a page that has the loader, and the scripts above.
func (p *page) sketching() *page {
	p.t.Helper()
	for _, name := range []string{"sketch.js", "graphics.js", "random_lists.js", "edges.js"} {
		script, err := sketchScripts.ReadFile(name)
		p.must(err)
		p.must(p.AddScript(string(script)))
	}
	p.t.Cleanup(p.checkAcceleration)
	return p.show(loader)
}

// compareRenderers draws the random lists of a range of seeds with the renderers 2d and gpu.
func compareRenderers(t *testing.T, fromSeed, toSeed int) {
	meanAtEdges := 2.5 // of 255. The GPU smooths them as Chrome does
	accelerated := acceleratedChromeOf(t) != nil
	if otherEngineOf(t) != nil || accelerated {
		meanAtEdges = 5
	}
	parallelInChrome(t)
	newPage(t).quiet(readBack).sketching().run(`
		const { side } = randomLists;
		const rounding = 12; // a 2D context in software smooths an image in sixteenths of a texel
		const [plain, gpu] = await Promise.all(["2d", "gpu"].map((renderer) => sketch.open(renderer, side, side, randomLists.images())));
		const edges = watchEdges(plain.element.canvas);
		const total = { lists: 0, gpuShapes: 0, inked: 0, inkedAtEdges: 0, differenceAtEdges: 0, inkedAtOutlines: 0, differenceAtOutlines: 0 };

		// In a frame with a path, an accelerated canvas mixes some of its neighbours into each pixel.
		const accelerated = %t, around = [-side, 0, side].flatMap((row) => [row - 1, row, row + 1]);
		const explains = (sharp, byte, i) => [1, -1].every((sign) => around.some((by) => sign * ((sharp[i + 4 * by] ?? 0) - byte) >= -rounding));

		function flawOf(steps) {
			for (const loop of [plain, gpu]) loop.draw([["Clear", 0xff00ffff]]); // which must not show through
			edges.fill(0);
			equal(plain.draw(steps), 0, "the GPU's shapes with the renderer 2d");
			total.gpuShapes += gpu.draw(steps) %% randomLists.unseenSprites;
			total.lists++;
			const [got, want] = [gpu.read(), plain.read()];
			for (let i = 0; i < want.length; i++) {
				const pixel = i >> 2, difference = Math.abs(got[i] - want[i]);
				total[["inked", "inkedAtEdges", "inkedAtOutlines"][edges[pixel]]] += want[i] !== want[i & 3];
				if (edges[pixel]) total[edges[pixel] === 1 ? "differenceAtEdges" : "differenceAtOutlines"] += difference;
				else if (accelerated && difference > rounding && (explains(want, got[i], i) || explains(got, want[i], i))) continue;
				else if (difference > rounding) return "byte " + (i & 3) + " at " + [pixel %% side, Math.floor(pixel / side)] + " is " + got[i] + ", want " + want[i];
			}
		}
		// A list sends a colour or a width once, so these paths rely on what a run has left. Random ones seldom repeat any.
		randomLists.check("none", [
			["Line", 4, 4, 60, 4, 7, 0xff0000ff], ["FillRect", 0, 9, 9, 9, 0x00ff00ff],
			["StrokePath", 9, 30, 50, 30, 9, 55, 7, 0xff0000ff], ["FillPath", 60, 30, 60, 60, 30, 60, 0x00ff00ff],
		], flawOf);
		for (let seed = %d; seed < %d; seed++) randomLists.check(seed, randomLists.steps(seed), flawOf);
		ok(total.gpuShapes > 6 * total.lists && total.inked > 3 * total.inkedAtEdges, "too little was compared: " + prelude.show(total));
		near(total.differenceAtEdges / total.inkedAtEdges, 0, %g, "the mean difference at edges");
		near(total.differenceAtOutlines / total.inkedAtOutlines, 0, %[4]g, "the mean difference at the edges of paths and texts");`, accelerated, fromSeed, toSeed, meanAtEdges)
}

func TestEngines_TheGPUDrawsTheSamePicture(t *testing.T) {
	inEachEngine(t, func(t *testing.T) { compareRenderers(t, 0, 100) })
}

func TestExtended_TheGPUDrawsTheSamePictureForManyMoreLists(t *testing.T) {
	compareRenderers(t, 100, 3000)
}

func TestEngines_TheStockGlueDrawsRandomListsLikeThe2DRenderer(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		parallelInChrome(t)
		clocked(t).sketching().run(`
			const { side } = randomLists, direct = { images: randomLists.images(), steps: [] };
			sketches.push(direct);
			const canvas = document.body.appendChild(Object.assign(document.createElement("canvas"), { id: "canvas" }));
			await import("/dist/wasm_exec.js");
			const go = Object.assign(new Go(), { env: { FIRST: "sketch" } });
			go.run((await WebAssembly.instantiateStreaming(fetch(%q), go.importObject)).instance);
			await until(() => clock.pending === 1);
			const plain = await sketch.open("2d", canvas.width, canvas.height, randomLists.images());
			let inked = 0;
			function flawOf(steps) {
				plain.draw((direct.steps = steps));
				clock.frameAt(performance.now() + 20);
				const want = plain.read(0, 0, side, side), difference = sketch.difference(sketch.read(canvas, 0, 0, side, side), want);
				inked += want.some((byte, i) => byte !== want[i & 3]);
				return difference > 8 && "a byte differs by " + difference;
			}
			// Only the loader halves an image that is drawn small.
			for (let seed = 0; seed < 40; seed++) randomLists.check(seed, randomLists.steps(seed, { smoothsSmallImages: false }), flawOf);
			ok(inked > 30, "only " + inked + " pictures showed anything");`, probe)
	})
}
