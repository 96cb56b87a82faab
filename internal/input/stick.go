package input

import "math"

const (
	// deadZone is the tilt up to which a stick reads 0. A worn one rests at over 0.1.
	deadZone = 0.2
	// pointingTilt is the tilt, after the dead zone, from which a stick points somewhere.
	pointingTilt = 0.25
	// sectorEdge is sin 22.5°, which gives each of the eight directions an equal share of the circle.
	sectorEdge = 0.38268343236508977
	// nearShare of those two is as far as a stick must leave a direction before it can press it again, so that noise does not.
	nearShare = 0.7
)

// Sticks are the left stick's x and y and then the right one's, each from -1 to 1, with y down.
type Sticks [4]float64

// Where each stick begins in Sticks and in Axes.
const (
	Left  = 0
	Right = 2
)

// Axes are Sticks as a pad reports them, in whole steps up to FullTilt. A recording holds those in a few bytes.
type Axes [4]int16

// FullTilt is that of an axis at its end. A pad with 8 bits to an axis has a quarter as many steps.
const FullTilt = 500

// axesOf rounds a reading. A stick in the dead zone is at rest, so that its noise is no change.
func axesOf(reading *Sticks) (a Axes) {
	for side := Left; side <= Right; side += Right {
		x, y := reading[side], reading[side+1]
		if t := tilt(x, y); t > deadZone && t <= math.MaxFloat64 {
			scale := FullTilt / max(1, math.Abs(x), math.Abs(y))
			a[side], a[side+1] = int16(math.Round(x*scale)), int16(math.Round(y*scale))
		}
	}
	return a
}

// PastDeadZone keeps each stick's angle, and stretches the tilts from deadZone to 1 over 0 to 1.
// Stored recordings rely on each bit of its result.
func (a Axes) PastDeadZone() (s Sticks) {
	for side := Left; side <= Right; side += Right {
		x, y := float64(a[side])/FullTilt, float64(a[side+1])/FullTilt
		if t := tilt(x, y); t > deadZone {
			scale := min(1, (t-deadZone)/(1-deadZone)) / t
			s[side], s[side+1] = x*scale, y*scale
		}
	}
	return s
}

// tilt rounds each product, so that no processor fuses them and a test agrees with a browser.
func tilt(x, y float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y)) }

// directions returns the bits of StickUp, StickDown, StickLeft and StickRight, for a stick that has gone a share of the way to them.
func directions(x, y, share float64) (bits uint32) {
	t := tilt(x, y)
	for i, along := range [...]float64{-y, y, -x, x} {
		if t >= share*pointingTilt && along > share*sectorEdge*t {
			bits |= 1 << uint(standardButtons+i)
		}
	}
	return bits
}

// isPushed reports whether the right stick points somewhere. The left one presses a button when it does.
func isPushed(s *Sticks) bool { return tilt(s[Right], s[Right+1]) >= pointingTilt }
