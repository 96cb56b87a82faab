package sound

import (
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/loop"
)

// A voice that is further than this from game time goes to its position. The game would otherwise
// stand still for long, or be too slow ever to catch up.
const (
	maxVoiceBehind = time.Second
	maxVoiceAhead  = 5 * time.Second
)

// A Sync makes a clock of a Mixer's oldest synced voice, for the loop to follow.
type Sync struct {
	Leader loop.Leader

	mixer *Mixer
	voice *Voice // that the readings are of
	track Track
	moved bool // the voice was sent to its position, and has yet to play there
}

// NewSync returns the Sync of a Mixer.
func NewSync(m *Mixer) *Sync { return &Sync{mixer: m, Leader: NewLeader()} }

// NewLeader returns a Leader that suits an audio clock.
func NewLeader() loop.Leader {
	return loop.Leader{Slack: time.Millisecond, Far: 40 * time.Millisecond, Memory: time.Second}
}

// Read gives the Leader a reading, and reports whether the loop should follow it. Call it after each Settle, with the loop's game time.
func (s *Sync) Read(game time.Duration) (leads bool) {
	m, v := s.mixer, s.mixer.leadingVoice()
	if v == nil {
		s.voice, s.moved = nil, false
		return false
	}
	if v != s.voice || v.track != s.track {
		s.voice, s.track, s.moved = v, v.track, s.moved && v == s.voice
		s.Leader.Reset()
		s.Leader.Stands(game)
	}
	if v.track == nil { // it waits for the decoder or the device
		return true
	}

	r := v.track.Read(v.mix.Position(game))
	shows := v.mix.GameTime(r.Position)
	switch {
	case !r.Moving:
		s.Leader.Stands(shows)
	case s.Leader.Lost() || shows < game-maxVoiceBehind || shows > game+maxVoiceAhead:
		if !s.moved { // once, as a stream cannot move if its server gives only whole files
			s.moved = true
			v.closeTrack()
			m.Changed()
		}
		return false
	default:
		s.moved = false
		speed := m.conditions.Speed
		s.Leader.Runs(m.out.Now(), shows-time.Duration(float64(r.Latency)*speed), speed)
	}
	return true
}

// leadingVoice returns the oldest synced voice that is heard or is about to be, or nil.
func (m *Mixer) leadingVoice() *Voice {
	if m.access != open && (m.access != starting || m.out.Now()-m.startingAt > maxLateness) {
		return nil
	}
	m.endIf(func(v *Voice) bool { return v.mix.Synced && v.finished() })
	if i := slices.IndexFunc(m.voices, func(v *Voice) bool { return v.mix.Synced && m.allowed(v) }); i >= 0 {
		return m.voices[i]
	}
	return nil
}

// A motion tells whether a track moves from its positions, as a browser has no other sure sign of that.
type motion struct {
	position time.Duration
	movedAt  time.Duration
	moving   bool
}

// read takes the track's position at a moment.
func (m *motion) read(now, position, latency time.Duration) Reading {
	const rounding, longestBlock = time.Millisecond / 2, 120 * time.Millisecond
	switch {
	case (position - m.position).Abs() > rounding:
		m.position, m.movedAt, m.moving = position, now, true
	case now-m.movedAt > longestBlock:
		m.moving = false
	}
	return Reading{Position: position, Latency: latency, Moving: m.moving}
}
