package check

import (
	"sync"

	"github.com/frameloop/frameloop/internal/tool/check/capture"
)

// trialsAtOnce keeps two cores busy, as each trial waits for Chrome and for us in turn.
const trialsAtOnce = 2

// A runner runs each scenario once, in the background, in the order in which they are first asked for.
// Only one goroutine may use it.
type runner struct {
	sample  func(capture.Scenario) (*capture.Samples, error)
	samples map[capture.Scenario]func() (*capture.Samples, error)
	slots   chan struct{} // holds a token for each trial that is under way
	begun   chan struct{} // is closed when the latest trial has its slot
	running sync.WaitGroup
}

func newRunner(sample func(capture.Scenario) (*capture.Samples, error)) *runner {
	return &runner{sample: sample, slots: make(chan struct{}, trialsAtOnce), samples: map[capture.Scenario]func() (*capture.Samples, error){}}
}

// queue returns at once.
func (r *runner) queue(scenarios ...capture.Scenario) {
	for _, s := range scenarios {
		if r.samples[s] != nil {
			continue
		}
		before, begun := r.begun, make(chan struct{})
		r.begun = begun
		trial := sync.OnceValues(func() (*capture.Samples, error) {
			if before != nil {
				<-before
			}
			r.slots <- struct{}{}
			close(begun)
			defer func() { <-r.slots }()
			return r.sample(s)
		})
		r.samples[s] = trial
		r.running.Go(func() { _, _ = trial() })
	}
}

// result queues a scenario, and waits for its samples.
func (r *runner) result(s capture.Scenario) (*capture.Samples, error) {
	r.queue(s)
	return r.samples[s]()
}

func (r *runner) results(scenarios ...capture.Scenario) (trials []*capture.Samples, err error) {
	r.queue(scenarios...)
	for _, s := range scenarios {
		trial, err := r.result(s)
		if err != nil {
			return nil, err
		}
		trials = append(trials, trial)
	}
	return trials, nil
}

// wait returns once all that was queued is done.
func (r *runner) wait() { r.running.Wait() }
