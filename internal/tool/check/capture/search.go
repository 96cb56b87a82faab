package capture

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/frameloop/frameloop/internal/tool/check/film"
)

const (
	// guessFrames is how long each guessed step takes. A trial has a shot after as many frames, so that two can be aligned.
	guessFrames = 2 * heldFrames
	mostGuesses = 3
	// introFrames is how long a page may take to begin listening.
	introFrames = 3 * UsualHz

	// A title may blink, or change once. A game shows this many different pictures in two seconds.
	usualPictures, slowGamePictures = 6, 3
	// Another screen changes more than a cursor does in a menu, or than a shot does in play.
	menuPixels, playPixels = film.Width * film.Height / 50, film.Width * film.Height / 10
)

// guesses returns the inputs that start most games, and some that this page names.
func guesses(s Sight) (steps []Step) {
	const (
		mostNamed = 3
		notStarts = "wasdpmf" // these steer, pause, mute or fill the screen
	)
	press := func(name string) Step { step, _ := Press(name); return step }
	if s.Button {
		steps = append(steps, Step{name: "a click on its start button", do: tab.clickStartButton})
	}
	steps = append(steps, press("Space"), press("Enter"), Step{name: "a click in the middle", do: func(t tab) error { return t.click("") }})
	var named []string
	for _, key := range s.Keys {
		if len(named) < mostNamed && !strings.Contains(notStarts, key) && !slices.Contains(named, key) {
			named, steps = append(named, key), append(steps, press(key))
		}
	}
	return append(steps, press("ArrowRight"))
}

// A search finds the input that gets a page into play. Loads are repeatable, so what differs
// from a load with no such input is that input's doing, and not that of the passing time.
type search struct {
	page *Page
	// noise is how many pixels differ between two loads with the same input.
	noise int
}

// A trial is a film of the page after a start.
type trial struct {
	Start
	film  *film.Film // nil if the guess broke the page
	moves bool
	err   error
}

func (s *search) run(given Start) (Start, error) {
	twice := s.look(0, given, given)
	first := twice[0]
	if first.err != nil {
		return Start{}, first.err
	}
	s.noise = twice[1].unlike(first)
	trials := []trial{first}
	if len(given.Steps) == 0 {
		trials = s.guess(first)
	}

	last := trials[len(trials)-1]
	if !slices.ContainsFunc(given.Steps, func(step Step) bool { return step.holds }) {
		switch steered, found := s.steer(last); {
		case found && last.moves:
			last.Steering = steered.Steps[len(last.Steps):]
			return last.Start, nil
		case found:
			trials = append(trials, steered)
		}
	}
	for _, pictures := range []int{usualPictures, slowGamePictures} {
		for _, t := range slices.Backward(trials) {
			if t.begins(pictures) {
				return t.Start, nil
			}
		}
	}
	first.Still = true
	return first.Start, nil
}

// guess returns the first trial, and one for each screen that input has led to.
func (s *search) guess(first trial) []trial {
	trials := []trial{first}
	next, found := s.press(first, true)
	if !found {
		wait := Step{name: "a wait", do: func(t tab) error { return t.giveFrames(introFrames) }}
		next, found = s.press(s.look(0, first.guessing(wait))[0], true)
	}
	for ; found; next, found = s.press(next, false) {
		if trials = append(trials, next); len(trials) > mostGuesses {
			break
		}
	}
	return trials
}

// press looks for one input that leads on, or else for a sequence.
func (s *search) press(from trial, isFirst bool) (next trial, found bool) {
	if from.film == nil {
		return next, false
	}
	// What moves after some input is most likely play. There only another screen counts, and no arrow leads to one.
	inPlay := from.moves && !isFirst
	inputs, seconds := guesses(from.Sight), 0.0
	if inPlay {
		inputs, seconds = inputs[:len(inputs)-1], 0.5
	}
	leadsOn := func(t trial) bool {
		if inPlay {
			return s.differs(t, from, playPixels)
		}
		return s.differs(t, from, menuPixels) || (t.moves || from.moves) && s.differs(t, from, film.FewPixels)
	}
	// All the inputs in a row show whether any is worth trying alone. But on a still title each is tried, as one may undo another.
	starts := []Start{from.guessing(inputs...)}
	for _, input := range inputs {
		starts = append(starts, from.guessing(input))
	}
	var all trial
	for two := range slices.Chunk(starts, 2) {
		trials := s.look(seconds, two...)
		if all.Steps == nil {
			all, trials = trials[0], trials[1:]
		}
		switch i := slices.IndexFunc(trials, leadsOn); {
		case i >= 0 && inPlay:
			return s.look(0, trials[i].Start)[0], true
		case i >= 0:
			return trials[i], true
		case all.err == nil && !leadsOn(all) && (from.moves || !isFirst && !s.differs(all, from, film.FewPixels)):
			return next, false
		}
	}
	if !leadsOn(all) || inPlay {
		return next, false
	}
	for i := len(inputs) - 1; i >= 0 && len(inputs) > 2; i-- {
		fewer := slices.Delete(slices.Clone(inputs), i, i+1)
		if t := s.look(0, from.guessing(fewer...))[0]; leadsOn(t) && t.moves == all.moves {
			inputs, all = fewer, t
		}
	}
	return all, true
}

// steer looks for an arrow or a letter that changes the game while it is held.
func (s *search) steer(from trial) (steered trial, found bool) {
	steers := func(t trial) bool { return s.differs(t, from, film.FewPixels) }
	seconds := 0.0
	if from.moves {
		seconds = 1
	}
	// Opposite keys would cancel. The likeliest comes last, for a game that knows only the latest key.
	groups := [][]string{{"KeyW", "ArrowUp", "KeyD", "ArrowRight"}, {"KeyS", "ArrowDown", "KeyA", "ArrowLeft"}}
	group := slices.IndexFunc(s.look(seconds, from.guessing(holding(groups[0]...)), from.guessing(holding(groups[1]...))), steers)
	if group < 0 {
		return steered, false
	}
	for _, key := range slices.Backward(groups[group]) {
		if steered = s.look(seconds, from.guessing(holding(key)))[0]; steers(steered) {
			return steered, true
		}
	}
	return steered, false
}

func (s *search) differs(t, from trial, pixels int) bool {
	return t.unlike(from) >= pixels+3*s.noise
}

// unlike returns the most pixels in which a trial differs from one with fewer steps, at equal times.
func (t trial) unlike(from trial) (most int) {
	if t.film == nil || from.film == nil {
		return 0
	}
	later := len(t.Steps) - len(from.Steps)
	if len(from.Steps) == 0 && later > 0 {
		later += readyFrames / guessFrames
	}
	for i, shot := range from.film.Shots[min(later, len(from.film.Shots)):] {
		if i < len(t.film.Shots) {
			most = max(most, film.Unlike(shot.Picture, t.film.Shots[i].Picture))
		}
	}
	return most
}

// begins reports whether the film comes to show so many different pictures, and makes the start wait for that.
func (t *trial) begins(pictures int) bool {
	seconds, moves := t.film.MovesFrom(pictures)
	t.leadFrames = int(seconds * UsualHz)
	return moves
}

// look films the page after each of some starts, all at once. With 0 seconds, it films until the page has moved for a while, or has stood still for longer.
func (s *search) look(seconds float64, starts ...Start) []trial {
	s.page.announce(starts[0])
	trials := make([]trial, len(starts))
	var running sync.WaitGroup
	for i, start := range starts {
		t := &trials[i]
		t.Start = start
		running.Go(func() {
			t.err = s.page.try(start, func(in tab) error { return t.shoot(in, cmp.Or(seconds, 2.5), cmp.Or(seconds, 6.5)) })
		})
	}
	running.Wait()
	return trials
}

func (t *trial) shoot(in tab, leastSeconds, mostSeconds float64) error {
	if len(t.Steps) > 0 && t.Steps[len(t.Steps)-1].holds && t.Guess != "" {
		if err := in.giveFrames(guessFrames - heldFrames); err != nil { // it has no release
			return err
		}
	}
	trial, err := newSampler(in, probe{}, UsualHz, float64(UsualHz)/guessFrames)
	for seconds := leastSeconds; err == nil && !t.moves && seconds <= mostSeconds; seconds++ {
		if err = trial.advanceTo(seconds); err == nil {
			_, t.moves = trial.MovesFrom(usualPictures)
		}
	}
	if err != nil {
		return err
	}
	t.film = &trial.Film
	t.begins(usualPictures)
	return in.evalf(&t.Sight, "frameloopCheck.sight()")
}
