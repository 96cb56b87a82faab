package check

import (
	"errors"

	"github.com/frameloop/frameloop/internal/tool/check/film"
)

// An entrance is how each load gets to where the game moves.
type entrance struct {
	steps      []Step
	startedBy  string // the step that was guessed, or ""
	leadFrames int    // that follow the steps with nothing moving, as in a countdown
	still      bool   // no way was found
}

// readyFrames come before the first step, for an engine to begin listening.
const readyFrames = usualHz / 2

// enter takes a page that has just loaded into the game.
func (t tab) enter(e entrance) error {
	if len(e.steps) > 0 {
		if err := t.pass(readyFrames); err != nil {
			return err
		}
	}
	for _, step := range e.steps {
		if err := step.take(t); err != nil {
			return err
		}
		if err := t.afterStep(); err != nil {
			return err
		}
	}
	return t.pass(e.leadFrames)
}

// entrances returns the user's steps, or else none and then each guess.
func (c *checker) entrances() []entrance {
	all := []entrance{{steps: c.Steps}}
	if len(c.Steps) > 0 {
		return all
	}
	space, _ := Press("Space")
	enter, _ := Press("Enter")
	middle := Step{"a click in the middle", func(t tab) error { return t.click("") }}
	for _, guess := range []Step{space, enter, holding("ArrowRight"), middle} {
		all = append(all, entrance{steps: []Step{guess}, startedBy: guess.name})
	}
	return all
}

// try loads the page and enters it. What a guess makes the page throw counts only if later loads repeat it.
func (c *checker) try(e entrance, use func(tab) error) error {
	if e.startedBy == "" {
		c.begin("loading the page")
	} else {
		c.begin("trying " + e.startedBy)
	}
	return c.visit(c.onTheClock(0, false), func(t tab) error {
		if e.startedBy != "" {
			defer t.Faults()
		}
		if err := t.enter(e); err != nil {
			return err
		}
		return use(t)
	})
}

func (c *checker) findEntrance() error {
	if c.Probe != "" {
		return c.findEntranceByProbe()
	}
	// A title may blink, or change once. A game shows this many pictures in two seconds, or a slow one a few.
	const lively, slow = 6, 3
	entrances := c.entrances()
	var films []*film.Film
	for _, e := range entrances {
		var seen *film.Film
		err := c.try(e, func(t tab) (err error) {
			seen, err = t.scout(lively)
			return err
		})
		if err != nil || c.adopt(e, seen, lively) {
			return err
		}
		films = append(films, seen)
	}
	for i, e := range entrances {
		if c.adopt(e, films[i], slow) {
			return nil
		}
	}
	c.entrance = entrance{steps: c.Steps, still: true}
	return nil
}

// scout films the page for some seconds, or until it has shown some different pictures.
func (t tab) scout(pictures int) (*film.Film, error) {
	const mostSeconds, shotsPerSecond = 6, 10
	camera, err := t.newCamera(usualHz, shotsPerSecond)
	for second := 1.0; err == nil && second <= mostSeconds; second++ {
		err = camera.rollTo(second)
		if _, moves := camera.MovesFrom(pictures); moves {
			break
		}
	}
	if err != nil {
		return nil, err
	}
	return &camera.Film, t.ask(&t.unreadable, "frameloopCheck.anyUnreadable()")
}

// adopt takes an entrance if its film shows enough different pictures.
func (c *checker) adopt(e entrance, seen *film.Film, pictures int) bool {
	seconds, moves := seen.MovesFrom(pictures)
	if !moves {
		return false
	}
	e.leadFrames = int(seconds * usualHz)
	c.entrance = e
	return true
}

func (c *checker) findEntranceByProbe() error {
	var first error
	for _, e := range c.entrances() {
		err := c.try(e, func(t tab) error { return t.awaitMotion(usualHz, e.startedBy == "") })
		if _, unfit := errors.AsType[probeError](err); !unfit {
			c.entrance = e
			return err
		}
		if first == nil {
			first = err
		}
		c.blame(first)
	}
	return first
}

// nothingMoves is the verdict by pictures on a page that no entrance got moving.
func (c *checker) nothingMoves() verdict {
	switch {
	case c.unreadable:
		return judged(Skipped, "its canvas has drawn an image from another origin, so it cannot be read; load that with CORS, or give a --probe")
	case c.site.advice() != "":
		return judged(Skipped, "nothing on the page moves, and a file of it is missing; see errors")
	case len(c.Steps) > 0:
		return judged(Skipped, "nothing on the page moves after the steps given; add the ones that start the game, or give a --probe")
	}
	return judged(Skipped, "nothing on the page moves, also after Space, Enter, an arrow or a click; start it with --press, --click or --setup, or give a --probe")
}
