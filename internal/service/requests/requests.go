// Package requests sends a scene's requests, and gives it the answers between two ticks.
package requests

import (
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/service/transfer"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/text/suggest"
	"github.com/frameloop/frameloop/internal/world"
)

// The limits of a request.
const (
	Timeout        = 30 * time.Second
	maxWaiting     = 32
	maxAnswerBytes = 4 << 20 // each goes into the recording
	maxBodyBytes   = recording.MaxBytes
)

// A Response is a request as its scene sees it. Only a [world.Change] ends it.
type Response struct {
	Done   bool
	Status int
	Body   string
	Err    error

	number        int // from 1, in each scene
	request       transfer.Request
	withRecording bool
	due           bool   // it is to be sent when the scene's current method has returned
	cancel        func() // nil unless it has been sent
}

type service struct {
	link    stage.Link
	host    transfer.Host
	count   int
	waiting []*Response
	orphans []*Response // still on their way, after their scene has ended
}

// Fetch sends a request once the scene's current method has returned.
func Fetch(env stage.Env, request transfer.Request) *Response {
	env.World.RequireTick("Fetch")
	for _, secret := range secretsIn(request.Header) {
		env.Secret(secret)
	}
	if request.Method == "" || suggest.Fold(request.Method) == "get" {
		request.Method = "GET"
	}
	return begin(env, &Response{request: request})
}

// PostRecording is Fetch for a POST of the run, as it then is.
func PostRecording(env stage.Env, url string) *Response {
	env.World.RequireTick("PostRecording")
	header := map[string]string{"Content-Type": "text/plain; charset=utf-8"} // which needs no preflight from another origin
	return begin(env, &Response{request: transfer.Request{Method: "POST", URL: url, Header: header}, withRecording: true})
}

func begin(env stage.Env, r *Response) *Response {
	if !env.Current() {
		return &Response{Done: true, Err: errors.New("the request was not sent, as its scene has ended")}
	}
	s := stage.Use(env, func(link stage.Link) *service { return &service{link: link, host: link.Host().(transfer.Host)} })
	env.World.Receive(world.Answered, s.receive)
	s.count++
	r.number, r.request.Timeout = s.count, Timeout
	s.waiting = append(s.waiting, r)
	if s.link.Allows(stage.Requests) {
		s.sendSoon(r)
	}
	return r
}

// Notice implements [stage.Service].
func (s *service) Notice(n stage.Notice) {
	switch n {
	case stage.WentLive:
		for _, r := range s.waiting {
			s.resend(r)
		}
	case stage.SceneEnded:
		waiting := s.waiting
		s.count, s.waiting = 0, nil
		for _, r := range waiting {
			s.abandon(r)
		}
	}
}

// abandon ends a GET, which has no use but its answer. Any other request may hold what a player has earned, so it goes on.
func (s *service) abandon(r *Response) {
	switch {
	case r.request.Method == "GET":
		r.due = false
		if r.cancel != nil {
			r.cancel()
		}
	case r.due || r.cancel != nil:
		s.orphans = append(s.orphans, r)
		s.send(r) // now, while the recorder still has its run
	}
}

// resend takes a request that had no answer when the recording ended. The server may have acted on it.
func (s *service) resend(r *Response) {
	if r.request.Method == "GET" {
		s.sendSoon(r)
	} else {
		s.link.Do(func() { s.fail(r, "the run was replayed before the answer came, and only a GET is sent again", "") })
	}
}

func (s *service) sendSoon(r *Response) {
	r.due = true
	s.link.Do(func() { s.send(r) })
}

// send does nothing unless the request is due.
func (s *service) send(r *Response) {
	if !r.due {
		return
	}
	r.due = false
	place := slices.Index(slices.Concat(s.orphans, s.waiting), r)
	request := r.request
	switch recorder := s.link.Recorder(); {
	case place >= maxWaiting:
		s.fail(r, "over "+strconv.Itoa(maxWaiting)+" requests are waiting; send another only when one is Done", "")
	case len(request.Body) > maxBodyBytes:
		s.fail(r, "the request's body has over "+megabytes(maxBodyBytes)+"; send it in parts", "")
	case request.Method == "GET" && request.Body != "":
		s.fail(r, `a GET cannot have a body; set Method to "POST"`, "")
	case r.withRecording && recorder == nil:
		s.fail(r, "the run is not recorded; write <frame-loop record> in the game's index.html, or give mount the option record", "")
	case r.withRecording && recorder.Full():
		s.fail(r, "the run is too long for a recording; restart the scene between rounds", "")
	case r.withRecording:
		request.Body = recorder.Text()
		fallthrough
	default:
		s.transfer(r, request)
	}
}

func (s *service) transfer(r *Response, request transfer.Request) {
	tooLarge := func() {
		s.fail(r, "the answer has over "+megabytes(maxAnswerBytes)+"; have the server send less, or use Load", "")
	}
	r.cancel = s.host.Send(request, func(bytes int) {
		if bytes > maxAnswerBytes {
			r.cancel()
			s.link.Do(tooLarge)
		}
	}, func(a transfer.Answer) {
		s.link.Do(func() {
			switch {
			case a.Fault != transfer.NoFault:
				s.fail(r, faults[a.Fault].cause, faults[a.Fault].remedy)
			case a.Body.Size() > maxAnswerBytes:
				tooLarge()
			default:
				s.deliver(r, world.Change{Status: a.Status, Body: string(transfer.Bytes(a.Body))})
			}
		})
	})
}

// faults has a cause that a game can show to its player, and a remedy for its author.
var faults = [...]struct{ cause, remedy string }{
	transfer.Invalid:  {"the request is not valid", "Check its method, its URL and its headers."},
	transfer.FromDisk: {"a page that was opened from disk has no server", "Run the game from a server, or give the request a whole URL."},
	transfer.TimedOut: {"the server did not answer in time", "A request may take 30 s."},
	transfer.Unreachable: {
		"the server could not be reached",
		"Check the connection. Another origin must send Access-Control-Allow-Origin, and a Content-Security-Policy must list it in connect-src.",
	},
}

// fail keeps the URL out of the cause, as that is recorded and a URL may hold a token.
func (s *service) fail(r *Response, cause, remedy string) {
	what := r.request.Method + " " + suggest.Quote(r.request.URL) // first, as a Response that is done forgets its request
	if s.deliver(r, world.Change{Text: &cause}) {
		s.host.Log(what + " failed: " + cause + ". " + remedy)
	}
}

// deliver reports false if the request is over already.
func (s *service) deliver(r *Response, c world.Change) bool {
	if i := slices.Index(s.orphans, r); i >= 0 {
		s.orphans = slices.Delete(s.orphans, i, i+1)
		return true
	}
	if !slices.Contains(s.waiting, r) {
		return false
	}
	c.Kind, c.Number = world.Answered, r.number
	s.link.Deliver(c)
	return true
}

func (s *service) receive(c *world.Change) world.Impact {
	i := slices.IndexFunc(s.waiting, func(r *Response) bool { return r.number == c.Number })
	if i < 0 {
		return world.NoImpact
	}
	r := s.waiting[i]
	*r = Response{Done: true, Status: c.Status, Body: c.Body}
	if c.Text != nil {
		r.Err = errors.New(*c.Text)
	}
	s.waiting = slices.Delete(s.waiting, i, i+1)
	return world.Redraw
}

func megabytes(bytes int) string { return strconv.Itoa(bytes>>20) + " MB" }
