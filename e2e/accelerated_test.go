package e2e

import (
	"strings"
	"sync"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"

	"github.com/frameloop/frameloop/internal/dev/engine"
)

// Headless Chrome draws a 2D canvas in software. Most players' Chrome draws it on the GPU, which samples and smooths differently.

// acceleratedChromes has a Chrome for each top-level test that has called accelerate, by the test's name.
var acceleratedChromes sync.Map

// accelerate has a top-level test and its subtests open their pages in a Chrome of their own, with an accelerated canvas.
func accelerate(t *testing.T) {
	chrome, err := engine.StartAcceleratedChrome()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(chrome.Close)
	acceleratedChromes.Store(t.Name(), chrome)
}

// acceleratedChromeOf returns nil for a test that has none.
func acceleratedChromeOf(t *testing.T) *engine.Chrome {
	name, _, _ := strings.Cut(t.Name(), "/")
	stored, _ := acceleratedChromes.Load(name)
	chrome, _ := stored.(*engine.Chrome)
	return chrome
}

// checkAcceleration makes sure, as a test ends, that its loops still have the kind of canvas that it is meant for.
// Chrome moves a canvas to software with no warning, as when its pixels are read too often.
func (p *page) checkAcceleration() {
	if acceleratedChromeOf(p.t) != nil && !p.t.Failed() {
		p.run(`for (const { canvas } of document.querySelectorAll("frame-loop")) ok(sketch.isAccelerated(canvas), "a canvas is not accelerated")`)
	}
}

func TestExtended_ThePlainChromeDrawsInSoftware(t *testing.T) {
	newPage(t).sketching().run(`equal(sketch.isAccelerated((await sketch.open("2d", 64, 64)).element.canvas), false, "accelerated")`)
}

func TestExtended_PixelsAreRightOnAnAcceleratedCanvas(t *testing.T) {
	accelerate(t)
	for name, test := range map[string]func(*testing.T){
		"pixelated":    TestEngines_PixelatedImagesNeitherBleedNorLeaveSeams,
		"far and vast": TestEngines_FarAndVastShapesAreDrawnExactly,
		"direction":    TestEngines_ATextsFirstLetterGivesItsDirection,
		"images":       TestEngines_ImagesAreRightOnBothPaths,
		"tints":        TestEngines_TintsByChannelsLookLikeTintedCopies,
		"stock glue":   TestEngines_EffectsWorkUnderTheStockGlue,
		"texts":        TestEngines_TextsInABatchLookAsTheBrowserDrawsThem,
		"layers":       TestEngines_TheGPUPaintsALayerInItsTexture,
		"tiles":        TestEngines_TilesHaveNoSeamsAndRegionsDoNotBleed,
		"effects":      TestEngines_EffectsWorkFromDiskAndUnderTheCSP,
		"4K":           TestEngines_TheGPUIsExactInA4KCanvas,
		"operations":   TestEngines_BothRenderersDrawEveryOperationAlike,
	} {
		t.Run(name, test)
	}
}

func TestExtended_TheGPUDrawsTheSamePictureAsAnAcceleratedCanvas(t *testing.T) {
	accelerate(t)
	compareRenderers(t, 0, 30)
}

func TestExtended_ThePictureComesBackAfterTheGPUIsReset(t *testing.T) {
	accelerate(t)
	p := newPage(t).sketching().run(`
		const sheet = sketch.picture(64, 64, (x, y) => [4 * x, 4 * y, 200, 255]), region = [8, 8, 16, 16];
		const row = (index, y) => [
			["Image", { index }, 0, y, 8, 8], ["Image", { index, region }, 10.5, y, 12, 12],
			["Image", { index, region, tint: 0xff8080ff }, 24, y, 12, 12], ["Sprite", { index, region, pixelated: true }, 48, y + 7, 0.6, 0.6, 0.5],
		];
		const images = [sketch.file(sheet), sheet, { width: 64, height: 64, steps: [0, 14, 28].flatMap((y) => row(0, y)) }];
		const steps = [...row(0, 0), ...row(1, 16), ...row(2, 32), ["Text", "12", 0, 46, 0xff0000ff], ["FillPath", 30, 50, 60, 50, 40, 62, 0x00ff00ff]];
		window.loops = await Promise.all(["2d", "gpu"].map((renderer) => sketch.open(renderer, 64, 64, images)));
		for (const loop of loops) {
			for (let frame = 0; frame < 4; frame++) loop.draw([["FillRect", 63, frame, 1, 1, 255], ...steps]); // so that all is cached
			loop.before = loop.read();
			loop.restorations = record(loop.element.canvas, "contextrestored");
		}`)
	_, err := chromedp.CallBrowser(p.inChrome().Context, cdpbrowser.CrashGPUProcess, cdp.Empty{})
	p.must(err)
	p.run(`
		// The loops are paused, so they must repaint by themselves. While WebGL is still lost, both draw in 2D.
		const wrong = (loop) => Math.min(...[loop, loops[0]].map(({ before }) => sketch.difference(loop.read(), before)));
		await until(() => loops.every((loop) => loop.restorations.length > 0));
		await until(() => loops.every((loop) => wrong(loop) <= 2), () => "the differences: " + loops.map(wrong));`)
}
