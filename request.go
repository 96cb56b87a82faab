package frameloop

import (
	"context"
	"maps"

	"github.com/frameloop/frameloop/internal/service/requests"
	"github.com/frameloop/frameloop/internal/service/tasks"
	"github.com/frameloop/frameloop/internal/service/transfer"
	"github.com/frameloop/frameloop/internal/world"
)

// A Request is what [Env.Fetch] sends. No recording holds it, and what its Header holds becomes secret: see [Env.Secret].
type Request struct {
	// No Method means GET. A relative URL counts from the wasm file.
	Method, URL, Body string
	Header            map[string]string
}

// A Response is the answer to a request. It changes only between two ticks, and is recorded.
// The methods are safe on nil, which is never done.
type Response struct {
	response *world.Request
}

// Fetch sends a request when the scene's current method returns. It may take 30 seconds, and one more for each 10 KB of its body.
// A GET ends with the scene, and any other request goes on.
// At most 32 may wait at once, and an answer may have 4 MB. Fetch panics in Draw.
//
// A replay sends nothing, and gives the recorded answer. If it goes live before that, a GET is sent, and any
// other request ends with an error.
func (e *Env) Fetch(r Request) *Response {
	return &Response{requests.Fetch(e.env, transfer.Request{Method: r.Method, URL: r.URL, Body: r.Body, Header: maps.Clone(r.Header)})}
}

// PostRecording is Fetch for a POST of the run, as it is at the end of this tick. The page must have the
// attribute record.
func (e *Env) PostRecording(url string) *Response {
	return &Response{requests.PostRecording(e.env, url)}
}

// Done reports whether the answer has come, or the request has failed.
func (r *Response) Done() bool { return r.use().Done }

// Status returns the answer's HTTP status, or 0 if there is no answer.
func (r *Response) Status() int { return r.use().Status }

// Body returns the answer's bytes. A recording holds them only once the scene has called it.
func (r *Response) Body() string { return r.use().ReadBody() }

// Err returns why there is no answer, or nil. A status such as 404 is an answer, and no error.
func (r *Response) Err() error { return r.use().Err }

func (r *Response) use() *world.Request {
	if r == nil || r.response == nil {
		return new(world.Request)
	}
	return r.response
}

// Go runs a task in a goroutine, for anything else that waits, such as a WebSocket. The task must not touch the scene.
// It calls post, from any goroutine or callback, and a tick gets that in [Input.Messages]. The context ends with the
// scene, and a panic in the task fails this loop. Go panics in Draw.
//
// A replay runs no task, and gives the recorded posts. When it goes live, a task that had not returned is started again.
func (e *Env) Go(task func(ctx context.Context, post func(name, data string))) {
	if task == nil {
		panic("frameloop: Go needs a function to run")
	}
	tasks.Go(e.env, task)
}
