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
	minTimeout     = 30 * time.Second
	timePerByte    = time.Second / 10_000 // of the body: what a slow link needs to send it
	maxWaiting     = 32
	maxAnswerBytes = 4 << 20 // each goes into the recording
	maxBodyBytes   = recording.MaxBytes
)

// An exchange is a request that a live scene has made, until it is over.
type exchange struct {
	world.Request
	network transfer.Network // nil unless it is yet to be sent
	cancel  func()           // nil unless it has been sent
	orphan  bool             // its scene has ended
}

type service struct {
	link      stage.Link
	exchanges []*exchange // oldest first
}

// Fetch sends a request once the scene's current method has returned.
func Fetch(env stage.Env, request transfer.Request) *world.Request {
	env.World.RequireTick("Fetch")
	for _, secret := range secretsIn(request.Header) {
		env.Secret(secret)
	}
	if request.Method == "" || suggest.Fold(request.Method) == "get" {
		request.Method = "GET"
	}
	return begin(env, &world.Request{Outgoing: request})
}

// PostRecording is Fetch for a POST of the run, as it then is.
func PostRecording(env stage.Env, url string) *world.Request {
	env.World.RequireTick("PostRecording")
	header := map[string]string{"Content-Type": "text/plain; charset=utf-8"} // which needs no preflight from another origin
	return begin(env, &world.Request{Outgoing: transfer.Request{Method: "POST", URL: url, Header: header}, WithRecording: true})
}

func begin(env stage.Env, r *world.Request) *world.Request {
	if !env.Current() {
		return &world.Request{Done: true, Err: errors.New("the request was not sent, as its scene has ended")}
	}
	env.World.Pending.AddRequest(r)
	stage.Use(env.Link(), func(link stage.Link) *service { return &service{link: link} }).sendSoon(r)
	return r
}

// Notice implements [stage.Service].
func (s *service) Notice(n stage.Notice) {
	switch n {
	case stage.WentLive:
		for _, r := range s.link.World().Pending.Requests {
			s.resend(r)
		}
	case stage.SceneEnded, stage.Rewinding:
		for _, e := range slices.Clone(s.exchanges) {
			s.abandon(e)
		}
	}
}

// abandon ends a GET, which has no use but its answer. Any other request may hold what a player has earned, so it goes on.
func (s *service) abandon(e *exchange) {
	e.orphan = true
	if e.Outgoing.Method != "GET" {
		s.send(e) // now, while the recorder still has its run
		return
	}
	e.network = nil
	s.end(e, world.Change{})
	if e.cancel != nil {
		e.cancel()
	}
}

// resend takes a request that had no answer when the recording ended. The server may have acted on it.
func (s *service) resend(r *world.Request) {
	if r.Outgoing.Method == "GET" {
		s.sendSoon(r)
		return
	}
	e := &exchange{Request: *r}
	s.exchanges = append(s.exchanges, e)
	s.link.Do(func() { s.fail(e, "the run was replayed before the answer came, and only a GET is sent again", "") })
}

func (s *service) sendSoon(r *world.Request) {
	if network, open := s.link.Network(); open {
		e := &exchange{Request: *r, network: network}
		s.exchanges = append(s.exchanges, e)
		s.link.Do(func() { s.send(e) })
	}
}

// send does nothing the second time.
func (s *service) send(e *exchange) {
	network, request := e.network, e.Outgoing
	if network == nil {
		return
	}
	e.network = nil
	switch recorder := s.link.Recorder(); {
	case slices.Index(s.exchanges, e) >= maxWaiting:
		s.fail(e, "over "+strconv.Itoa(maxWaiting)+" requests are waiting; send another only when one is Done", "")
	case len(request.Body) > maxBodyBytes:
		s.fail(e, "the request's body has over "+megabytes(maxBodyBytes)+"; send it in parts", "")
	case request.Method == "GET" && request.Body != "":
		s.fail(e, `a GET cannot have a body; set Method to "POST"`, "")
	case e.WithRecording && recorder == nil:
		s.fail(e, "the run is not recorded; write <frame-loop record> in the game's index.html, or give mount the option record", "")
	case e.WithRecording && recorder.Full():
		s.fail(e, "the run is too long for a recording; restart the scene between rounds", "")
	case e.WithRecording:
		request.Body = recorder.Text()
		fallthrough
	default:
		s.transfer(e, network, request)
	}
}

func (s *service) transfer(e *exchange, network transfer.Network, request transfer.Request) {
	tooLarge := func() {
		s.fail(e, "the answer has over "+megabytes(maxAnswerBytes)+"; have the server send less, or use Load", "")
	}
	request.Timeout = minTimeout + time.Duration(len(request.Body))*timePerByte
	e.cancel = network.Send(request, func(bytes int) {
		if bytes > maxAnswerBytes {
			e.cancel()
			s.link.Do(tooLarge)
		}
	}, func(a transfer.Answer) {
		s.link.Do(func() {
			switch {
			case a.Fault != transfer.NoFault:
				s.fail(e, faults[a.Fault].cause, faults[a.Fault].remedy)
			case a.Body.Size() > maxAnswerBytes:
				tooLarge()
			default:
				s.end(e, world.Change{Status: a.Status, Body: string(transfer.Bytes(a.Body))})
			}
		})
	})
}

// faults has a cause that a game can show to its player, and a remedy for its author.
var faults = [...]struct{ cause, remedy string }{
	transfer.Invalid:  {"the request is not valid", "Check its method, its URL and its headers."},
	transfer.FromDisk: {"a page that was opened from disk has no server", "Run the game from a server, or give the request a whole URL."},
	transfer.TimedOut: {"the server did not answer in time", "A request may take 30 s, and 1 s more for each 10 KB that it sends."},
	transfer.Unreachable: {
		"the server could not be reached",
		"Check the connection. Another origin must send Access-Control-Allow-Origin, and a Content-Security-Policy must list it in connect-src.",
	},
}

// fail keeps the URL out of the cause, as that is recorded and a URL may hold a token.
func (s *service) fail(e *exchange, cause, remedy string) {
	if s.end(e, world.Change{Text: &cause}) {
		s.link.Log(e.Outgoing.Method + " " + suggest.Quote(e.Outgoing.URL) + " failed: " + cause + ". " + remedy)
	}
}

// end reports false if the exchange is over already.
func (s *service) end(e *exchange, c world.Change) bool {
	i := slices.Index(s.exchanges, e)
	if i < 0 {
		return false
	}
	s.exchanges = slices.Delete(s.exchanges, i, i+1)
	if !e.orphan {
		c.Kind, c.Number = world.Answered, e.Number
		s.link.Send(c)
	}
	return true
}

func megabytes(bytes int) string { return strconv.Itoa(bytes>>20) + " MB" }
