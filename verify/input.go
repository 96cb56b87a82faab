package verify

import (
	"math"
	"slices"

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

func isKeyOnPad(b input.Button) bool {
	return b.Pad != 0 && !slices.Contains(input.PadButtons[:], b.Name)
}
