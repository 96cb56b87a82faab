package main

import (
	"errors"
	"testing"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
)

// Explore plays by itself for two seconds. It finds panics, NaNs, and whatever would make a replay differ.
func TestExploringFindsNoFault(t *testing.T) {
	frametest.Explore(t, newGame, func(g *game) error {
		if x := g.paddleX.Value(); x < 0 || x > g.width {
			return errors.New("the paddle has left the screen")
		}
		return nil
	})
}

func TestThePaddleMovesAsFarOnEveryScreen(t *testing.T) {
	for _, hz := range []float64{30, 60, 144} {
		g := frametest.New(t, newGame, frametest.Hz(hz))
		from := g.Values()["paddle"]
		g.Hold(frameloop.KeyRight)
		g.Run(time.Second / 2)
		if moved := g.Values()["paddle"] - from; moved < paddleSpeed/2-1 || moved > paddleSpeed/2+1 {
			t.Errorf("at %v Hz the paddle moved by %v", hz, moved)
		}
	}
}

func TestFollowingTheBallScores(t *testing.T) {
	g := frametest.New(t, newGame)
	scored := g.RunUntil(time.Minute, func() bool {
		x, y := g.Picture().All(frametest.Circle)[0].Center()
		g.Touch(1, x, y)
		return g.Values()["score"] == 5
	})
	if !scored {
		t.Errorf("after a minute the screen says %q", g.Picture().Texts())
	}
}
