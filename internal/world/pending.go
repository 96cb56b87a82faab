package world

import (
	"errors"
	"slices"

	"github.com/frameloop/frameloop/internal/service/transfer"
)

// This file has what a scene begins and only a [Change] ends. The services do the work, and keep nothing that a tick depends on.

// A Load is a folder as its scene sees it.
type Load struct {
	Folder          string
	Ready, Released bool
	Err             error // of the latest attempt

	// Outcome says whether the downloads are over, and what went wrong.
	Outcome func() (over bool, fault string)
}

// Ended reports whether the scene has heard how the latest attempt went.
func (l *Load) Ended() bool { return l.Ready || l.Err != nil }

// A Request is one exchange with a server, as its scene sees it.
type Request struct {
	Number        int // from 1
	Outgoing      transfer.Request
	WithRecording bool // as its body

	Done   bool
	Status int
	Err    error

	body   string
	onRead func(number int) // or nil
}

// ReadBody returns the answer's body, which a recording then needs.
func (r *Request) ReadBody() string {
	if r.onRead != nil {
		r.onRead(r.Number)
	}
	return r.body
}

// A Task is a goroutine of a scene's.
type Task struct {
	Number int // from 1
	// Start runs it, if the scene is live. Its context stays out of this type, which is in every game: a
	// context.Context there would link the formatting of times.
	Start func(number int)
}

// A Connection is one to a relay, as its scene sees it.
type Connection struct {
	Number int      // from 1
	Heard  []string // and not yet taken by its match
}

// Pending is what a scene has begun, oldest first.
type Pending struct {
	Loads    []*Load    // but for those that have ended and are released
	Requests []*Request // that are not done
	Tasks    []Task     // that have not returned

	Connections []*Connection // that are in use

	OnReadBody func(request int) // or nil; it is called for each Request.ReadBody of an answer

	requests, tasks, connections int // how many there have been
}

// AddRequest gives a request its number.
func (p *Pending) AddRequest(r *Request) {
	p.requests++
	r.Number = p.requests
	p.Requests = append(p.Requests, r)
}

// AddTask gives a task its number, and starts it.
func (p *Pending) AddTask(start func(number int)) {
	p.tasks++
	p.Tasks = append(p.Tasks, Task{Number: p.tasks, Start: start})
	start(p.tasks)
}

// AddConnection returns a new one.
func (p *Pending) AddConnection() *Connection {
	p.connections++
	c := &Connection{Number: p.connections}
	p.Connections = append(p.Connections, c)
	return c
}

// EndConnection has it hear no more.
func (p *Pending) EndConnection(c *Connection) {
	p.Connections = slices.DeleteFunc(p.Connections, func(other *Connection) bool { return other == c })
}

func (p *Pending) hear(c *Change) {
	for _, connection := range p.Connections {
		if connection.Number == c.Number {
			connection.Heard = append(connection.Heard, c.Body)
		}
	}
}

// Release ends a scene's use of a folder.
func (p *Pending) Release(l *Load) {
	if l.Ended() {
		p.Loads = slices.DeleteFunc(p.Loads, func(other *Load) bool { return other == l })
	}
	*l = Load{Folder: l.Folder, Released: true}
}

// endLoad ends the oldest load of a folder. If the recorded one was ready and this one fails, the
// scene hears of the failure, and the change is made to say so.
func (p *Pending) endLoad(c *Change) Impact {
	i := slices.IndexFunc(p.Loads, func(l *Load) bool { return l.Folder == c.Name && !l.Ended() && !l.Released })
	if i < 0 {
		return NoImpact
	}
	l := p.Loads[i]
	if c.Text == nil {
		switch over, fault := l.Outcome(); {
		case !over:
			return TooEarly
		case fault != "":
			c.Text = &fault
		}
	}
	l.Ready, l.Err = c.Text == nil, c.err()
	return Redraw
}

func (p *Pending) endRequest(c *Change) Impact {
	i := slices.IndexFunc(p.Requests, func(r *Request) bool { return r.Number == c.Number })
	if i < 0 {
		return NoImpact
	}
	*p.Requests[i] = Request{Number: c.Number, Done: true, Status: c.Status, Err: c.err(), body: c.Body, onRead: p.OnReadBody}
	p.Requests = slices.Delete(p.Requests, i, i+1)
	return Redraw
}

func (p *Pending) endTask(c *Change) Impact {
	before := len(p.Tasks)
	p.Tasks = slices.DeleteFunc(p.Tasks, func(t Task) bool { return t.Number == c.Number })
	return impact(len(p.Tasks) < before, false)
}

func (c *Change) err() error {
	if c.Text == nil {
		return nil
	}
	return errors.New(*c.Text)
}
