package lab

import (
	"math"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/loop"
)

const (
	courtLong, courtHigh = 280, 56 // narrow enough for a phone
	ballPerSecond        = 150
	bounceSeconds        = 0.8
)

// interpolation draws one slowly updated ball with and without blending, on the visitor's own frames.
type interpolation struct {
	balls [2]ball
}

type point struct{ x, y float64 }

type ball struct {
	loop          *loop.Loop
	before, after point
	drawn         []point // the latest frames
	moves         history
}

func newInterpolation(s setup) experiment {
	e := new(interpolation)
	for i := range e.balls {
		e.balls[i].loop = newLoop(func(c *loop.Config) { c.TickRate, c.Interpolate = s.ParamFloat("rate", 10, 1, 60), i == 1 })
		e.balls[i].frame(0)
	}
	return e
}

func (e *interpolation) frame(now, _ time.Duration) {
	e.balls[0].frame(now)
	e.balls[1].frame(now)
}

func (b *ball) frame(now time.Duration) {
	b.loop.Advance(now, func(t loop.Tick) bool {
		along, phase := math.Mod(ballPerSecond*t.End.Seconds(), 2*courtLong), math.Mod(t.End.Seconds()/bounceSeconds, 1)
		b.before, b.after = b.after, point{courtLong - math.Abs(courtLong-along), 4 * courtHigh * phase * (1 - phase)}
		return true
	})
	alpha := b.loop.Alpha()
	p := point{b.before.x + (b.after.x-b.before.x)*alpha, b.before.y + (b.after.y-b.before.y)*alpha}
	if n := len(b.drawn); n > 0 {
		b.moves.add(math.Hypot(p.x-b.drawn[n-1].x, p.y-b.drawn[n-1].y))
	}
	const trailFrames = 45
	b.drawn = append(b.drawn[max(0, len(b.drawn)-trailFrames):], p)
}

func (b *ball) largestMove() float64 {
	if b.loop.Ticks() < 2 {
		return unknown
	}
	return slices.Max(b.moves.latest(120))
}

func (e *interpolation) draw(b board) {
	for i := range e.balls {
		ball := &e.balls[i]
		l := b.lane(i, 112, [...]verdict{wrong, right}[i], [...]string{"Latest update", "Interpolated"}[i], figure(ball.largestMove(), 1, " px at most"))
		left, floor := (b.width-courtLong)/2, l.bottom()-runnerSize/2
		l.FillRect(l.left, l.bottom(), l.length, 1, l.rule)
		for _, p := range ball.drawn {
			l.runner(left+p.x, floor-p.y, 4, 0.5)
		}
		p := ball.drawn[len(ball.drawn)-1]
		l.runner(left+p.x, floor-p.y, runnerSize, 1)
	}
}

func (e *interpolation) report(results map[string]float64) {
	results["latest"], results["blended"] = e.balls[0].largestMove(), e.balls[1].largestMove()
}
