package mount

import (
	"syscall/js"
	"time"

	"github.com/frameloop/frameloop/internal/browser/dom"
	"github.com/frameloop/frameloop/internal/browser/garbage"
	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/raf"
	"github.com/frameloop/frameloop/internal/stage"
)

// Run serves the page for as long as it is open.
func Run(catalog *stage.Catalog) {
	if dom.Document.IsUndefined() {
		panic("frameloop.Run needs a web page. Start the game with: go tool frameloop serve")
	}
	if loader := js.Global().Get(LoaderKey); loader.Truthy() {
		connect(loader, catalog)
	} else {
		runAlone(catalog)
	}
	select {}
}

// programURL is the address of the wasm file. Without the loader that is not known, and the page's address is used.
var programURL js.Value

func newHub() *raf.Hub { return raf.NewHub(garbage.NewCollector(raf.Now).AfterFrame) }

// connect offers the program's scenes to the Loader of web/src/loader/protocol.ts.
func connect(loader js.Value, catalog *stage.Catalog) {
	programURL = loader.Get("url")
	dom.ShareUndo(loader.Get("undo"))
	hub := newHub()
	copyPads = loader.Get("copyPads")
	var idleFrames []time.Duration
	for i, stamps := 0, loader.Get("idleFrames"); i < stamps.Length(); i++ {
		idleFrames = append(idleFrames, loop.FromMs(stamps.Index(i).Float()))
	}
	var forever dom.Scope
	newLoop := forever.Func(func(args []js.Value) any {
		context, listener, inputArea := args[0], args[1], args[2]
		newRenderer := func(scope *dom.Scope, restored func()) canvas.BrowserRenderer {
			return canvas.NewBatched(scope, context, loader, restored)
		}
		h := newHost(hub, catalog, context.Get("canvas"), inputArea, newRenderer, forward(listener))
		h.stage.IdleFrames(idleFrames)
		return h.export()
	})
	loader.Call("connect", Protocol, newLoop, forever.Func(callerLocation))
}

// runAlone plays the first scene on the page's <canvas id="canvas">, or on one that it adds.
func runAlone(catalog *stage.Catalog) {
	programURL = dom.Document.Get("baseURI")
	element := dom.Document.Call("querySelector", "canvas#canvas")
	if element.IsNull() && dom.Document.Get("readyState").String() == "loading" {
		parsed := make(chan struct{})
		var wait dom.Scope
		wait.Listen(dom.Document, "DOMContentLoaded", func(js.Value) { close(parsed) })
		<-parsed
		wait.Close()
		element = dom.Document.Call("querySelector", "canvas#canvas")
	}
	if element.IsNull() {
		element = dom.Document.Call("createElement", "canvas")
		element.Set("id", "canvas")
		dom.Document.Get("body").Call("append", element)
	}
	logError := func(event stage.Event) {
		if e, ok := event.(stage.Error); ok {
			dom.Window.Get("console").Call("error", "frameloop: "+e.Message)
		}
	}
	context := element.Call("getContext", "2d")
	if context.IsNull() {
		logError(stage.Error{Message: "The canvas already has another kind of context. Give the program a canvas of its own."})
		return
	}
	newRenderer := func(_ *dom.Scope, restored func()) canvas.BrowserRenderer { return canvas.NewDirect(context, restored) }
	h := newHost(newHub(), catalog, element, element, newRenderer, logError)
	h.stage.Open(nil, h.stage.Start)
}
