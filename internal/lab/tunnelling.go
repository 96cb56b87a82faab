package lab

import (
	"math"
	"math/rand/v2"
	"time"
)

// The physics has units of its own, drawn to fit the lane.
const (
	rangeLength = 400
	wallAt      = 260
	touchWithin = 8 // half the wall's thickness, and the ball's radius
	restSeconds = 0.45
)

// tunnelling fires balls at a wall, with variable and with fixed steps, at several frame rates.
type tunnelling struct {
	cannons []*cannon
}

type cannon struct {
	trial
	rng *rand.Rand

	launchPerSecond, x, perSecond float64
	restLeft                      float64 // seconds until the next ball
	trail                         []float64
	balls, through                float64
}

func newTunnelling(s setup) experiment {
	e := new(tunnelling)
	for _, t := range newTrials() {
		e.cannons = append(e.cannons, &cannon{trial: t, rng: rand.New(rand.NewPCG(2, 2)), launchPerSecond: s.ParamFloat("speed", 1500, 100, 1800)})
	}
	return e
}

func (e *tunnelling) frame(now, _ time.Duration) {
	for _, c := range e.cannons {
		c.until(now, c.update)
	}
}

func (c *cannon) update(seconds float64) {
	if c.perSecond == 0 {
		c.restLeft -= seconds
		if c.restLeft <= 0 {
			c.x, c.perSecond, c.trail = 80*c.rng.Float64(), c.launchPerSecond, c.trail[:0]
		}
		return
	}
	c.trail = append(c.trail, c.x)
	c.x += c.perSecond * seconds
	switch {
	case math.Abs(c.x-wallAt) <= touchWithin:
		c.x = wallAt - touchWithin
	case c.x > rangeLength:
		c.x = rangeLength
		c.through++
	default:
		return
	}
	c.balls, c.perSecond, c.restLeft = c.balls+1, 0, restSeconds
}

func (e *tunnelling) draw(b board) {
	for i, c := range e.cannons {
		l := b.lane(i, 54, c.verdict, c.title+", "+figure(c.display.hz, 0, " fps"), figure(c.percentThrough(), 0, "% through"))
		at := func(x float64) float64 { return l.left + 6 + x/rangeLength*(l.length-12) }
		l.FillRect(l.left, l.middle(), l.length, 1, l.rule)
		const ballSize = 12
		halfWall := max(2, at(wallAt)-at(wallAt-touchWithin)-ballSize/2) // so that a ball which has hit it touches it
		l.FillRect(at(wallAt)-halfWall, l.top, 2*halfWall, l.height, l.ink)
		for _, x := range c.trail {
			l.runner(at(x), l.middle(), 4, 0.55)
		}
		l.runner(at(c.x), l.middle(), ballSize, 1)
	}
}

// percentThrough is unknown until a ball has landed.
func (c *cannon) percentThrough() float64 { return 100 * c.through / c.balls }

func (e *tunnelling) report(results map[string]float64) {
	for _, c := range e.cannons {
		results[c.name] = c.percentThrough()
	}
}
