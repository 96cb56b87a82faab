package screen

import "github.com/frameloop/frameloop/internal/stage"

// A request is for something that a browser grants only just after a gesture.
type request struct {
	link stage.Link
	// enter asks the browser, and calls refused, now or later, if that needs another gesture.
	enter func(host stage.Screen, refused func())
	leave func(host stage.Screen)
	asked stage.Screen // kept to leave, which a replay may do too

	wanted  bool // the scene's latest word
	waiting bool // for a gesture
}

func (r *request) set(on bool) {
	r.wanted, r.waiting = on, false
	host, open := r.link.Screen()
	if open && r.asked == nil {
		r.asked = host
		host.OnGesture(r.retry)
	}
	switch {
	case on && open:
		r.enter(host, func() { r.waiting = r.wanted })
	case !on && r.asked != nil:
		r.leave(r.asked)
	}
}

// retry tries once more. If even a gesture does not do, the visitor is not asked at each key.
func (r *request) retry() {
	if host, open := r.link.Screen(); open && r.waiting {
		r.waiting = false
		r.enter(host, func() {})
	}
}
