package verify

import (
	"context"
	"strings"
	"time"
)

var MemoryBytes = memoryBytes

// Occupy returns another Verifier of the same program, in which no run can play before leave is called.
func (v *Verifier) Occupy() (occupied *Verifier, leave func()) {
	occupied = &Verifier{MaxPlaying: 1, runtime: v.runtime, program: v.program, startBytes: v.startBytes, firstScene: v.firstScene}
	_, _ = occupied.enter(context.Background(), strings.NewReader(""), 1)
	return occupied, occupied.leave
}

func (r *Rules) TimeLimit(gameTime time.Duration) time.Duration { return r.timeLimit(gameTime) }
