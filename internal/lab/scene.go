package lab

import (
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/lab/sim"
)

// skipFor is long enough for every experiment to have its result.
const skipFor = 4 * time.Second

// A scene runs one experiment for the page.
type scene struct {
	experiment
	env     *frameloop.Env
	canSkip bool

	now      time.Duration     // the experiment's time, which includes what was skipped
	lastTick time.Duration     // the loop's time
	emitted  map[string]string // each list, as the page last got it
}

func builder(id string, browser Browser) func(*frameloop.Env) *scene {
	return func(env *frameloop.Env) *scene {
		s := &scene{
			experiment: experiments[id](setup{env, browser}),
			env:        env, canSkip: !needsRealFrames[id], emitted: map[string]string{},
		}
		s.emitLists() // they replace those of the scene before
		return s
	}
}

// Update gives the experiment its messages and a frame. The message "skip" is the scene's own:
// the page sends it, and takes one step, to get a result and a still picture while the loop is not running.
func (s *scene) Update(t frameloop.Tick) {
	gap := t.Time - s.lastTick
	s.lastTick = t.Time

	skip := false
	for name, data := range t.Input.Messages() {
		if name == "skip" {
			skip = true
		} else if e, ok := s.experiment.(receiver); ok {
			e.receive(s.now+gap, name, data)
		}
	}
	switch {
	case !skip:
		s.advance(gap)
	case s.canSkip:
		for range skipFor / sim.Step {
			s.advance(sim.Step)
		}
	}
	s.emitLists()
}

func (s *scene) advance(gap time.Duration) {
	s.now += gap
	s.frame(s.now, gap)
}

// emitLists sends the page each list that has changed.
func (s *scene) emitLists() {
	e, ok := s.experiment.(lister)
	if !ok {
		return
	}
	e.lists(func(name string, list history) {
		text := list.String()
		before, sent := s.emitted[name]
		if !sent || text != before {
			s.emitted[name] = text
			s.env.Emit(name, text)
		}
	})
}

func (s *scene) Draw(c *frameloop.Canvas, _ frameloop.Frame) {
	width, _ := s.env.Size()
	s.draw(board{Canvas: c, width: width, theme: themes[s.env.Param("theme", "light") == "dark"]})
}

func (s *scene) Values() map[string]float64 {
	results := map[string]float64{}
	s.report(results)
	return results
}

func (s *scene) OnPause() {
	if e, ok := s.experiment.(pauseListener); ok {
		e.sleep()
	}
}

func (s *scene) OnResume() {
	if e, ok := s.experiment.(pauseListener); ok {
		e.wake()
	}
}

func (s *scene) Release() { s.OnPause() }
