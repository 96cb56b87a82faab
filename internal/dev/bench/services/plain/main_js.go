// Command plain is the smallest game. Its neighbours each add one service, to show what that costs to download.
package main

import (
	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/game"
)

func main() {
	frameloop.Register("game", game.NewRectangle)
	frameloop.Run()
}
