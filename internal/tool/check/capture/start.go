package capture

import (
	"errors"

	"github.com/frameloop/frameloop/internal/tool/check/film"
)

// A Start is how each run gets to where the game moves.
type Start struct {
	Steps      []Step
	Guess      string // the name of the step, if it was guessed
	leadFrames int    // that follow the steps with nothing moving, as in a countdown

	Still      bool // nothing was found that makes the pictures move
	Unreadable bool // and the page has a canvas that no script may read
}

// readyFrames come before the first step, for an engine to begin listening.
const readyFrames = UsualHz / 2

// apply takes a page that has just loaded into the game.
func (s Start) apply(t tab) error {
	if len(s.Steps) > 0 {
		if err := t.giveFrames(readyFrames); err != nil {
			return err
		}
	}
	for _, step := range s.Steps {
		if err := step.do(t); err != nil {
			return err
		}
		if err := t.afterStep(); err != nil {
			return err
		}
	}
	return t.giveFrames(s.leadFrames)
}

// FindStart tries the user's steps, or else none and then some guesses, until the probe or the pictures move.
func (p *Page) FindStart(steps []Step) (Start, error) {
	candidates := []Start{{Steps: steps}}
	if len(steps) == 0 {
		candidates = append(candidates, guesses()...)
	}
	if p.config.Probe != "" {
		return p.findStartByProbe(candidates)
	}
	return p.findStartByPictures(candidates)
}

func guesses() (starts []Start) {
	space, _ := Press("Space")
	enter, _ := Press("Enter")
	middle := Step{"a click in the middle", func(t tab) error { return t.click("") }}
	for _, guess := range []Step{space, enter, holding("ArrowRight"), middle} {
		starts = append(starts, Start{Steps: []Step{guess}, Guess: guess.name})
	}
	return starts
}

// try loads the page and applies a start. What a guess makes the page throw counts only if later runs repeat it.
func (p *Page) try(start Start, use func(tab) error) error {
	if start.Guess == "" {
		p.watchdog.Begin("loading the page")
	} else {
		p.watchdog.Begin("trying " + start.Guess)
	}
	return p.load(p.withClock(0, false), func(t tab) error {
		if start.Guess != "" {
			defer t.Faults() // discards them
		}
		if err := start.apply(t); err != nil {
			return err
		}
		return use(t)
	})
}

func (p *Page) findStartByPictures(candidates []Start) (Start, error) {
	// A title may blink, or change once. A game shows this many different pictures in two seconds.
	const usualPictures, slowGamePictures = 6, 3
	still := Start{Steps: candidates[0].Steps, Still: true}
	films := make([]*film.Film, len(candidates))
	for i, start := range candidates {
		err := p.try(start, func(t tab) (err error) {
			if films[i], err = filmUntilMoving(t, usualPictures); err != nil {
				return err
			}
			return t.evalf(&still.Unreadable, "frameloopCheck.anyUnreadable()")
		})
		if err != nil {
			return Start{}, err
		}
		if seconds, moves := films[i].MovesFrom(usualPictures); moves {
			return start.withLead(seconds), nil
		}
	}
	for i, start := range candidates {
		if seconds, moves := films[i].MovesFrom(slowGamePictures); moves {
			return start.withLead(seconds), nil
		}
	}
	return still, nil
}

func (s Start) withLead(seconds float64) Start {
	s.leadFrames = int(seconds * UsualHz)
	return s
}

// filmUntilMoving films the page for some seconds, or until it has shown some different pictures.
func filmUntilMoving(t tab, pictures int) (*film.Film, error) {
	const mostSeconds, shotsPerSecond = 6, 10
	run, err := newSampler(t, probe{}, UsualHz, shotsPerSecond)
	if err != nil {
		return nil, err
	}
	for second := 1.0; second <= mostSeconds; second++ {
		if err := run.advanceTo(second); err != nil {
			return nil, err
		}
		if _, moves := run.MovesFrom(pictures); moves {
			break
		}
	}
	return &run.Film, nil
}

func (p *Page) findStartByProbe(candidates []Start) (Start, error) {
	var first error
	for _, start := range candidates {
		err := p.try(start, func(t tab) error { return p.probe().install(t, UsualHz, start.Guess == "") })
		if _, badProbe := errors.AsType[probeError](err); !badProbe {
			return start, err
		}
		if first == nil {
			first = err
		}
		p.watchdog.setReason(first)
	}
	return Start{}, first
}
