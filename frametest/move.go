package frametest

import (
	"slices"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

// A move is all that a player does for some frames. It says what is down and not what changes, so any move may follow any other.
type move struct {
	frames int
	event  event // comes first

	held    []button
	tapped  []button // one in each frame, over and over. The zero button is a rest
	mouse   point    // where it ends
	glides  bool     // the mouse and the fingers take the whole move to get there
	fingers []point
	pad     int // whose sticks are tilted
	sticks  [2]point
	text    string
	wheel   point
	window  point // the size, for resize
}

type point struct{ x, y float64 }

// A button is a key, or a button of the mouse or of a pad.
type button struct {
	key frameloop.Key
	pad int
}

// An event is something that the page does.
type event uint8

const (
	noEvent event = iota
	resume
	pause
	hide // and show again
	blur // and focus again
	resize
)

// perform plays a move that follows another. If the watcher draws only now and then, it draws the last frame.
func (w *watcher) perform(last, m *move) {
	w.pageEvent(m)
	w.letGo(last, m)
	w.tilt(last, m)
	if m.text != "" {
		w.Type(m.text)
	}
	if m.wheel != (point{}) {
		w.Scroll(m.wheel.x, m.wheel.y)
	}
	for i := 0; i < m.frames && !w.done && !w.asksToEnd; i++ {
		w.aim(last, m, i)
		if i == 0 {
			w.press(last, m)
		}
		if len(m.tapped) > 0 {
			if b := m.tapped[i%len(m.tapped)]; b.key != "" && !slices.Contains(m.held, b) {
				w.setButton(b, true)
				w.setButton(b, false)
			}
		}
		if !w.sums {
			w.draws = i == m.frames-1
		}
		w.frame()
	}
}

func (w *watcher) pageEvent(m *move) {
	state := w.stage.State()
	if state == lifecycle.Stopped || state == lifecycle.Paused && (m.event == resume || !w.stage.World().HasMenu()) {
		w.Start()
	}
	switch m.event {
	case pause:
		w.Pause()
	case hide:
		w.SetHidden(true)
		w.SetHidden(false)
	case blur:
		w.Escape()
		w.SetFocused(false)
		w.SetFocused(true)
	case resize:
		w.SetWindow(m.window.x, m.window.y)
	case noEvent, resume:
	}
}

// letGo releases all that is no longer down.
func (w *watcher) letGo(last, m *move) {
	for _, b := range last.held {
		if !slices.Contains(m.held, b) {
			w.setButton(b, false)
		}
	}
	for finger := len(m.fingers); finger < len(last.fingers); finger++ {
		w.Lift(finger)
	}
}

func (w *watcher) press(last, m *move) {
	for _, b := range m.held {
		if !slices.Contains(last.held, b) {
			w.setButton(b, true)
		}
	}
}

func (w *watcher) setButton(b button, down bool) {
	switch {
	case padBit(b.key) == 0:
		w.set([]frameloop.Key{b.key}, down)
	case down:
		w.Pad(b.pad).Hold(b.key)
	default:
		w.Pad(b.pad).Release(b.key)
	}
}

func (w *watcher) tilt(last, m *move) {
	if last.pad == m.pad && last.sticks == m.sticks {
		return
	}
	if last.pad != m.pad {
		w.Pad(last.pad).TiltLeft(0, 0)
		w.Pad(last.pad).TiltRight(0, 0)
	}
	w.Pad(m.pad).TiltLeft(m.sticks[0].x, m.sticks[0].y)
	w.Pad(m.pad).TiltRight(m.sticks[1].x, m.sticks[1].y)
}

// aim moves the mouse and the fingers for one frame of a move. As in a browser, only a drag can leave the canvas.
func (w *watcher) aim(last, m *move, frame int) {
	if frame > 0 && !m.glides {
		return
	}
	along := func(from, to point, drags bool) point {
		if m.glides {
			share := float64(frame+1) / float64(m.frames)
			to = point{from.x + float64(int((to.x-from.x)*share)), from.y + float64(int((to.y-from.y)*share))}
		}
		if width, height := w.Size(); !drags {
			to = point{max(0, min(to.x, width-1)), max(0, min(to.y, height-1))}
		}
		return to
	}
	primary := button{key: frameloop.PointerPrimary}
	drags := slices.Contains(last.held, primary) && slices.Contains(m.held, primary)
	if to := along(last.mouse, m.mouse, drags); to != (point{w.mouse.x, w.mouse.y}) {
		w.MoveMouse(to.x, to.y)
	}
	for finger, to := range m.fingers {
		if finger < len(last.fingers) {
			to = along(last.fingers[finger], to, true)
		} else {
			to = along(to, to, false)
		}
		w.Touch(finger, to.x, to.y)
	}
}
