package film

import (
	"math"
	"slices"
)

// mostAheadSeconds is how far a trial of the same speed may be ahead or behind, from how its engine started.
const mostAheadSeconds = 0.25

// A Reference is a trial at a usual rate, with a shot of every frame.
type Reference struct {
	*Film
	// Reseeded is the same trial with other random numbers, or nil. What the two do not share is random.
	Reseeded *Film
}

// A Pace is how fast a trial went, against a reference. If neither flag is set, that is unknown.
type Pace struct {
	Same     bool
	Differs  bool // something in it went along Line
	PerFrame bool // and that is as many times as fast as the display is
	Inverse  bool // or as many times as slow
	Line
}

// Pace compares a trial with the reference, which it must not outlast.
func (r Reference) Pace(trial *Film) Pace {
	perFrame := Line{Ratio: trial.Hz / r.Hz}
	if notable(perFrame.Ratio) && r.repeatsFrames(trial) {
		return Pace{Differs: true, PerFrame: true, Line: perFrame}
	}

	var agreement agreement
	var certain, possible []match
	outlierShots := 0
	for _, shot := range trial.Shots[1:] {
		outliers := r.around(shot.Seconds).outliers(shot.Picture)
		agreement.add(r, shot, outliers)
		if len(outliers) >= FewPixels {
			outlierShots++
			all, repeated := r.matchParts(shot, partsOf(outliers))
			possible, certain = append(possible, all), append(certain, repeated)
		}
	}

	// Seeded sparks that linger are also equal at equal frame numbers. So what is random counts only if nothing keeps time.
	if followLine(certain, perFrame, r.Hz) || !agreement.keepsTime() && followLine(possible, perFrame, r.Hz) {
		return Pace{Differs: true, PerFrame: true, Line: perFrame}
	}
	shifted := bestFit(certain, 1, r.Hz)
	if fit, found := otherPace(certain, perFrame.Ratio, r.Hz); found && fit.beats(shifted) {
		return Pace{Differs: true, PerFrame: fit.Ratio == perFrame.Ratio, Inverse: fit.Ratio == 1/perFrame.Ratio, Line: fit.Line}
	}
	switch {
	case agreement.keepsTime() && agreement.outliers <= 2*agreement.reseededOutliers+agreement.onTime/2:
		return Pace{Same: true, Line: Line{Ratio: 1}}
	case shifted.holds() && 2*shifted.hits >= outlierShots && math.Abs(shifted.AheadSeconds) <= mostAheadSeconds:
		return Pace{Same: true, Line: shifted.Line}
	}
	return Pace{Line: Line{Ratio: 1}}
}

// repeatsFrames reports whether a trial shows just the reference's pictures, frame for frame, while a few things move
// that are not random. That catches a game that is soon over, and a ball too fast to overlap itself.
func (r Reference) repeatsFrames(trial *Film) bool {
	const fewParts = 6
	evidence := 0
	for _, shot := range trial.Shots[1:] {
		frame := int(math.Round(shot.Seconds * trial.Hz))
		if frame >= len(r.Shots) {
			break
		}
		if !Alike(shot.Picture, r.Shots[frame].Picture) {
			return false
		}
		if Alike(shot.Picture, r.At(shot.Seconds).Picture) || r.Reseeded != nil && !Alike(shot.Picture, r.Reseeded.Shots[frame].Picture) {
			continue
		}
		moving := partsOf(changed(r.Shots[frame-1].Picture, shot.Picture, shot.Picture))
		if 0 < len(moving) && len(moving) <= fewParts {
			evidence++
		}
	}
	return evidence >= leastHits
}

// An agreement counts how well a trial's shots fit the reference at their own time, and how well at a wrong one.
type agreement struct {
	better, worse    int // shots
	onTime           int // places that fit only at their own time
	outliers         int // places that do not fit then
	reseededOutliers int // the same count for Reference.Reseeded
}

func (a *agreement) add(r Reference, shot Shot, outliers []int) {
	const wrongBySeconds = 0.5
	wrongSeconds := shot.Seconds - wrongBySeconds
	if wrongSeconds < 0 {
		wrongSeconds = shot.Seconds + wrongBySeconds
	}
	// Noise gives as many outliers at one time as at the other.
	lead := len(r.around(wrongSeconds).outliers(shot.Picture)) - len(outliers)
	if lead >= FewPixels {
		a.better++
	} else if lead <= -FewPixels {
		a.worse++
	}
	a.onTime += lead
	a.outliers += len(outliers)
	if r.Reseeded != nil {
		a.reseededOutliers += len(r.around(shot.Seconds).outliers(r.Reseeded.At(shot.Seconds).Picture))
	}
}

func (a *agreement) keepsTime() bool { return a.better >= leastHits && a.better >= 4*a.worse }

// matchParts searches every frame of the reference for the parts of a shot that are out of place.
// The second result has only what the reference also shows with other random numbers.
func (r Reference) matchParts(shot Shot, parts []part) (all, repeated match) {
	found, foundAgain := make([]float64, len(r.Shots)), make([]float64, len(r.Shots))
	for _, part := range parts {
		if part.size < FewPixels {
			break
		}
		frames, limit := r.find(shot, part)
		for _, i := range frames {
			weight := float64(part.size) / float64(len(frames)) // a part that fits many frames is weak evidence for each
			found[i] += weight
			if r.Reseeded == nil || part.distance(shot.Picture, r.Reseeded.Shots[i].Picture) < limit {
				foundAgain[i] += weight
			}
		}
	}
	return match{shot.Seconds, peaks(found)}, match{shot.Seconds, peaks(foundAgain)}
}

// find returns the frames that show a part of a shot best, and the distance that they are all within.
func (r Reference) find(shot Shot, part part) (frames []int, limit int) {
	const (
		closeShare   = 0.3  // of the usual distance
		bestShare    = 0.05 // of that too, over the least distance
		lastingShare = 0.8  // of the distance from what the shot should have shown
	)
	inside, whole := make([]int, len(r.Shots)), make([]int, len(r.Shots))
	for i, candidate := range r.Shots {
		inside[i] = distance(shot.Picture, candidate.Picture, part.inside)
		whole[i] = inside[i] + distance(shot.Picture, candidate.Picture, part.border)
	}
	// If the part is a place that an object is missing from, most frames are equally close, and so none counts.
	now, last := r.index(shot.Seconds), len(r.Shots)-1
	usual := float64(min(whole[now], slices.Sorted(slices.Values(whole))[last/2]))
	limit, best := int(closeShare*usual), slices.Min(whole)+int(bestShare*usual)
	for i := range r.Shots {
		// An object overlaps itself in the frames before and after. A spark does not, nor does a shake.
		lasts := float64(max(inside[max(i-1, 0)], inside[min(i+1, last)])) <= lastingShare*float64(inside[now])
		if whole[i] < limit && whole[i] <= best && lasts {
			frames = append(frames, i)
		}
	}
	return frames, limit
}

// peaks returns the frames in which far more was found than in most. Among many small parts, some fit anywhere.
func peaks(found []float64) (frames []int) {
	total := 0.0
	for _, weight := range found {
		total += weight
	}
	least := max(3*total/float64(len(found)), slices.Max(found)/4)
	for frame, weight := range found {
		if weight > least {
			frames = append(frames, frame)
		}
	}
	return frames
}
