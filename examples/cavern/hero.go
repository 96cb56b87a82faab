package main

import (
	"math"

	"github.com/frameloop/frameloop"
)

// How the hero handles, in pixels and seconds.
const (
	halfWidth, heroHeight = 4, 13

	runSpeed, acceleration = 100, 900
	gravity, fallSpeed     = 900, 320
	jumpSpeed              = 320 // over three tiles high

	// A jump still counts this long after leaving a ledge, or this long before landing.
	lateJumpSeconds, earlyJumpSeconds = 0.1, 0.12
)

// A body is anything that has a place.
type body struct {
	x, y     frameloop.Smooth
	velocity vec
}

func bodyAt(p vec) body { return body{x: frameloop.SmoothAt(p.x), y: frameloop.SmoothAt(p.y)} }

func (b *body) at() vec                       { return vec{b.x.Value(), b.y.Value()} }
func (b *body) drawnAt(f frameloop.Frame) vec { return vec{b.x.At(f), b.y.At(f)} }

type hero struct {
	body
	facing   float64 // 1 for right, -1 for left
	grounded bool

	// Each of these counts down.
	mayJumpSeconds, wantsJumpSeconds, safeSeconds float64
}

func heroAt(feet vec) hero { return hero{body: bodyAt(feet), facing: 1, grounded: true} }

// steer sets the hero's velocity, and reports whether a jump began.
func (h *hero) steer(t frameloop.Tick, want intent) (jumped bool) {
	h.mayJumpSeconds -= t.Seconds
	h.wantsJumpSeconds -= t.Seconds
	h.safeSeconds -= t.Seconds
	if h.grounded {
		h.mayJumpSeconds = lateJumpSeconds
	}
	if want.jump {
		h.wantsJumpSeconds = earlyJumpSeconds
	}
	if want.run != 0 {
		h.facing = want.run
	}
	h.velocity.x += clamp(want.run*runSpeed-h.velocity.x, -acceleration*t.Seconds, acceleration*t.Seconds)

	pull := gravity * t.Seconds
	if h.velocity.y < 0 && !want.higher {
		pull *= 2.5 // letting go cuts a jump short
	}
	h.velocity.y = min(h.velocity.y+pull, fallSpeed)

	if h.mayJumpSeconds <= 0 || h.wantsJumpSeconds <= 0 {
		return false
	}
	h.velocity.y, h.mayJumpSeconds, h.wantsJumpSeconds = -jumpSpeed, 0, 0
	return true
}

// move goes across and then up or down, so that the hero slides along walls. A tick must move it less than a tile.
func (h *hero) move(t frameloop.Tick, l level) {
	from := h.at()
	x, y := from.x+h.velocity.x*t.Seconds, from.y+h.velocity.y*t.Seconds
	if inRock(l, x, from.y) {
		x, h.velocity.x = from.x, 0
	}
	floor := math.Ceil(from.y/tile) * tile // the first edge of a tile at or below the feet
	h.grounded = y >= floor && (l.isFloor(cellAt(x-halfWidth, floor)) || l.isFloor(cellAt(x+halfWidth, floor)))
	switch {
	case h.grounded:
		y, h.velocity.y = floor, 0
	case inRock(l, x, y):
		y, h.velocity.y = from.y, 0
	}
	h.x.Set(t, x)
	h.y.Set(t, y)
}

// inRock reports whether a hero with its feet at x, y would have a corner in rock.
func inRock(l level, x, y float64) bool {
	left, right, top, bottom := x-halfWidth, x+halfWidth, y-heroHeight, y-0.001
	return l.at(cellAt(left, top)) == rock || l.at(cellAt(right, top)) == rock ||
		l.at(cellAt(left, bottom)) == rock || l.at(cellAt(right, bottom)) == rock
}

func clamp(v, lowest, highest float64) float64 { return max(lowest, min(v, highest)) }
