package capture

import (
	"cmp"
	"errors"
	"image"
	"slices"
	"strings"
)

// A Start is how each trial gets to where the game moves.
type Start struct {
	Steps      []Step
	Guess      string // the names of the steps that were guessed
	leadFrames int    // that follow the steps with nothing moving, as in a countdown
	Steering   []Step // hold keys that change the game; see [Scenario.Steered]
	Still      bool   // nothing was found that makes the pictures move
	Sight
}

// A Sight is what a page is like after a start.
type Sight struct {
	Window     image.Point
	Game       image.Rectangle // its canvas or iframe, if it has one
	Unreadable bool            // it has a canvas that no script may read
	Keys       []string        // that its text or its listeners name
	Button     bool            // it has one that says that it starts the game
}

// readyFrames come before the first step, for an engine to begin listening.
const readyFrames = 4 * guessFrames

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

// guessing returns a start with some more steps, which were guessed.
func (s Start) guessing(steps ...Step) Start {
	s.Steps, s.leadFrames = slices.Concat(s.Steps, steps), 0
	s.Guess = strings.TrimPrefix(s.Guess+", then "+Names(steps), ", then ")
	return s
}

// Names lists steps in words.
func Names(steps []Step) string {
	var names []string
	for _, step := range steps {
		names = append(names, step.name)
	}
	return strings.Join(names, ", then ")
}

// FindStart takes the user's steps or, with none, guesses some, so that the probe or the pictures move.
func (p *Page) FindStart(steps []Step) (Start, error) {
	if p.config.Probe != "" {
		return p.findStartByProbe(Start{Steps: steps})
	}
	return (&search{page: p}).run(Start{Steps: steps})
}

// try loads the page and applies a start. What a guess makes the page throw counts only if later trials repeat it.
func (p *Page) try(start Start, use func(tab) error) error {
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

func (p *Page) announce(start Start) {
	if start.Guess == "" {
		p.watchdog.Begin("loading the page")
	} else {
		p.watchdog.Begin("trying " + start.Guess)
	}
}

func (p *Page) findStartByProbe(given Start) (Start, error) {
	candidates := []Start{given}
	if len(given.Steps) == 0 {
		presses := guesses(Sight{})
		for _, press := range presses[:len(presses)-1] {
			candidates = append(candidates, given.guessing(press))
		}
		candidates = append(candidates, given.guessing(holding("ArrowRight")), given.guessing(append(presses, holding("ArrowRight"))...))
	}
	var first error
	for _, start := range candidates {
		p.announce(start)
		err := p.try(start, func(t tab) error {
			if err := p.probe().install(t, UsualHz, start.Guess == ""); err != nil {
				return err
			}
			return t.evalf(&start.Sight, "frameloopCheck.sight()")
		})
		if _, badProbe := errors.AsType[probeError](err); !badProbe {
			return start, err
		}
		first = cmp.Or(first, err)
		p.watchdog.setReason(first)
	}
	return Start{}, first
}
