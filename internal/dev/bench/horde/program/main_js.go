// Command program runs package horde, and offers its page the times of the rollbacks.
package main

import (
	"syscall/js"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/dev/bench/horde"
)

func main() {
	var game *horde.Game
	frameloop.Register("horde", func(env *frameloop.Env) *horde.Game {
		game = horde.New(env)
		return game
	})
	js.Global().Set("rollbackMs", js.FuncOf(func(js.Value, []js.Value) any {
		var pairs []any
		for i := range game.WholeMs {
			pairs = append(pairs, []any{game.WholeMs[i], game.TicksMs[i]})
		}
		return pairs
	}))
	frameloop.Run()
}
