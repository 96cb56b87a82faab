package bench

import "fmt"

// A document is a page to measure, and the files that it loads.
type document struct {
	html  string
	files []string
}

const head = `<!doctype html><link rel="icon" href="data:,"><body>`

const canvas = `<canvas id="canvas" width="750" height="400"></canvas>`

// element runs a program under the loader.
func element(wasm, attributes string) document {
	html := head + fmt.Sprintf(`<script src="frameloop.js"></script><frame-loop autoplay src=%q %s></frame-loop>`, wasm, attributes)
	return document{html, []string{"frameloop.js", wasm}}
}

// frameloop runs one of ./scenes.
func frameloop(scene string, count int) document {
	return element("scenes.wasm", fmt.Sprintf(`scene=%q data-count="%d"`, scene, count))
}

// javaScript runs one of the scenes in ./javascript.
func javaScript(scene string, count int) document {
	html := head + canvas + fmt.Sprintf(`<script src="scenes.js"></script><script>runScene(%q, %d)</script>`, scene, count)
	return document{html, []string{"scenes.js", "sprite.png", "tiles.png"}}
}

// phaser runs the map in Phaser.
var phaser = document{
	head + `<script src="phaser.js"></script><script src="scenes.js"></script><script>runPhaser()</script>`,
	[]string{"phaser.js", "scenes.js", "tiles.png"},
}

// stock runs a program under Go's own glue.
func stock(wasm string) document {
	html := head + canvas + fmt.Sprintf(`<script src="wasm_exec.js"></script><script>const go = new Go();
		WebAssembly.instantiateStreaming(fetch(%q), go.importObject).then(({ instance }) => go.run(instance))</script>`, wasm)
	return document{html, []string{"wasm_exec.js", wasm}}
}
