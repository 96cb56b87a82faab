// Package tasks runs a scene's goroutines while it is live, and passes on what they post.
package tasks

import (
	"context"
	"slices"
	"strconv"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/world"
)

// maxPosts is how many posts wait for a scene. Only a long pause lets that many gather.
const maxPosts = 100_000

// A Host is a stage's host that can run goroutines beside it.
type Host interface {
	// Go calls f in a new goroutine.
	Go(f func())
	// Call calls f, now or later, where it may use the stage. Any goroutine may call it.
	Call(f func())
	// Log writes a warning in the console.
	Log(message string)
}

// A Func is what a task runs.
type Func = func(ctx context.Context, post func(name, data string))

type task struct {
	number   int // from 1, in each scene
	run      Func
	returned bool // and the world has yet to hear
}

type service struct {
	link stage.Link
	host Host
	scene
}

// scene is what a service keeps until the scene ends.
type scene struct {
	ctx        context.Context
	cancel     func()
	count      int
	unfinished []*task
	warned     bool
}

// Go starts a task once the scene's current method has returned.
func Go(env stage.Env, run Func) {
	env.World.RequireTick("Go")
	if !env.Current() {
		return
	}
	s := stage.Use(env, func(link stage.Link) *service { return &service{link: link, host: link.Host().(Host)} })
	if s.ctx == nil {
		s.ctx, s.cancel = context.WithCancel(context.Background())
		env.World.Receive(world.Returned, s.receive)
	}
	s.count++
	t := &task{number: s.count, run: run}
	s.unfinished = append(s.unfinished, t)
	if s.link.Allows(stage.Requests) {
		s.start(t)
	}
}

// Notice implements [stage.Service].
func (s *service) Notice(n stage.Notice) {
	switch {
	case s.ctx == nil:
	case n == stage.WentLive:
		for _, t := range s.unfinished {
			s.start(t)
		}
	case n == stage.TurnEnding && s.link.Inbox().Posted() == 0:
		// Not before the scene has had the posts. A recording that ended in between would lose them, and not run the task again.
		for i := slices.IndexFunc(s.unfinished, hasReturned); i >= 0; i = slices.IndexFunc(s.unfinished, hasReturned) {
			s.link.Send(world.Change{Kind: world.Returned, Number: s.unfinished[i].number})
		}
	case n == stage.SceneEnded:
		s.cancel()
		s.link.Inbox().DropPosted()
		s.scene = scene{}
	}
}

func hasReturned(t *task) bool { return t.returned }

func (s *service) start(t *task) {
	ctx := s.ctx
	// betweenTicks calls f where it may use the stage, unless the scene has ended by then.
	betweenTicks := func(f func()) {
		s.host.Call(func() {
			s.link.Do(func() {
				if ctx.Err() == nil {
					f()
				}
			})
		})
	}
	post := func(name, data string) { betweenTicks(func() { s.post(name, data) }) }
	run := func() {
		var fault string
		defer func() { // also after runtime.Goexit
			betweenTicks(func() {
				t.returned = true
				s.link.World().Fail(fault)
			})
		}()
		fault = world.Catch("a task", func() { t.run(ctx, post) })
	}
	s.link.Do(func() {
		if ctx.Err() == nil {
			s.host.Go(run)
		}
	})
}

func (s *service) post(name, data string) {
	switch inbox := s.link.Inbox(); {
	case inbox.Posted() < maxPosts:
		inbox.Add(input.Message{Name: name, Data: data, Posted: true})
		s.link.Notify()
	case !s.warned:
		s.warned = true
		s.host.Log(strconv.Itoa(maxPosts) + " posts are waiting for the game, and more are dropped. Post fewer while it is not running, or read them in UpdatePaused.")
	}
}

func (s *service) receive(c *world.Change) world.Impact {
	i := slices.IndexFunc(s.unfinished, func(t *task) bool { return t.number == c.Number })
	if i < 0 {
		return world.NoImpact
	}
	s.unfinished = slices.Delete(s.unfinished, i, i+1)
	return world.Redraw
}
