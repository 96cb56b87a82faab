package film

import (
	"math"
	"slices"
)

// A Continuity is what the pictures show of a trial that was interrupted.
type Continuity int

// The continuities.
const (
	Unclear Continuity = iota // nothing moves, or it has stopped on another screen
	Kept                      // most of what moves is where the reference has it
	Mixed                     // less of it is
	Leapt                     // all that moves is somewhere else
)

// The moments that are compared, after the interruption. They are late enough to catch a loop that makes up time bit by bit.
const (
	firstSeconds, lastSeconds = 0.25, 0.5
	// What differs between a picture and those this long before and after it is moving.
	motionSeconds = 0.25
)

// Continuity compares a trial that was interrupted at some time with the reference, which was not. The trial may
// be up to leapSeconds ahead, a little behind, or paused. It may also be like control, which was interrupted briefly, unless that is nil.
func (r Reference) Continuity(trial, control *Film, atSeconds, leapSeconds float64) Continuity {
	shots := trial.between(atSeconds+firstSeconds, atSeconds+lastSeconds)
	var mostKept, mostInPart, mostJudged int
	tryAgainst := func(expected func(seconds float64) movingParts) {
		var kept, inPart, judged int
		for _, shot := range shots {
			switch share := expected(shot.Seconds).shareKept(shot.Picture); {
			case share >= 0.75:
				kept++
				fallthrough
			case share >= 0.1:
				inPart++
				fallthrough
			case share != nothingMoves:
				judged++
			}
		}
		mostKept, mostInPart, mostJudged = max(mostKept, kept), max(mostInPart, inPart), max(mostJudged, judged)
	}
	for ahead := -leapSeconds / 2; ahead <= leapSeconds+0.5/r.Hz; ahead += 1 / r.Hz {
		tryAgainst(func(seconds float64) movingParts { return r.movingAt(seconds + ahead) })
	}
	if trial.Still(atSeconds+firstSeconds, atSeconds+lastSeconds) {
		tryAgainst(func(float64) movingParts { return r.movingAt(atSeconds) })
	}
	if control != nil {
		tryAgainst(control.movingAt)
	}

	most := len(shots) * 3 / 4
	switch {
	case mostKept >= most:
		return Kept
	case mostJudged < most || r.stoppedElsewhere(trial, atSeconds):
		return Unclear
	case mostInPart > len(shots)-most:
		return Mixed
	}
	return Leapt
}

// PartLeapt judges by itself what a long interruption has changed, against a brief one. It reports whether that is out of place.
func (r Reference) PartLeapt(long, brief *Film, atSeconds, leapSeconds float64) bool {
	only := whereUnlike(long, brief, atSeconds+firstSeconds, atSeconds+lastSeconds)
	continuity := Reference{Film: only(r.Film)}.Continuity(only(long), only(brief), atSeconds, leapSeconds)
	return continuity == Mixed || continuity == Leapt
}

// TimedLeapt leaves out what changes per frame, which cannot leap, and reports whether all else has leapt. Some of that
// must never come back, unlike an effect that pulses with the clock. The film at another rate has a shot of every frame.
func (r Reference) TimedLeapt(long, brief, otherRate *Film, atSeconds, leapSeconds float64) bool {
	only := whereUnlike(r.Film, otherRate, 0, atSeconds+lastSeconds+leapSeconds)
	timed, seconds := Reference{Film: only(r.Film)}, atSeconds+lastSeconds
	moving := timed.movingAt(seconds)
	neverBack := func(part movingPart) bool {
		return !slices.ContainsFunc(timed.Shots, func(s Shot) bool { return s.Seconds > seconds+motionSeconds && moving.keeps(part, s.Picture) })
	}
	return slices.ContainsFunc(moving.parts, neverBack) && timed.Continuity(only(long), only(brief), atSeconds, leapSeconds) == Leapt
}

// whereUnlike finds the places at which two films differ after as many frames. Its result blacks out all others in a film.
func whereUnlike(a, b *Film, fromSeconds, toSeconds float64) func(*Film) *Film {
	var places []int
	for _, shot := range a.between(fromSeconds, toSeconds) {
		places = append(places, changed(shot.Picture, b.At(shot.Seconds*a.Hz/b.Hz).Picture, shot.Picture)...)
	}
	places = slices.Compact(slices.Sorted(slices.Values(places)))
	return func(f *Film) *Film {
		shots := slices.Clone(f.Shots)
		for n, shot := range f.Shots {
			shots[n].Picture = new(Picture)
			for _, i := range places {
				shots[n].Picture[i] = shot.Picture[i]
			}
		}
		return &Film{Hz: f.Hz, Shots: shots}
	}
}

// stoppedElsewhere reports whether a trial stands still on something that the reference never shows, such as a pause screen.
func (r Reference) stoppedElsewhere(trial *Film, atSeconds float64) bool {
	return trial.Still(atSeconds+firstSeconds, atSeconds+lastSeconds) &&
		len(envelopeOf(r.Shots).outliers(trial.At(atSeconds+lastSeconds).Picture)) >= FewPixels
}

// Ahead returns how far an interrupted trial has leapt at one go, and false if the reference does not show that.
func (r Reference) Ahead(trial *Film, atSeconds float64) (seconds float64, found bool) {
	aheadAt := func(seconds float64) float64 {
		shot := trial.At(seconds)
		var unlike []int
		for _, candidate := range r.Shots {
			unlike = append(unlike, Unlike(shot.Picture, candidate.Picture))
		}
		least := slices.Min(unlike)
		if 4*least >= slices.Sorted(slices.Values(unlike))[len(unlike)/2] {
			return math.NaN()
		}
		return r.Shots[slices.Index(unlike, least)].Seconds - shot.Seconds
	}
	first, last := aheadAt(atSeconds+firstSeconds), aheadAt(atSeconds+lastSeconds)
	return last, math.Abs(last-first) <= reachFrames/r.Hz
}

// AlikeAfter reports whether a trial shows just what another does after an interruption, and is at most so far ahead of it or behind.
func AlikeAfter(a, b *Film, atSeconds, leapSeconds float64) bool {
	shots := a.between(atSeconds+firstSeconds, atSeconds+lastSeconds)
	for ahead := -leapSeconds / 2; ahead <= leapSeconds; ahead += 1 / b.Hz {
		if !slices.ContainsFunc(shots, func(s Shot) bool { return !Alike(s.Picture, b.At(s.Seconds+ahead).Picture) }) {
			return true
		}
	}
	return false
}

// movingParts are a picture, and the parts of it that move.
type movingParts struct {
	*Picture
	parts []movingPart
}

type movingPart struct {
	part
	travel int // its distance from the nearer of the film's earlier and later picture
}

func (f *Film) movingAt(seconds float64) movingParts {
	i := f.index(seconds)
	if moving, known := f.movingByShot[i]; known {
		return moving
	}
	now, next := f.Shots[i], f.Shots[min(i+1, len(f.Shots)-1)]
	after := func(seconds float64) *Picture { return f.At(now.Seconds + seconds).Picture }
	earlier, later := after(-motionSeconds), after(motionSeconds)
	moving := movingParts{Picture: now.Picture}
	for _, part := range partsOf(changed(earlier, now.Picture, later)) {
		from := func(other *Picture) int { return part.distance(now.Picture, other) }
		// A place that an object has left, or has yet to reach, has no travel. A spark has all of it in one frame.
		travel := min(from(earlier), from(later))
		gradual := 5*from(next.Picture) < 4*travel && from(after(-motionSeconds/2))+from(after(motionSeconds/2)) > 0
		if travel > FewPixels*tolerance && gradual {
			moving.parts = append(moving.parts, movingPart{part, travel})
		}
	}
	if f.movingByShot == nil {
		f.movingByShot = map[int]movingParts{}
	}
	f.movingByShot[i] = moving
	return moving
}

func (m movingParts) keeps(part movingPart, p *Picture) bool {
	return 10*part.distance(m.Picture, p) <= 3*part.travel
}

const nothingMoves = -1.0

// shareKept returns how many of the moving parts are in their place in a picture, from 0 to 1 by size, or nothingMoves.
// A small one that is in its place counts for a tenth at least: it may be the player, in front of a backdrop that follows the clock.
func (m movingParts) shareKept(p *Picture) float64 {
	var kept, all int
	for _, part := range m.parts {
		all += part.size
		if m.keeps(part, p) {
			kept += part.size
		}
	}
	const playerPixels = 20
	switch {
	case all == 0:
		return nothingMoves
	case kept >= playerPixels && len(m.parts) < mostParts:
		return max(0.1, float64(kept)/float64(all))
	}
	return float64(kept) / float64(all)
}
