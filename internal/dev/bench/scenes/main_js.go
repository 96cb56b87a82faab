// Command scenes holds what the benchmark draws. ../javascript draws the same in JavaScript.
package main

import (
	"runtime"
	"syscall/js"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/game"
)

const viewWidth, viewHeight = 750, 400

func main() {
	// First, and with its count built in, because the stock glue can choose neither.
	frameloop.Register("stock", func(env *frameloop.Env) *game.Boxes { return game.ScatterBoxes(env, 10_000) })
	frameloop.Register("boxes", game.NewBoxes)
	frameloop.Register("rectangle", game.NewRectangle)
	frameloop.Register("square", game.NewSquare)
	frameloop.Register("mixed", newMixed)
	frameloop.Register("sprites", newSprites)
	frameloop.Register("one-cell", newOneCell)
	frameloop.Register("labels", newLabelled)
	frameloop.Register("numbers", newNumbered)
	frameloop.Register("bars", newBarred)
	frameloop.Register("polygons", newPolygons)
	frameloop.Register("asteroids", newAsteroids)
	frameloop.Register("lights", newLit)
	frameloop.Register("tinted", newTinted)
	frameloop.Register("new-tints", newRetinted)
	frameloop.Register("turned", newTurned)
	frameloop.Register("particles", newParticles)
	frameloop.Register("plain-sprites", newPlainSprites)
	frameloop.Register("one-sprite", newOneSprite)
	frameloop.Register("transformed", newTransformed)
	frameloop.Register("animated", newAnimated)
	frameloop.Register("animated-pixelated", newAnimatedPixelated)
	frameloop.Register("battle", newBattle)
	frameloop.Register("backdrop", newBackdrop)
	frameloop.Register("tinted-backdrop", newTintedBackdrop)
	frameloop.Register("map", newMap)
	frameloop.Register("still", newStillMap)
	frameloop.Register("layer", newLayerMap)
	frameloop.Register("pixels", newPixels)

	var stats runtime.MemStats
	js.Global().Set("goMallocs", js.FuncOf(func(js.Value, []js.Value) any {
		runtime.ReadMemStats(&stats)
		return stats.Mallocs
	}))
	js.Global().Set("goNothing", js.FuncOf(func(js.Value, []js.Value) any { return nil }))
	frameloop.Run()
}
