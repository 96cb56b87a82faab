package film

import (
	"image"
	"math"
	"slices"
	"sort"
)

// A Shot is a picture, and when it was taken.
type Shot struct {
	Seconds float64
	*Picture
}

// A Film is the shots of one trial, in order. The first is at 0 s, before any frame.
type Film struct {
	Hz    float64 // the display's rate; there may be fewer shots than frames
	Shots []Shot

	// What has been worked out is kept, so only one goroutine may use a Film.
	envelopes    map[[2]int]*envelope // by their first and last shot
	movingByShot map[int]movingParts
}

func (f *Film) seconds() float64 { return f.Shots[len(f.Shots)-1].Seconds }

// index returns the shot that is nearest to a time.
func (f *Film) index(seconds float64) int {
	return sort.Search(len(f.Shots)-1, func(i int) bool { return f.Shots[i].Seconds+f.Shots[i+1].Seconds >= 2*seconds })
}

// At returns the shot that is nearest to a time.
func (f *Film) At(seconds float64) Shot { return f.Shots[f.index(seconds)] }

func (f *Film) between(fromSeconds, toSeconds float64) []Shot {
	return f.Shots[f.index(fromSeconds) : f.index(toSeconds)+1]
}

// around returns all that a correct page may show at a time. It may be a few frames
// early or late from how it started, and drift a little from integrating with another step.
func (f *Film) around(seconds float64) *envelope {
	const startSeconds, drift = 0.07, 0.04
	slack := startSeconds + drift*seconds
	key := [2]int{f.index(seconds - slack), f.index(seconds + slack)}
	if f.envelopes == nil {
		f.envelopes = map[[2]int]*envelope{}
	}
	if f.envelopes[key] == nil {
		f.envelopes[key] = envelopeOf(f.Shots[key[0] : key[1]+1])
	}
	return f.envelopes[key]
}

// Still reports whether nothing changes between two times.
func (f *Film) Still(fromSeconds, toSeconds float64) bool {
	shots := f.between(fromSeconds, toSeconds)
	return !slices.ContainsFunc(shots, func(s Shot) bool { return !Alike(s.Picture, shots[0].Picture) })
}

// MovesFrom returns when the film begins to show one new picture after another, as a blinking title does not.
// It returns false if it never shows that many different pictures within two seconds.
func (f *Film) MovesFrom(pictures int) (seconds float64, found bool) {
	const withinSeconds, pauseSeconds = 2.1, 0.5
	var fresh []int // the shots that are like none before them
	for i, shot := range f.Shots {
		if slices.ContainsFunc(fresh, func(before int) bool { return Alike(shot.Picture, f.Shots[before].Picture) }) {
			continue
		}
		fresh = append(fresh, i)
		if len(fresh) <= pictures {
			continue
		}
		streak := fresh[len(fresh)-pictures:]
		if shot.Seconds-f.Shots[streak[0]].Seconds > withinSeconds {
			continue
		}
		if len(streak) > 2 && f.Shots[streak[1]].Seconds-f.Shots[streak[0]].Seconds > pauseSeconds {
			streak = streak[1:] // the last change of a countdown
		}
		return f.Shots[streak[0]-1].Seconds, true
	}
	return 0, false
}

// Differences returns what each of two films shows at a time, and the other does not show then or just before or after.
func Differences(a, b *Film, seconds float64) (boxes []image.Rectangle) {
	places := append(a.around(seconds).outliers(b.At(seconds).Picture), b.around(seconds).outliers(a.At(seconds).Picture)...)
	for _, part := range partsOf(places) {
		if part.size >= FewPixels {
			boxes = append(boxes, part.bounds)
		}
	}
	return boxes
}

// Surplus returns how many more edges a trial shows than the reference does at about the same time, on average in its second half.
func Surplus(reference, trial *Film) float64 {
	const aboutSeconds = 0.05
	shots, sum := trial.between(trial.seconds()/2, trial.seconds()), 0
	edges := make([]int, len(reference.Shots))
	for i, shot := range reference.Shots {
		edges[i] = shot.edges()
	}
	for _, shot := range shots {
		most := slices.Max(edges[reference.index(shot.Seconds-aboutSeconds) : reference.index(shot.Seconds+aboutSeconds)+1])
		sum += shot.edges() - most
	}
	return float64(sum) / float64(len(shots))
}

// Motion returns the box around all that changes.
func (f *Film) Motion() (box image.Rectangle) {
	e := envelopeOf(f.Shots)
	first := envelopeOf(f.Shots[:1])
	for _, i := range append(first.outliers(&e.low), first.outliers(&e.high)...) {
		box = box.Union(image.Rect(i%Width, i/Width, i%Width+1, i/Width+1))
	}
	return box
}

// A Point says that at one time a trial showed what the reference shows at another.
type Point struct{ Seconds, ReferenceSeconds float64 }

// Progress looks for each shot of a trial in the reference, near where its pace puts it. If that differs, it
// looks only for the parts that do. It leaves out shots that are past the reference's end, or have nothing to look for.
func Progress(reference, trial *Film, pace Pace) (points []Point) {
	const reachSeconds = 0.15
	for _, shot := range trial.Shots {
		expected := pace.at(shot.Seconds)
		if expected < 0 || expected > reference.seconds() {
			continue
		}
		candidates := reference.between(expected-reachSeconds, expected+reachSeconds)
		moving := changed(candidates[0].Picture, candidates[len(candidates)/2].Picture, candidates[len(candidates)-1].Picture)
		if pace.Differs {
			moving = nil
			for _, part := range partsOf(reference.around(shot.Seconds).outliers(shot.Picture)) {
				moving = slices.Concat(moving, part.inside, part.border)
			}
		}
		if len(moving) < FewPixels {
			continue
		}
		moving = every(1+len(moving)/(mostParts*mostPlaces), moving)
		best, least := expected, math.Inf(1)
		for _, candidate := range candidates {
			// Among equal pictures, the fraction prefers the expected one.
			d := float64(distance(shot.Picture, candidate.Picture, moving)) + math.Abs(candidate.Seconds-expected)
			if d < least {
				best, least = candidate.Seconds, d
			}
		}
		points = append(points, Point{shot.Seconds, best})
	}
	return points
}

// changed returns the places at which a picture is unlike the one before it or the one after it.
func changed(before, p, after *Picture) (places []int) {
	for i := range p {
		if p[i].unlike(before[i]) || p[i].unlike(after[i]) {
			places = append(places, i)
		}
	}
	return places
}
