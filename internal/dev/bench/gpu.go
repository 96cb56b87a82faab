package bench

import (
	"fmt"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/frameloop/frameloop/internal/tool/chrome"
)

// gpuFlags turn on Chrome's GPU pipeline with SwiftShader as the GPU, so that every machine runs the same code.
// The page's thread then does what it does for a real GPU, but wall time means nothing.
var gpuFlags = []chromedp.ExecAllocatorOption{
	chromedp.Flag("enable-gpu", true), chromedp.Flag("ignore-gpu-blocklist", true), chromedp.Flag("enable-gpu-rasterization", true),
	chromedp.Flag("use-gl", "angle"), chromedp.Flag("use-angle", "swiftshader"),
}

// newGPUPage opens a blank page in the second Chrome, which it starts at the first call.
func (r *Runner) newGPUPage() (page *chrome.Page, err error) {
	if r.gpuBrowser == nil {
		if r.gpuBrowser, err = chrome.LaunchWith(r.ctx, gpuFlags...); err != nil {
			return nil, err
		}
	}
	if page, err = r.gpuBrowser.NewPage(); err != nil {
		return nil, err
	}
	window := emulation.SetDeviceMetricsOverrideParams{Width: gpuWidth, Height: gpuHeight, DeviceScaleFactor: 1}
	if _, err := chromedp.Call(page.Context, emulation.SetDeviceMetricsOverride, window); err != nil {
		page.Close()
		return nil, err
	}
	return page, nil
}

// screenshot plays one frame in full, and returns it as a PNG: a WebGL canvas cannot be read once it has been shown.
func screenshot(page *chrome.Page) ([]byte, error) {
	if err := page.Eval("stopwatch.playInFull()", nil); err != nil {
		return nil, err
	}
	return page.Screenshot()
}

// checkGPUShapes makes sure that a page's row measures the renderer that it names.
func checkGPUShapes(page *chrome.Page, doc document) error {
	var shapes int
	err := page.Eval(`document.querySelector("frame-loop")?.stats.gpuShapes`, &shapes)
	if err == nil && (shapes < doc.gpuShapes || shapes > 0 && !doc.gpu) {
		return fmt.Errorf("the GPU drew %d shapes, and should have drawn %d", shapes, doc.gpuShapes)
	}
	return err
}

func spritesFloor(r *Runner) (row, error) {
	ours := onGPU("one-sprite", crowd)
	ours.gpuShapes = 1
	return wholeFrame("Moving those 10,000 and drawing only one, against PixiJS drawing all", noTarget,
		compare(lightCrowd, anyPictures, ours, pixi("sprites", crowd)))(r)
}

// againstPixi measures a scene in which the GPU must draw so many shapes.
func againstPixi(measure string, want target, pictures tolerance, scene string, count, gpuShapes int) measurement {
	ours := onGPU(scene, count)
	ours.gpuShapes = gpuShapes
	return wholeFrame(measure, want, compare(crowded, pictures, ours, pixi(scene, count)))
}

func gameFrame(r *Runner) (row, error) {
	const enemies = 2000
	ours := onGPU("battle", enemies)
	ours.gpuShapes = 3*enemies + 3*enemies/2 + enemies/40 // each with a bar of two rectangles, the particles and the texts
	var handOvers int
	if err := r.evaluate("", ours, "stopwatch.warmUp(0).then(stopwatch.countHandOvers)", &handOvers); err != nil {
		return row{}, err
	}
	result, err := wholeFrame("A map in a `Layer`, 2,000 enemies with health bars, 3,000 additive particles and 50 texts, against Phaser", atMost(1),
		compare(mostCrowded, sameLook, ours, phaser("battle", enemies)))(r)
	result.detail += fmt.Sprintf("; hand-overs a frame: %d", handOvers)
	return result, err
}
