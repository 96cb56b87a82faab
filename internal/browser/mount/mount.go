// Package mount puts a program's stages on a page's canvases. Under the loader
// it offers them to web/src; under Go's stock wasm_exec.js it starts one itself.
package mount

// Protocol numbers the interface between a program and the loader: the objects in web/src/loader/protocol.ts
// and the draw list. Both only ever grow, so a loader runs the programs of its own number and of every
// lower one. Raise it once in each release whose programs need more of the loader.
const Protocol = 3

// LoaderKey is the property of Go's global object that holds the loader.
const LoaderKey = "frameloop.loader"
