package bench

import (
	"fmt"
	"strings"
)

// A document is a page to measure, and the files that it loads.
type document struct {
	html  string
	files []string
	peer  string // the library that draws it, if that is not ours
	gpu   bool   // it opens in the Chrome whose GPU pipeline is on, and must draw with WebGL

	realFrames bool // it has no stopwatch
	gpuShapes  int  // the fewest shapes of our picture that the GPU must draw
}

const head = `<!doctype html><link rel="icon" href="data:,"><body>`

const canvas = `<canvas id="canvas" width="750" height="400"></canvas>`

// element runs a program under the loader.
func element(wasm, attributes string) document {
	html := head + fmt.Sprintf(`<script src="frameloop.js"></script><frame-loop autoplay src=%q %s></frame-loop>`, wasm, attributes)
	return document{html: html, files: []string{"frameloop.js", wasm}}
}

// frameloop runs one of ./scenes.
func frameloop(scene string, count int) document {
	return element("scenes.wasm", fmt.Sprintf(`scene=%q data-count="%d"`, scene, count))
}

// javaScript runs one of the scenes in ./javascript.
func javaScript(scene string, count int) document {
	html := head + canvas + fmt.Sprintf(`<script src="scenes.js"></script><script>runScene(%q, %d)</script>`, scene, count)
	return document{html: html, files: withSheets("scenes.js", "sprite.png", "tiles.png")}
}

// withSheets adds the sheets of a crowd's cells to some files.
func withSheets(files ...string) []string {
	return append(files, "cells0.png", "cells1.png", "cells2.png")
}

// stock runs a program under Go's own glue.
func stock(wasm string) document {
	return document{html: head + canvas + stockScript(wasm), files: []string{"wasm_exec.js", wasm}}
}

func stockScript(wasm string) string {
	return fmt.Sprintf(`<script src="wasm_exec.js"></script><script>const go = new Go();
		WebAssembly.instantiateStreaming(fetch(%q), go.importObject).then(({ instance }) => go.run(instance))</script>`, wasm)
}

// The size of each GPU scene, and of its window.
const gpuWidth, gpuHeight = 1280, 720

const gpuHead = head + `<style>body { margin: 0; overflow: hidden }</style><script>stopwatch.watchWebGl()</script>`

// onGPU runs one of ./scenes through WebGL. It has to insist, as auto refuses a WebGL that is software.
func onGPU(scene string, count int) document {
	doc := element("scenes.wasm", fmt.Sprintf(`scene=%q data-count="%d" renderer="gpu" width="%d" height="%d"`, scene, count, gpuWidth, gpuHeight))
	doc.html = strings.Replace(doc.html, head, gpuHead, 1)
	doc.gpu, doc.gpuShapes = true, count
	return doc
}

// phaser runs one of the scenes in ./javascript/phaser.ts.
func phaser(scene string, count int) document {
	return library("Phaser", "phaser.js", fmt.Sprintf("runPhaser(%q, %d)", scene, count))
}

// pixi runs one of the scenes in ./javascript/pixi.ts.
func pixi(scene string, count int) document {
	return library("PixiJS", "pixi.js", fmt.Sprintf("runPixi(%q, %d)", scene, count))
}

func library(name, file, start string) document {
	html := gpuHead + fmt.Sprintf(`<script src=%q></script><script src="scenes.js"></script><script>stopwatch.waitFor(%s)</script>`, file, start)
	files := withSheets(file, "scenes.js", "tiles.png", "enemy0.png", "enemy1.png", "enemy2.png", "spark.png")
	return document{html: html, files: files, peer: name, gpu: true}
}

// ebitengine runs the sprites in ./ebitengine.
func ebitengine(count int) document {
	html := gpuHead + fmt.Sprintf(`<script>var count = %d</script>`, count) + stockScript("ebitengine.wasm")
	return document{html: html, files: withSheets("wasm_exec.js", "ebitengine.wasm"), peer: "Ebitengine", gpu: true}
}
