package frametest

import (
	"sync"
	"time"
)

const (
	// taskGrace is the real time for which the next frame waits for a new task to return.
	taskGrace = 100 * time.Millisecond
	// taskPatience ends a wait that would never succeed.
	taskPatience = time.Minute
)

// tasks are the goroutines of [frameloop.Env.Go]. They run in real time, and what they do reaches the stage with the next frame.
type tasks struct {
	fresh []chan struct{} // for each that began since the last frame; it closes as the task returns

	mu     sync.Mutex
	calls  []func()
	called chan struct{} // has a value after each call
}

// Go implements stage.Devices.
func (p *page) Go(f func()) {
	returned := make(chan struct{})
	p.tasks.fresh = append(p.tasks.fresh, returned)
	go func() {
		defer close(returned)
		f()
	}()
}

// Call implements stage.Devices.
func (p *page) Call(f func()) {
	t := &p.tasks
	t.mu.Lock()
	defer t.mu.Unlock()
	t.calls = append(t.calls, f)
	select {
	case t.called <- struct{}{}:
	default:
	}
}

func (t *tasks) catchUp() {
	if len(t.fresh) > 0 {
		deadline := time.Now().Add(taskGrace)
		for _, returned := range t.fresh {
			select {
			case <-returned:
			case <-time.After(time.Until(deadline)):
			}
		}
		t.fresh = nil
	}
	t.mu.Lock()
	calls := t.calls
	t.calls = nil
	t.mu.Unlock()
	for _, f := range calls {
		f()
	}
}

// Await runs frames until done returns true, and between them waits in real time for the tasks of [frameloop.Env.Go].
// Use it for a task that posts later than at once. It ends the test if no task does anything for a minute.
func (g *Game[S]) Await(done func() bool) {
	g.t.Helper()
	for !g.RunUntil(time.Second, done) {
		select {
		case <-g.page.tasks.called:
		case <-time.After(taskPatience):
			g.fail("Await's condition never held, and no task has posted for a minute")
		}
	}
}
