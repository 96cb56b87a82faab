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

	placed bool          // it is decided where its next track begins,
	start  time.Duration // which is here

	track                  Track // nil until it begins
	trackVolume, trackRate float64
	playing                bool
	heldAt                 time.Duration // the game time at which it last stopped playing
	fade                   fade
}

// oneShot reports whether the voice is an effect that plays once, which is dropped rather than played late.
func (v *Voice) oneShot() bool { return v.clip.OneShot(v.mix, v.loop) }

// OneShot reports whether playing the clip so is of use only at once.
func (c *Clip) OneShot(mix Mix, loop bool) bool { return !loop && !mix.Synced && !c.streamed() }

// lasting reports whether the voice gives way only to another that is.
func (v *Voice) lasting() bool { return v.loop || v.mix.Synced }

// Play asks for a clip to be played. Repeats within one turn are merged into the loudest, and share its Voice.
func (m *Mixer) Play(clip *Clip, mix Mix, loop bool, moment Moment) *Voice {
	m.endFinished()
	asked := Voice{mixer: m, clip: m.use(clip), mix: mix.Bounded(), loop: loop, moment: moment, fresh: true}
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
		same := v.clip == asked.clip && v.loop == asked.loop && v.mix.Alike(asked.mix.Playback)
		together := v.mix.Began == asked.mix.Began
		if same && (v.fresh && !v.loop && (together || !v.mix.Synced) || v.loop && v.clip.streamed() && together) {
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
	return m.keepUnder(maxPerEffect, sameClip, asked.lasting()) && m.keepUnder(maxEffects, sameKind, asked.lasting())
}

// keepUnder ends one voice of a group that is full: the oldest that is not lasting, or else,
// if it may, the oldest. It reports whether the group then has room.
func (m *Mixer) keepUnder(most int, inGroup func(*Voice) bool, mayEndLasting bool) bool {
	var oldest *Voice
	count := 0
	for _, v := range m.voices {
		if !inGroup(v) {
			continue
		}
		count++
		if oldest == nil || oldest.lasting() && !v.lasting() {
			oldest = v
		}
	}
	if count < most {
		return true
	}
	if oldest.lasting() && !mayEndLasting {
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

// SetVolume changes the voice's volume, and ends any fade.
func (v *Voice) SetVolume(volume float64) {
	volume = clamp(volume, 0, 1, 0)
	if v != nil && (volume != v.mix.Volume || v.fade.left > 0) {
		v.interruptFade()
		v.mix.Volume, v.fade = volume, fade{}
		v.mixer.Changed()
	}
}

// endIf is the one place where voices end.
func (m *Mixer) endIf(ends func(*Voice) bool) {
	m.voices = slices.DeleteFunc(m.voices, func(v *Voice) bool {
		if !ends(v) {
			return false
		}
		v.closeTrack()
		return true
	})
}

// closeTrack silences the voice. Unless that has ended, it will begin again at its position.
func (v *Voice) closeTrack() {
	if v.track != nil {
		v.advanceFade()
		v.track.Close()
	}
	v.forgetTrack()
}

func (v *Voice) forgetTrack() { v.track, v.playing, v.placed, v.fade.sent = nil, false, false, false }

func (v *Voice) finished() bool { return v.track != nil && !v.loop && v.track.Ended() }

// endFinished ends the voices that have played to their end. Asking costs a call to the browser for each, so it asks once a turn.
func (m *Mixer) endFinished() {
	if !m.checkedEnds {
		m.checkedEnds = true
		m.endIf((*Voice).finished)
	}
}
