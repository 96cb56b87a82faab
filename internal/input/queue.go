package input

import (
	"slices"
	"time"
)

// MaxBacklog is how many presses of one button wait for a tick each. Any more
// merge into the last, so that the game never trails the player by more ticks than this.
const MaxBacklog = 8

// A Queue gathers one loop's input events. The zero value is empty.
type Queue struct {
	// Device is the one last used. Until there is one, it is the host's guess.
	Device Device

	buttons []button // those that are in use
	pointers

	padsRead, padsGiven padStates
	padPresses          [MaxPads]uint32 // what padsRead has down, and the reading before had not
	padTimes            [MaxPads]time.Duration
	stillNear           [MaxPads]uint32 // the directions that a stick has not clearly left since it pointed there
	connected           [MaxPads]bool

	eventAt time.Duration // see SetTime
	dealt   []timedPress  // by the latest call of Next
	timings []Timing

	typed          string
	wheelX, wheelY float64

	changed  bool // an event has come since the last call of Next
	snapshot Snapshot
}

type button struct {
	pad               Pad
	name              string
	down              bool // as of the latest event
	presses, releases int  // that no tick has seen
	releaseDue        bool // a tick has seen it held, and none has seen it released since

	pressTimes [MaxBacklog]time.Duration // of those presses, oldest first
}

func (b button) waiting() bool { return b.presses+b.releases > 0 }
func (b button) idle() bool    { return !b.down && !b.releaseDue && !b.waiting() }

// Next returns the next tick's input, which is good until the next call.
// A second press of one button waits for the tick after.
func (q *Queue) Next() Snapshot {
	q.changed = false
	q.snapshot.Buttons, q.dealt = q.snapshot.Buttons[:0], q.dealt[:0]
	inUse := 0
	for _, b := range q.buttons {
		if b.presses > 0 {
			q.dealt = append(q.dealt, timedPress{b.pad, b.name, b.pressTimes[0]})
			copy(b.pressTimes[:], b.pressTimes[1:])
		}
		if !b.idle() {
			q.snapshot.Buttons = append(q.snapshot.Buttons, b.next())
			q.buttons[inUse] = b
			inUse++
		}
	}
	q.buttons = q.buttons[:inUse]
	q.nextPointers(&q.snapshot)
	q.snapshot.Axes, q.snapshot.Sticks, q.snapshot.Triggers = q.padsGiven.axes, q.padsGiven.sticks, q.padsGiven.triggers
	q.snapshot.Connected, q.snapshot.Device = q.connected, q.Device
	q.snapshot.Typed, q.snapshot.WheelX, q.snapshot.WheelY = q.typed, q.wheelX, q.wheelY
	q.typed, q.wheelX, q.wheelY = "", 0, 0
	return q.snapshot
}

func (b *button) next() Button {
	pressed := b.presses > 0
	held := b.down || pressed // so that the shortest tap still moves something
	released := b.releases > 0 || b.releaseDue && !held
	b.presses, b.releases = max(0, b.presses-1), max(0, b.releases-1)
	b.releaseDue = held && !released
	return Button{Pad: b.pad, Name: b.name, Held: held, Pressed: pressed, Released: released}
}

// Clone returns a Queue that shares nothing with this one.
func (q *Queue) Clone() Queue {
	c := *q
	c.buttons, c.contacts, c.taps, c.lifts = slices.Clone(q.buttons), slices.Clone(q.contacts), slices.Clone(q.taps), slices.Clone(q.lifts)
	c.snapshot.Buttons, c.snapshot.Fingers, c.snapshot.Lifted = nil, slices.Clone(q.snapshot.Fingers), slices.Clone(q.snapshot.Lifted)
	c.dealt, c.timings, c.snapshot.Timings = nil, nil, nil
	return c
}

// Waiting reports whether Next would return anything new.
func (q *Queue) Waiting() bool { return q.changed || slices.ContainsFunc(q.buttons, button.waiting) }

// Nudge makes Waiting true until the next call of Next.
func (q *Queue) Nudge() { q.changed = true }

// Flush drops the presses, text and scrolling that no tick has seen, for when whatever
// they were meant for is over. What is down stays down, and what a tick saw held is still released.
func (q *Queue) Flush() {
	for i := range q.buttons {
		q.buttons[i].presses, q.buttons[i].releases = 0, 0
	}
	q.flushPointers()
	q.changed = false
	q.typed, q.wheelX, q.wheelY = "", 0, 0
}

// Reset is Flush for a fresh scene, which has seen nothing held.
func (q *Queue) Reset() {
	q.Flush()
	for i := range q.buttons {
		q.buttons[i].releaseDue = false
	}
}

// A KeyEvent is a keydown or a keyup.
type KeyEvent struct {
	Code            string
	Down, Repeat    bool
	Ctrl, Alt, Meta bool
	InField         bool // it went to a text field, so it may come from a keyboard on the screen

	Timestamp time.Duration // by the clock of frames
}

// Shortcut reports whether the event is meant for the browser, and not for a game.
func (e KeyEvent) Shortcut() bool {
	switch e.Code {
	case "ControlLeft", "ControlRight", "AltLeft", "AltRight", "MetaLeft", "MetaRight", "ShiftLeft", "ShiftRight":
		return false
	}
	return e.Ctrl || e.Alt || e.Meta
}

// Key takes a key event.
func (q *Queue) Key(e KeyEvent) {
	q.changed = true
	b := q.button(e.Code)
	switch {
	case !e.Down && (e.Code == "MetaLeft" || e.Code == "MetaRight"):
		q.ReleaseAll() // macOS sends no keyup for keys that came up while Cmd was down
	case !e.Down:
		b.release()
	case e.Shortcut():
	case e.Repeat:
		b.down = true // it may have been held since before the game had focus
	default:
		b.release() // in case its keyup went missing
		b.press(q.eventAt)
		if !e.InField {
			q.Device = Keyboard
		}
	}
}

// ReleaseAll lets go of every key, finger and pad, for when their own events will not come.
func (q *Queue) ReleaseAll() {
	q.changed = true
	for i := range q.buttons {
		q.buttons[i].release()
	}
	q.contacts = q.contacts[:0]
	q.ReleasePads()
}

func (b *button) press(at time.Duration) {
	b.down = true
	if b.presses < MaxBacklog {
		b.pressTimes[b.presses] = at
		b.presses++
	} else {
		b.releases = max(0, b.releases-1) // as if it had stayed down since the press before
	}
}

func (b *button) release() {
	if b.down {
		b.down = false
		b.releases = min(b.releases+1, b.presses+1) // a repeat puts a key down with no press
	}
}

// button returns a key or a pointer button by its name. The pointer is good until the next call.
func (q *Queue) button(name string) *button { return q.buttonOn(0, name) }

func (q *Queue) buttonOn(pad Pad, name string) *button {
	i := slices.IndexFunc(q.buttons, func(b button) bool { return b.pad == pad && b.name == name })
	if i < 0 {
		i = len(q.buttons)
		q.buttons = append(q.buttons, button{pad: pad, name: name})
	}
	return &q.buttons[i]
}
