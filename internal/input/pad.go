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
	axes     [MaxPads]Axes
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

// ReadPads takes a reading, and reports whether it has a new press. The scene gets it only with [Queue.GivePads].
func (q *Queue) ReadPads(reading *Pads) (pressed bool) {
	q.changed = q.changed || reading.Connected != q.connected
	q.connected, q.padTimes = reading.Connected, reading.Changed
	for i := range MaxPads {
		axes := axesOf(&reading.Sticks[i])
		sticks := axes.PastDeadZone()
		q.padsRead.axes[i], q.padsRead.sticks[i] = axes, sticks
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
