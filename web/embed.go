// Package web holds the TypeScript of the loader and the pages, so that the
// frameloop tool can bundle it on a machine that has neither Node nor this checkout.
package web

import "embed"

// Source has the folder src.
//
//go:embed src
var Source embed.FS
