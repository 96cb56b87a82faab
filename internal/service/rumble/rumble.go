// Package rumble shakes the gamepads of a player who is playing.
package rumble

import (
	"time"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/stage"
)

// longest is the most that browsers allow.
const longest = 5 * time.Second

type service struct {
	link    stage.Link
	host    stage.Screen // kept to stop what it began
	shaking [input.MaxPads]bool
}

// Shake replaces a pad's rumble. It takes any arguments at all.
func Shake(env stage.Env, pad int, strength float64, d time.Duration) {
	host, open := env.Link().Screen()
	if !open || !env.Current() || pad < 0 || pad >= input.MaxPads || !hasPads(env.Link()) {
		return
	}
	s := stage.Use(env.Link(), func(link stage.Link) *service { return &service{link: link, host: host} })
	if strength > 0 && d > 0 {
		s.shaking[pad] = true
		host.Rumble(pad, min(strength, 1), min(d, longest))
	} else {
		s.stop(pad)
	}
}

// hasPads is false where the pads may be working another game.
func hasPads(link stage.Link) bool {
	status := link.Status()
	return status.Listening && status.Focused
}

// Notice implements [stage.Service].
func (s *service) Notice(n stage.Notice) {
	if n == stage.StateChanged || n == stage.SceneEnded || n == stage.TurnEnding && !hasPads(s.link) {
		for pad := range s.shaking {
			s.stop(pad)
		}
	}
}

func (s *service) stop(pad int) {
	if s.shaking[pad] {
		s.shaking[pad] = false
		s.host.Rumble(pad, 0, 0)
	}
}
