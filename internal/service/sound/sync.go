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
	// It must stay so for this long, as WebKit gives wild positions for a moment after a pause.
	farFor = 200 * time.Millisecond
)

// A Sync makes a clock of a Mixer's oldest synced voice, for the loop to follow.
type Sync struct {
	Leader loop.Leader

	mixer  *Mixer
	voice  *Voice // that the readings are of
	track  Track
	nearAt time.Duration // when the voice was last near game time, or stood still
	moved  bool          // the voice was sent to its position, and has yet to play there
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
		s.nearAt = m.out.Now()
		s.Leader.Reset()
		s.Leader.Stands(game)
	}
	if v.track == nil { // it waits for the decoder or the device
		return true
	}

	r := v.track.Read(v.mix.Position(game))
	now, shows := m.out.Now(), v.mix.GameTime(r.Position)
	switch {
	case !r.Moving:
		s.nearAt = now
		s.Leader.Stands(shows)
	case !s.Leader.Lost() && shows >= game-maxVoiceBehind && shows <= game+maxVoiceAhead:
		s.nearAt, s.moved = now, false
		s.Leader.Runs(now, shows-time.Duration(float64(r.Latency)*m.conditions.Speed), m.conditions.Speed)
	case now-s.nearAt < farFor: // the reading is passed over
	case s.moved: // a stream cannot move if its server gives only whole files
		return false
	default:
		s.moved = true
		v.closeTrack()
		m.Changed()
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
