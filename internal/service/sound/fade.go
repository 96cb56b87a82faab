package sound

import "time"

// A fade takes a voice's volume along a straight line. It goes by real time while the voice plays, and by game time
// while it does not. So a pause holds it, and a seek takes it along.
type fade struct {
	to           float64
	length, left time.Duration // left is 0 once it is over
	at, gameAt   time.Duration // when left and the voice's volume were last brought up to date
	sent         bool          // the track is making it
}

// unknownVolume is that of a track whose fade was cut short. It differs from any volume, so the track is given one again.
const unknownVolume = -1

// FadeTo changes the voice's volume gradually. Asking again for the fade that is under way changes nothing.
func (v *Voice) FadeTo(volume float64, over time.Duration) {
	if v == nil || over <= 0 {
		v.SetVolume(volume)
		return
	}
	volume = clamp(volume, 0, 1, 0)
	v.advanceFade()
	if v.fade.left > 0 && v.fade.to == volume && v.fade.length == over || v.fade.left == 0 && v.mix.Volume == volume {
		return
	}
	v.interruptFade()
	v.fade = fade{to: volume, length: over, left: over, at: v.mixer.out.Now(), gameAt: v.mixer.gameTime()}
	v.mixer.Changed()
}

// advanceFade brings the volume up to date. Call it before v.playing changes.
func (v *Voice) advanceFade() {
	f := &v.fade
	if f.left == 0 {
		return
	}
	now, game := v.mixer.out.Now(), v.mixer.gameTime()
	passed := game - f.gameAt
	if v.playing {
		passed = now - f.at
	}
	left := max(0, f.left-passed)
	v.mix.Volume = f.to + (v.mix.Volume-f.to)*float64(left)/float64(f.left)
	f.left, f.at, f.gameAt = left, now, game
	if f.sent {
		v.trackVolume = v.mix.Volume
	}
}

func (v *Voice) interruptFade() {
	if v.fade.sent {
		v.fade.sent, v.trackVolume = false, unknownVolume
	}
}

// fadeSteps returns the volumes that a browser's track makes a fade from, each at the end of its step, and the length of a step.
func fadeSteps(from, to float64, over time.Duration) (volumes []float64, step time.Duration) {
	const mostSteps, shortestStep = 48, 5 * time.Millisecond
	steps := max(1, min(over/shortestStep, mostSteps))
	for left := steps - 1; left >= 0; left-- {
		volumes = append(volumes, to+(from-to)*float64(left)/float64(steps))
	}
	return volumes, over / steps
}
