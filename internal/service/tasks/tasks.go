// Package tasks runs a scene's goroutines while it is live, and passes on what they post.
package tasks

import (
	"context"
	"strconv"

	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/world"
)

// maxPosts is how many posts wait for a scene. Only a long pause lets that many gather.
const maxPosts = 100_000

type service struct {
	link stage.Link
	scene
}

// scene is what a service keeps until the scene ends.
type scene struct {
	ctx      context.Context
	cancel   func()
	returned []int // the tasks that have, and the world has yet to hear
	warned   bool
}

// A Task is what a scene runs in a goroutine.
type Task func(ctx context.Context, post func(name, data string))

// Go starts a task once the scene's current method has returned.
func Go(env stage.Env, task Task) {
	env.World.RequireTick("Go")
	if !env.Current() {
		return
	}
	s := stage.Use(env.Link(), func(link stage.Link) *service { return &service{link: link} })
	if s.ctx == nil {
		s.ctx, s.cancel = context.WithCancel(context.Background())
	}
	env.World.Pending.AddTask(func(number int) { s.start(number, task) })
}

// Notice implements [stage.Service].
func (s *service) Notice(n stage.Notice) {
	switch {
	case s.ctx == nil:
	case n == stage.WentLive:
		for _, task := range s.link.World().Pending.Tasks {
			task.Start(task.Number)
		}
	case n == stage.TurnEnding && s.link.Status().Posts == 0:
		// Not before the scene has had the posts. A recording that ended in between would lose them, and not run the task again.
		for _, number := range s.returned {
			s.link.Send(world.Change{Kind: world.Returned, Number: number})
		}
		s.returned = nil
	case n == stage.SceneEnded, n == stage.Rewinding:
		s.cancel()
		s.scene = scene{}
	}
}

func (s *service) start(number int, task Task) {
	host, open := s.link.Goroutines()
	if !open {
		return
	}
	ctx := s.ctx
	// betweenTicks calls f where it may use the stage, unless the scene has ended by then.
	betweenTicks := func(f func()) {
		host.Call(func() {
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
				s.returned = append(s.returned, number)
				s.link.World().Fail(fault)
			})
		}()
		fault = world.Catch("a task", func() { task(ctx, post) })
	}
	s.link.Do(func() {
		if ctx.Err() == nil {
			host.Go(run)
		}
	})
}

func (s *service) post(name, data string) {
	switch {
	case s.link.Status().Posts < maxPosts:
		s.link.Post(name, data)
	case !s.warned:
		s.warned = true
		s.link.Log(strconv.Itoa(maxPosts) + " posts are waiting for the game, and more are dropped. Post fewer while it is not running, or read them in UpdatePaused.")
	}
}
