package lab

import (
	"math"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/service/sound"
)

const (
	beat         = 500 * time.Millisecond
	beatPixels   = 60 // from one notch of a track to the next
	audioBlock   = 20 * time.Millisecond
	musicHitch   = 400 * time.Millisecond
	musicHitchAt = time.Second
)

// music runs two loops against a click track, and keeps frames from both for a hitch.
// The track is the experiment's own time, so it needs no sound. Once it is heard, that time follows it.
type music struct {
	clicks frameloop.Sound
	voice  frameloop.Voice
	heard  bool

	now, hitchAt  time.Duration
	plain, synced *mover
	leader        loop.Leader
	behindMs      [2]float64 // as of each loop's latest frame
}

func newMusic(s setup) experiment {
	const perSecond = 8000
	samples := make([]float32, perSecond*beat/time.Second)
	for i := range samples {
		seconds := float64(i) / perSecond
		samples[i] = float32(0.5 * math.Exp(-150*seconds) * math.Sin(2*math.Pi*1000*seconds))
	}
	e := &music{
		clicks: s.SoundFromSamples(perSecond, samples).Synced(), hitchAt: musicHitchAt,
		plain: newMover(0, nil), synced: newMover(0, nil), leader: sound.NewLeader(),
	}
	e.synced.Follow(&e.leader)
	e.frame(0, 0)
	return e
}

func (e *music) receive(now time.Duration, name, _ string) {
	switch {
	case name == "hitch":
		e.hitchAt = now
	case e.heard:
		e.voice.Stop()
		e.heard = false
	default:
		e.voice, e.heard = e.clicks.From(now).Loop(), true
	}
}

func (e *music) frame(now, _ time.Duration) {
	e.now = now
	if now >= e.hitchAt && now < e.hitchAt+musicHitch {
		return
	}
	e.leader.Runs(now, now.Truncate(audioBlock), 1)
	for i, m := range [...]*mover{e.plain, e.synced} {
		m.frame(now)
		e.behindMs[i] = max(0, loop.Ms(now-m.GameTime()))
	}
}

func (e *music) draw(b board) {
	reading := "silent"
	if e.heard {
		reading = "playing"
	}
	b.lane(0, laneHeight, neutral, "The click track", reading).dance(e.now)
	b.lane(1, laneHeight, wrong, "A plain loop", figure(e.behindMs[0], 0, " ms behind")).dance(e.plain.GameTime())
	b.lane(2, laneHeight, right, "A synced loop", figure(e.behindMs[1], 0, " ms behind")).dance(e.synced.GameTime())
}

// dance draws a runner that reaches a notch on each beat, and swells there.
func (l lane) dance(t time.Duration) {
	beatsInLap := max(1, math.Floor((l.length-runnerSize)/beatPixels))
	beats := math.Mod(float64(t)/float64(beat), beatsInLap)
	_, sinceBeat := math.Modf(beats)
	l.track()
	l.runner(l.at(beats*beatPixels), l.middle(), runnerSize*(0.7+0.6*math.Exp(-5*sinceBeat)), 1)
}

func (e *music) report(results map[string]float64) {
	results["plain"], results["synced"] = e.behindMs[0], e.behindMs[1]
}
