package sound

import (
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

// maxLateness is how long a one-shot waits for the device to start. The sound of the key
// that unlocks audio always has to wait. Any later, a player would not connect it with its cause.
const maxLateness = 500 * time.Millisecond

// Conditions are what the loop and its page allow.
type Conditions struct {
	State lifecycle.State
	// Off switches playing off in any state: voices are held, and new one-shots are dropped.
	Off bool
	// Seeking is set while game time moves with no sound, after which music goes on from its position.
	Seeking       bool
	Volume, Speed float64
}

// access is how far the browser lets a page make sound.
type access int

const (
	locked      access = iota // there has been no gesture
	starting                  // there has, and the device has yet to run
	open                      // it runs
	interrupted               // it ran, and the browser has taken it away: for a call, or the lock screen
)

// A Mixer holds the sounds of one loop.
type Mixer struct {
	out      Output
	poke     func()
	gameTime func() time.Duration

	cache  cache
	voices []*Voice // oldest first
	faults []string

	conditions Conditions
	access     access
	startingAt time.Duration // when access became starting

	dirty       bool // Settle has work to do
	mayWake     bool // something has happened that may let the device run
	checkedEnds bool // in this turn
	hasVolume   bool // the output has been given one
}

// NewMixer returns a Mixer that calls poke when it needs a call of Settle.
func NewMixer(out Output, poke func(), gameTime func() time.Duration) *Mixer {
	m := &Mixer{out: out, poke: poke, gameTime: gameTime, cache: cache{bySource: map[Source]*Clip{}}, mayWake: true}
	out.Watch(func() {
		m.mayWake = true
		m.Changed()
	})
	return m
}

// Changed asks for a Settle that looks at everything again.
func (m *Mixer) Changed() {
	m.dirty = true
	m.poke()
}

// Settle makes the output agree with what was asked for, and returns the messages for
// sounds that have turned out bad. If nothing has changed it costs next to nothing.
func (m *Mixer) Settle(c Conditions) (faults []string) {
	if m.dirty || c != m.conditions {
		m.settle(c)
	}
	faults, m.faults, m.checkedEnds = m.faults, nil, false
	return faults
}

func (m *Mixer) settle(c Conditions) {
	if c.Volume != m.conditions.Volume || !m.hasVolume {
		m.out.SetVolume(c.Volume)
	}
	m.conditions, m.hasVolume = c, true
	retry := m.mayWake
	m.dirty, m.mayWake = false, false
	m.unlock(retry)

	m.endFinished()
	for _, v := range m.voices {
		m.updateMoment(v)
	}
	m.endIf(func(v *Voice) bool { return v.clip.broken || v.clip.Freed() || v.oneShot() && m.missed(v) })
	for _, v := range m.voices {
		m.follow(v, retry)
	}
	m.trimCache()
}

// unlock finds out how far sound is allowed, and wakes the device if there is a new reason to think that it will run.
func (m *Mixer) unlock(retry bool) {
	status := m.out.Status()
	if status.Gestured && !status.Running && (retry || m.access == locked) {
		m.out.Wake()
		status = m.out.Status()
	}
	switch {
	case status.Running:
		m.access = open
	case m.access == open:
		m.access = interrupted
	case m.access == locked && status.Gestured:
		m.access, m.startingAt = starting, m.out.Now()
	}
}

// updateMoment keeps track of whether a voice belongs to the pause that is under way.
func (m *Mixer) updateMoment(v *Voice) {
	paused := m.conditions.State == lifecycle.Paused
	switch {
	case !paused && v.moment == InPause:
		v.moment = InPlay
	case paused && v.moment == InPlay && v.fresh && v.oneShot():
		v.moment = InPause // the tick that pauses may play a sound to say so
	}
}

// allowed reports whether the loop lets a voice be heard.
func (m *Mixer) allowed(v *Voice) bool {
	c := m.conditions
	if v.mix.Synced {
		return !c.Off && c.State == lifecycle.Running && m.rate(v) >= minPitch && m.rate(v) <= maxPitch
	}
	return !c.Off && (c.State == lifecycle.Running || c.State == lifecycle.Paused && v.moment == InPause)
}

// missed reports whether a one-shot can no longer be played in time.
func (m *Mixer) missed(v *Voice) bool {
	if v.track != nil { // one that has begun is held, unless the game goes on without it
		return m.conditions.Off && m.conditions.State == lifecycle.Running
	}
	if m.access == locked || m.access == interrupted {
		return true
	}
	if !m.allowed(v) {
		state := m.conditions.State
		beforeRun := state == lifecycle.Loading || state == lifecycle.Stopped
		return !beforeRun || v.moment != InConstructor
	}
	return v.due && m.out.Now()-v.dueAt > maxLateness
}

// follow begins, holds or resumes a voice. With retry it asks again for a stream
// to play, as Safari can refuse one until the next gesture.
func (m *Mixer) follow(v *Voice, retry bool) {
	v.advanceFade()
	if m.misplaced(v) {
		v.closeTrack()
	}
	if v.track == nil && m.allowed(v) && (m.access == starting || m.access == open) {
		m.place(v)
	}
	v.fresh = false
	wanted := m.allowed(v) && v.clip.ready
	if wanted && m.access == starting && !v.due {
		v.due, v.dueAt = true, m.out.Now()
	}
	heard := wanted && m.access == open
	if v.track == nil {
		if !heard {
			return
		}
		mix := v.mix
		mix.From, mix.Pitch = v.start, m.rate(v)
		v.track, v.trackVolume, v.trackRate = v.clip.media.Open(mix, v.loop), mix.Volume, mix.Pitch
	}
	if v.trackVolume != v.mix.Volume {
		v.trackVolume = v.mix.Volume
		v.track.SetVolume(v.trackVolume)
	}
	switch {
	case heard && (!v.playing || retry && v.clip.streamed()):
		v.track.Play()
	case !heard && v.playing:
		v.track.Pause()
		v.interruptFade()
		v.heldAt = m.gameTime()
	}
	v.playing = heard
	if heard && v.fade.left > 0 && !v.fade.sent {
		v.fade.sent = true
		v.track.Fade(v.fade.to, v.fade.left)
	}
}

// EndScene ends every voice. The clips stay, for the next scene.
func (m *Mixer) EndScene() {
	m.endIf(func(*Voice) bool { return true })
	m.retryStreams()
}

// Save returns a function that ends every voice, and asks again for the loops and the music of this moment.
// Each keeps its address, so the scene's handles still work.
func (m *Mixer) Save() (restore func()) {
	voices := slices.DeleteFunc(slices.Clone(m.voices), (*Voice).oneShot)
	asked := make([]Voice, len(voices))
	for i, v := range voices {
		v.advanceFade()
		asked[i] = *v
		asked[i].forgetTrack()
		asked[i].due = false
	}
	return func() {
		m.endIf(func(*Voice) bool { return true })
		for i, v := range voices {
			*v = asked[i]
			v.clip = m.use(v.clip)
		}
		m.voices = append(m.voices, voices...)
		m.Changed()
	}
}

// Close releases everything. The Mixer is of no use after that.
func (m *Mixer) Close() {
	m.EndScene()
	for _, c := range m.cache.bySource {
		m.unload(c)
	}
	clear(m.cache.bySource)
	m.out.Close()
}
