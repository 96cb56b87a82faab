package check

import (
	"encoding/json"
	"math"

	"github.com/frameloop/frameloop/internal/tool/check/film"
)

// A recording is what was seen before a take's first frame, and after each.
type recording struct {
	film.Film
	values []float64 // of the probe
	chains []int     // the frame requests and intervals that were waiting
}

// A camera gives a page frames, and records it.
type camera struct {
	*recording
	tab            tab
	shotsPerSecond float64 // 0 for no pictures
	latest         *film.Picture
}

// A sight is the Sight of driver/main.ts.
type sight struct {
	Value   float64
	Chains  int
	Picture *[]byte // what has changed, or nil if none was taken
}

func (t tab) newCamera(hz, shotsPerSecond float64) (*camera, error) {
	c := &camera{recording: &recording{Film: film.Film{Hz: hz}}, tab: t, shotsPerSecond: shotsPerSecond, latest: new(film.Picture)}
	var first sight
	if err := t.ask(&first, "frameloopCheck.look(%t)", shotsPerSecond > 0); err != nil {
		return nil, t.blameProbe(err)
	}
	return c, c.keep(first)
}

// rollTo gives frames up to a time.
func (c *camera) rollTo(seconds float64) error {
	const mostAtOnce = 1000
	for last := int(math.Round(seconds * c.Hz)); len(c.values) <= last; {
		var withPictures []bool
		for frame := len(c.values); frame <= last && len(withPictures) < mostAtOnce; frame++ {
			withPictures = append(withPictures, c.shoots(frame))
		}
		list, _ := json.Marshal(withPictures)
		var sights []sight
		if err := c.tab.ask(&sights, "frameloopCheck.play(%v, %s)", c.Hz, list); err != nil {
			return c.tab.blameProbe(err)
		}
		for _, s := range sights {
			if err := c.keep(s); err != nil {
				return err
			}
		}
	}
	return nil
}

// shoots reports whether to take a picture after a frame.
func (c *camera) shoots(frame int) bool {
	dueBy := func(frame int) int { return int(min(float64(frame), mostFilmSeconds*c.Hz) * c.shotsPerSecond / c.Hz) }
	// A game that moves per frame is soon through all that the reference shows, so a fast display gets more until then.
	const stride = 4
	extra := c.Hz > usualHz && frame <= leastFilmSeconds*usualHz && frame%stride == 0 && dueBy(frame) == dueBy(frame-stride)
	return c.shotsPerSecond > 0 && (extra || dueBy(frame) > dueBy(frame-1))
}

func (c *camera) keep(s sight) error {
	seconds := float64(len(c.values)) / c.Hz
	c.values, c.chains = append(c.values, s.Value), append(c.chains, s.Chains)
	if s.Picture == nil {
		return nil
	}
	picture, err := c.latest.Changed(*s.Picture)
	c.latest, c.Shots = picture, append(c.Shots, film.Shot{Seconds: seconds, Picture: picture})
	return err
}

// motion returns what the probe did from one time to another, or to the end.
func (r *recording) motion(fromSeconds, toSeconds float64) motion {
	from := min(int(math.Round(fromSeconds*r.Hz)), len(r.values)-2)
	to := max(from+1, min(int(math.Round(toSeconds*r.Hz)), len(r.values)-1))
	return motion{values: r.values[from : to+1], hz: r.Hz}
}
