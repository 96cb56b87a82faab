// Command font is ../plain with a font file.
package main

import (
	"embed"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/game"
)

// files is empty, so that only the code is counted.
var files embed.FS

func main() {
	frameloop.Register("game", func(env *frameloop.Env) *game.Rectangle {
		env.Font(files, "title.woff2")
		return game.NewRectangle(env)
	})
	frameloop.Run()
}
