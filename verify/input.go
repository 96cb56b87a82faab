package verify

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/input"
)

// impossibleIn says why a game could not rely on an input as it does on a real player's, or returns "".
func impossibleIn(s *input.Snapshot) string {
	const farthest, mostTilt = 1e9, 1 + 1e-9
	reach := math.Abs(s.X) + math.Abs(s.Y) + math.Abs(s.WheelX) + math.Abs(s.WheelY) + math.Abs(s.MovedX) + math.Abs(s.MovedY)
	for _, fingers := range [...][]input.Contact{s.Fingers, s.Lifted} {
		for i, finger := range fingers {
			reach += math.Abs(finger.X) + math.Abs(finger.Y)
			if slices.ContainsFunc(fingers[:i], func(other input.Contact) bool { return other.ID == finger.ID }) {
				return "two fingers have one ID"
			}
		}
	}
	tilt := 0.0
	for _, sticks := range &s.Sticks {
		tilt = max(tilt, math.Hypot(sticks[0], sticks[1]), math.Hypot(sticks[2], sticks[3]))
	}
	switch {
	case !(reach <= farthest): // or it is NaN
		return "a position is out of range"
	case !(tilt <= mostTilt):
		return "a stick is tilted too far"
	case len(s.Typed) > input.MaxTypedBytes:
		return "too much is typed at once"
	case slices.ContainsFunc(s.Buttons, isKeyOnPad):
		return "a pad has no such button"
	}
	return ""
}

// impossibleTiming is impossibleIn for the times of a tick's presses.
func impossibleTiming(s *input.Snapshot, length, end time.Duration) string {
	const rounding = time.Microsecond
	least, greatest := input.TimingRange(length+rounding, end+rounding)
	for i, t := range s.Timings {
		switch {
		case !slices.ContainsFunc(s.Buttons, func(b input.Button) bool { return b.Pressed && b.Pad == t.Pad && b.Name == t.Name }):
			return fmt.Sprintf("%.80q has a time, and is not pressed", t.Name)
		case slices.ContainsFunc(s.Timings[:i], func(other input.Timing) bool { return other.Pad == t.Pad && other.Name == t.Name }):
			return fmt.Sprintf("a press of %.80q has two times", t.Name)
		case t.Micros < least || t.Micros > greatest:
			return fmt.Sprintf("a press of %.80q has a time that its tick could not have had", t.Name)
		}
	}
	return ""
}

func isKeyOnPad(b input.Button) bool {
	return b.Pad != 0 && !slices.Contains(input.PadButtons[:], b.Name)
}
