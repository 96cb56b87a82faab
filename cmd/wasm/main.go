// Command wasm is web/dist/main.wasm: the built-in scenes, for GOOS=js GOARCH=wasm.
package main

import (
	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/game"
)

func main() {
	frameloop.Register("rectangle", game.NewRectangle)
	frameloop.Register("square", game.NewSquare)
	frameloop.Register("boxes", game.NewBoxes)
	frameloop.Register("sprites", game.NewSprites)
	frameloop.Run()
}
