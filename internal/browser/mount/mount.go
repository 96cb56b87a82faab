// Package mount puts a program's stages on a page's canvases. Under the loader
// it offers them to web/src; under Go's stock wasm_exec.js it starts one itself.
package mount

// Protocol numbers the interface between a program and the loader: the objects in web/src/loader/protocol.ts
// and the draw list. A loader runs only the programs of its own number. Raise it once in each release that changes either.
const Protocol = 4

// LoaderKey is the property of Go's global object that holds the loader.
const LoaderKey = "frameloop.loader"
