package main

import "github.com/frameloop/frameloop/internal/dev/bench/snapshots"

func main() {
	p := newPile(100)
	for range 300 {
		p.step()
	}
	snapshots.Offer(map[string]snapshots.World{"box2d": {Root: p, Tick: p.step}})
}
