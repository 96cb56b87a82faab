package screen

// A GestureHost is a stage's host that tells of the moments at which a browser grants requests.
type GestureHost interface {
	// OnGesture calls f during each click, tap or key press on the game.
	OnGesture(f func())
}

// A request is for something that a browser grants only just after a gesture.
type request struct {
	// enter asks the browser, and calls refused, now or later, if that needs another gesture.
	enter func(refused func())
	leave func()

	wanted  bool // the scene's latest word
	waiting bool // for a gesture
}

func (r *request) set(on bool) {
	r.wanted, r.waiting = on, false
	if on {
		r.enter(func() { r.waiting = r.wanted })
	} else {
		r.leave()
	}
}

// retry tries once more. If even a gesture does not do, the visitor is not asked at each key.
func (r *request) retry() {
	if r.waiting {
		r.waiting = false
		r.enter(func() {})
	}
}
