package frameloop_test

import (
	"context"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
)

// An echoServer notes each request, and answers with its body.
type echoServer struct{ heard []string }

func (e *echoServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	e.heard = append(e.heard, strings.TrimSpace(r.Method+" "+r.URL.Path+" "+r.Header.Get("Token")))
	switch r.URL.Path {
	case "/missing":
		w.WriteHeader(http.StatusNotFound)
	case "/moved":
		http.Redirect(w, r, "/missing", http.StatusFound)
	case "/huge":
		_, _ = w.Write(make([]byte, 4<<20+1))
	case "/echo":
		_, _ = w.Write(body)
	}
}

func TestWhatARequestEndsWith(t *testing.T) {
	server := frametest.Server(new(echoServer))
	for name, c := range map[string]struct {
		request frameloop.Request
		option  frametest.Option
		status  int
		body    string
		err     string
	}{
		"any bytes":       {frameloop.Request{Method: "PUT", URL: "echo", Body: "a \xff\n"}, server, 200, "a \xff\n", ""},
		"404":             {frameloop.Request{URL: "https://example.com/moved"}, server, 404, "", ""},
		"offline":         {frameloop.Request{URL: "echo"}, frametest.Server(nil), 0, "", "could not be reached"},
		"slow":            {frameloop.Request{URL: "echo"}, frametest.DelayAnswers(time.Hour), 0, "", "in time"},
		"too large":       {frameloop.Request{URL: "huge"}, server, 0, "", "over 4 MB"},
		"a GET with body": {frameloop.Request{URL: "echo", Body: "a"}, server, 0, "", "cannot have a body"},
		"a bad method":    {frameloop.Request{Method: "a b"}, server, 0, "", "not valid"},
	} {
		var r *frameloop.Response
		build := func(env *frameloop.Env) *scene {
			r = env.Fetch(c.request)
			return &scene{log: new([]string)}
		}
		check := func(when string) {
			if !r.Done() || r.Status() != c.status || r.Body() != c.body || (r.Err() == nil) != (c.err == "") || r.Err() != nil && !strings.Contains(r.Err().Error(), c.err) {
				t.Errorf("%s, %s: %t, %d, %q, %v", name, when, r.Done(), r.Status(), r.Body(), r.Err())
			}
		}
		g := frametest.New(t, build, server, c.option)
		g.Run(31 * time.Second)
		check("live")
		frametest.Replay(t, build, g.Recording())
		check("replayed")
	}
}

func TestALargeBodyHasTheTimeThatASlowLinkNeeds(t *testing.T) {
	g := play(t, scene{}, frametest.Server(new(echoServer)), frametest.DelayAnswers(40*time.Second))
	post := func(bytes int) *frameloop.Response {
		return g.Scene().env.Fetch(frameloop.Request{Method: "POST", URL: "runs", Body: strings.Repeat("x", bytes)})
	}
	small, large := post(90_000), post(110_000)
	g.Run(41 * time.Second)
	if small.Err() == nil || large.Status() != http.StatusOK {
		t.Errorf("the small one has the status %d, and the large one the error %v", small.Status(), large.Err())
	}
}

func TestOnlySoManyRequestsWaitAndAGetEndsWithTheScene(t *testing.T) {
	server := new(echoServer)
	g := play(t, scene{}, frametest.Server(server))
	var last *frameloop.Response
	for range 33 {
		last = g.Scene().env.Fetch(frameloop.Request{})
	}
	g.Stop()
	if g.Run(time.Second); last.Err() == nil || !strings.Contains(last.Err().Error(), "over 32") || len(server.heard) > 0 {
		t.Errorf("the last ended with %v, and the server heard %v", last.Err(), server.heard)
	}
}

func TestAPostIsSentToItsEndWhateverBecomesOfTheScene(t *testing.T) {
	for name, c := range map[string]struct{ before, after func(*frameloop.Env) }{
		"then a restart":  {after: (*frameloop.Env).Restart},
		"a restart first": {before: (*frameloop.Env).Restart},
		"then a stop":     {after: (*frameloop.Env).Stop},
	} {
		var posted []string
		server := http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			posted = append(posted, string(body))
		})
		scenes := 0
		g := frametest.New(t, func(env *frameloop.Env) *scene {
			if scenes++; scenes > 1 {
				return &scene{env: env, log: new([]string)}
			}
			return &scene{log: new([]string), update: func(t frameloop.Tick) {
				if t.Number < 5 {
					return
				}
				if c.before != nil {
					c.before(env)
				}
				env.PostRecording("runs")
				if c.after != nil {
					c.after(env)
				}
			}}
		}, frametest.Server(server), frametest.DelayAnswers(time.Second))
		g.Run(900 * ms)
		g.Start()
		fresh := g.Scene().env.Fetch(frameloop.Request{})
		if g.Run(500 * ms); len(posted) != 1 || !strings.HasSuffix(posted[0], "\n5 end\n") || fresh.Done() {
			t.Errorf("%s: the server got %q, and the fresh scene an answer: %t", name, posted, fresh.Done())
		}
	}
}

func TestAReplaySendsNothingAndThenOnlyAGet(t *testing.T) {
	var get, post, run *frameloop.Response
	build := func(env *frameloop.Env) *scene {
		return &scene{log: new([]string), update: func(t frameloop.Tick) {
			switch t.Number {
			case 5:
				run = env.PostRecording("echo")
			case 100:
				get = env.Fetch(frameloop.Request{URL: "get?secret", Header: map[string]string{"Token": "secret"}})
				post = env.Fetch(frameloop.Request{Method: "POST", URL: "post", Body: "secret"})
			}
		}}
	}
	server := new(echoServer)
	g := frametest.New(t, build, frametest.Server(server), frametest.DelayAnswers(time.Second))
	g.Run(2 * time.Second)
	if !strings.HasSuffix(run.Body(), "\n5 end\n") || strings.Contains(g.Recording(), "secret") {
		t.Errorf("it posted:\n%s\nand recorded:\n%s", run.Body(), g.Recording())
	}
	g.Seek(120)
	g.Run(time.Minute)
	if !run.Done() || get.Done() || post.Done() || !slices.Equal(server.heard, []string{"POST /echo", "POST /post"}) {
		t.Fatalf("the server heard %v", server.heard)
	}
	g.Start()
	g.Run(2 * time.Second)
	if get.Status() != 200 || post.Err() == nil || !slices.Equal(server.heard, []string{"POST /echo", "POST /post", "GET /get secret"}) {
		t.Errorf("the POST ended with %v, and the server heard %v", post.Err(), server.heard)
	}

	frametest.New(t, build, frametest.Attr("record", "off")).Run(time.Second)
	if run.Err() == nil || !strings.Contains(run.Err().Error(), "<frame-loop record>") {
		t.Errorf("with no recording: %v", run.Err())
	}
}

func TestTasksRunOnlyLiveAndEndWithTheScene(t *testing.T) {
	var short, long atomic.Int32
	var heard []string
	ended := make(chan struct{}, 2)
	build := func(env *frameloop.Env) *scene {
		heard = nil
		env.Go(func(_ context.Context, post func(name, data string)) {
			short.Add(1)
			post("short", "")
		})
		env.Go(func(ctx context.Context, post func(name, data string)) {
			long.Add(1)
			go post("long", "")
			<-ctx.Done()
			post("late", "")
			ended <- struct{}{}
		})
		return &scene{log: new([]string), update: func(t frameloop.Tick) {
			for name := range t.Input.Messages() {
				heard = append(heard, name)
			}
		}}
	}
	g := frametest.New(t, build)
	g.Await(func() bool { return len(heard) == 2 && strings.Contains(g.Recording(), "returned 1") })
	live := heard
	g.Seek(g.Stats().Ticks)
	<-ended
	if !slices.Equal(heard, live) || short.Load() != 1 || long.Load() != 1 {
		t.Fatalf("the seek heard %v, for %v; the tasks ran %d and %d times", heard, live, short.Load(), long.Load())
	}
	g.Start()
	g.Await(func() bool { return len(heard) > 2 })
	if g.Run(time.Second); !slices.Equal(heard[2:], []string{"long"}) || short.Load() != 1 {
		t.Errorf("live again, it heard %v", heard)
	}
}

func TestAPanicInATaskFailsItsLoop(t *testing.T) {
	got := failure(func() {
		g := play(nil, scene{build: func(env *frameloop.Env) {
			env.Go(func(context.Context, func(_, _ string)) { panic("boom") })
		}})
		g.Await(func() bool { return false })
	})
	if !strings.Contains(got, "in a task: boom") || !strings.Contains(got, "request_test.go:") {
		t.Errorf("got %q", got)
	}
}
