package sound

import (
	"slices"
	"time"
)

// The most voices at once. A new one takes the place of the oldest.
const (
	maxEffects   = 32
	maxPerEffect = 8 // room for a chord
	maxStreams   = 4 // each holds a connection, and a browser allows six to a server
	maxPerStream = 1
)

// A Moment is when a scene asked for a sound.
type Moment int

// The moments that a Mixer tells apart.
const (
	InPlay        Moment = iota
	InConstructor        // it waits for the run to begin
	InPause              // it is heard during this pause
)

// A Voice is one playback of a clip, from when it is asked for. A nil Voice is one that has ended.
type Voice struct {
	mixer  *Mixer
	clip   *Clip
	mix    Mix
	loop   bool
	moment Moment

	fresh bool          // it was asked for in this turn
	due   bool          // only the device has kept it from beginning,
	dueAt time.Duration // since this time

	track       Track // nil until it begins
	trackVolume float64
	playing     bool
}

// oneShot reports whether the voice is an effect that plays once, which is dropped rather than played late.
func (v *Voice) oneShot() bool { return v.clip.OneShot(v.loop) }

// OneShot reports whether playing the clip so is of use only at once.
func (c *Clip) OneShot(loop bool) bool { return !loop && !c.streamed() }

// Play asks for a clip to be played. Repeats within one turn are merged into the loudest, and share its Voice.
func (m *Mixer) Play(clip *Clip, mix Mix, loop bool, moment Moment) *Voice {
	m.endFinished()
	asked := Voice{mixer: m, clip: m.use(clip), mix: mix.bounded(), loop: loop, moment: moment, fresh: true}
	if asked.clip.broken {
		return nil
	}
	if duplicate := m.duplicateOf(&asked); duplicate != nil {
		if !duplicate.fresh || asked.mix.Volume > duplicate.mix.Volume {
			duplicate.SetVolume(asked.mix.Volume)
		}
		return duplicate
	}
	if !m.makeRoom(&asked) {
		return nil
	}
	v := new(asked) // only now, so that a repeat allocates nothing
	m.voices = append(m.voices, v)
	m.Changed()
	return v
}

// duplicateOf returns a voice that already is what is asked for, or nil.
// Looped effects have no duplicates, as the scene will want to stop each by itself.
func (m *Mixer) duplicateOf(asked *Voice) *Voice {
	for _, v := range m.voices {
		same := v.clip == asked.clip && v.loop == asked.loop && v.mix.alike(asked.mix)
		if same && (v.fresh && !v.loop || v.loop && v.clip.streamed()) {
			return v
		}
	}
	return nil
}

// makeRoom ends the voices that must give way to a new one. It reports false if the new one must give way itself.
func (m *Mixer) makeRoom(asked *Voice) bool {
	sameClip := func(v *Voice) bool { return v.clip == asked.clip }
	sameKind := func(v *Voice) bool { return v.clip.streamed() == asked.clip.streamed() }
	if asked.clip.streamed() {
		return m.keepUnder(maxPerStream, sameClip, true) && m.keepUnder(maxStreams, sameKind, true)
	}
	if asked.oneShot() {
		// Those that still wait from earlier turns would all begin at once.
		m.endIf(func(v *Voice) bool { return sameClip(v) && v.oneShot() && v.track == nil && !v.fresh })
	}
	return m.keepUnder(maxPerEffect, sameClip, asked.loop) && m.keepUnder(maxEffects, sameKind, asked.loop)
}

// keepUnder ends one voice of a group that is full: the oldest that does not loop, or else,
// if it may, the oldest. It reports whether the group then has room.
func (m *Mixer) keepUnder(most int, inGroup func(*Voice) bool, mayEndLoop bool) bool {
	var oldest *Voice
	count := 0
	for _, v := range m.voices {
		if !inGroup(v) {
			continue
		}
		count++
		if oldest == nil || oldest.loop && !v.loop {
			oldest = v
		}
	}
	if count < most {
		return true
	}
	if oldest.loop && !mayEndLoop {
		return false
	}
	oldest.Stop()
	return true
}

// Stop ends the voice, if it has not ended.
func (v *Voice) Stop() {
	if v != nil {
		v.mixer.endIf(func(other *Voice) bool { return other == v })
	}
}

// SetVolume changes the voice's volume.
func (v *Voice) SetVolume(volume float64) {
	volume = clamp(volume, 0, 1, 0)
	if v != nil && volume != v.mix.Volume {
		v.mix.Volume = volume
		v.mixer.Changed()
	}
}

// endIf is the one place where voices end.
func (m *Mixer) endIf(ends func(*Voice) bool) {
	m.voices = slices.DeleteFunc(m.voices, func(v *Voice) bool {
		if !ends(v) {
			return false
		}
		if v.track != nil {
			v.track.Close()
			v.track = nil
		}
		return true
	})
}

// endFinished ends the voices that have played to their end. Asking costs a call to the browser for each, so it asks once a turn.
func (m *Mixer) endFinished() {
	if !m.checkedEnds {
		m.checkedEnds = true
		m.endIf(func(v *Voice) bool { return v.track != nil && !v.loop && v.track.Ended() })
	}
}
