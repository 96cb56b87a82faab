package input

import (
	"math"
	"strings"
	"time"
)

// MaxPads is how many pads a game can tell apart. Chrome reports four at most.
const MaxPads = 8

// PadButtons names the bits of [Pads.Down]. The first sixteen are the buttons of a standard
// pad, in the browser's order. The rest are the directions of its left stick.
var PadButtons = [...]string{
	"PadA", "PadB", "PadX", "PadY", "PadL1", "PadR1", "PadL2", "PadR2",
	"PadSelect", "PadStart", "PadL3", "PadR3", "PadUp", "PadDown", "PadLeft", "PadRight",
	StickUp, StickDown, StickLeft, StickRight,
}

// The left stick's directions count as buttons, so that a tick sees even the shortest flick.
const (
	StickUp    = "PadStickUp"
	StickDown  = "PadStickDown"
	StickLeft  = "PadStickLeft"
	StickRight = "PadStickRight"
)

const (
	standardButtons = 16
	// deadZone is the tilt up to which a stick reads 0. A worn one rests at over 0.1.
	deadZone = 0.2
	// pointingTilt is the tilt, after the dead zone, from which a stick points somewhere.
	pointingTilt = 0.25
	// sectorEdge is sin 22.5°, which gives each of the eight directions an equal share of the circle.
	sectorEdge = 0.38268343236508977
	// nearShare of those two is as far as a stick must leave a direction before it can press it again, so that noise does not.
	nearShare = 0.7
	// triggerDeadZone is the pull up to which a trigger reads 0.
	triggerDeadZone = 0.05
)

func isPadButton(name string) bool { return strings.HasPrefix(name, "Pad") }

func isStickDirection(name string) bool { return strings.HasPrefix(name, "PadStick") }

// A Pad is where a button is: 1 for the first pad, and so on. The keyboard and the pointer are 0.
type Pad int

// Pads is a reading of all the pads, by number. One that is not plugged in is at rest.
type Pads struct {
	Connected [MaxPads]bool
	Down      [MaxPads]uint32 // a bit for each of PadButtons
	Sticks    [MaxPads]Sticks
	Pulls     [MaxPads][2]float64    // of the left and the right trigger, from 0 to 1
	Changed   [MaxPads]time.Duration // when it last did, by the clock of frames
}

// padStates are what is left of a reading past the dead zones.
type padStates struct {
	down     [MaxPads]uint32
	sticks   [MaxPads]Sticks
	triggers [MaxPads]Triggers
}

// Triggers are the pulls of the left and the right one, up to FullPull.
type Triggers [2]uint8

// FullPull is that of a trigger which is all the way down.
const FullPull = math.MaxUint8

func pastTriggerDeadZone(pull float64) uint8 {
	if pull > triggerDeadZone { // and so not NaN
		return uint8(math.Round(FullPull * min(1, (pull-triggerDeadZone)/(1-triggerDeadZone))))
	}
	return 0
}

// Sticks are the left stick's x and y and then the right one's, each from -1 to 1, with y down.
type Sticks [4]float64

// Where each stick begins in Sticks.
const (
	Left  = 0
	Right = 2
)

// tilt rounds each product, so that no processor fuses them and a test agrees with a browser.
func tilt(x, y float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y)) }

// pastDeadZone keeps a stick's angle, and stretches the tilts from deadZone to 1 over 0 to 1.
func pastDeadZone(x, y float64) (float64, float64) {
	t := tilt(x, y)
	if t > deadZone && t <= math.MaxFloat64 {
		scale := min(1, (t-deadZone)/(1-deadZone)) / t
		return x * scale, y * scale
	}
	return 0, 0
}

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

// ReadPads takes a reading, and reports whether it has a new press. The scene gets it only with [Queue.GivePads].
func (q *Queue) ReadPads(reading *Pads) (pressed bool) {
	q.changed = q.changed || reading.Connected != q.connected
	q.connected, q.padTimes = reading.Connected, reading.Changed
	for i := range MaxPads {
		raw, sticks := &reading.Sticks[i], &q.padsRead.sticks[i]
		for side := Left; side <= Right; side += Right {
			sticks[side], sticks[side+1] = pastDeadZone(raw[side], raw[side+1])
		}
		q.padsRead.triggers[i] = Triggers{pastTriggerDeadZone(reading.Pulls[i][0]), pastTriggerDeadZone(reading.Pulls[i][1])}
		down := reading.Down[i] | directions(sticks[Left], sticks[Left+1], 1)
		q.padPresses[i] = down &^ q.padsRead.down[i] &^ q.stillNear[i]
		q.padsRead.down[i] = down
		q.stillNear[i] = (q.stillNear[i] | down) & directions(sticks[Left], sticks[Left+1], nearShare)
		pressed = pressed || q.padPresses[i] != 0
	}
	return pressed
}

// GivePads passes on the latest reading. A button that went down in one which was
// not passed on is held with no press, like a key that was down before the focus came.
// gameTime converts from the clock of frames.
func (q *Queue) GivePads(gameTime func(time.Duration) time.Duration) {
	q.givePads(&q.padsRead, gameTime)
}

// ReleasePads puts the pads at rest until the next GivePads.
func (q *Queue) ReleasePads() { q.givePads(&padsAtRest, nil) }

var padsAtRest padStates

func (q *Queue) givePads(pads *padStates, gameTime func(time.Duration) time.Duration) {
	if *pads == q.padsGiven {
		return
	}
	for i, down := range &pads.down {
		if isPushed(&pads.sticks[i]) && !isPushed(&q.padsGiven.sticks[i]) {
			q.Device = Gamepad
		}
		toggled := down ^ q.padsGiven.down[i]
		for bit := range uint(len(PadButtons)) {
			if toggled>>bit&1 == 0 {
				continue
			}
			b := q.buttonOn(Pad(i+1), PadButtons[bit])
			switch {
			case down>>bit&1 == 0:
				b.release()
			case q.padPresses[i]>>bit&1 != 0:
				b.press(gameTime(q.padTimes[i]))
				q.Device = Gamepad
			default:
				b.down = true
			}
		}
	}
	q.padsGiven, q.changed = *pads, true
}

// isPushed reports whether the right stick points somewhere. The left one presses a button when it does.
func isPushed(s *Sticks) bool { return tilt(s[Right], s[Right+1]) >= pointingTilt }
