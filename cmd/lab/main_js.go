// Command lab is the program of web/lab.html. It is apart from cmd/wasm so that embedders do not download it.
package main

import (
	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/lab"
)

func main() {
	lab.Register(lab.Page{})
	frameloop.Run()
}
