package frametest

import (
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/input"
)

// mouseID is the mouse's pointer ID, which no finger of a test is likely to have.
const mouseID = -1

type mouse struct {
	x, y    float64
	buttons int
}

var buttonBits = map[frameloop.Key]int{frameloop.PointerPrimary: 1, frameloop.PointerSecondary: 2, frameloop.PointerMiddle: 4}

// TouchScreen makes [frameloop.Input.Device] begin as DeviceTouch, as on a phone.
func TouchScreen() Option { return func(s *setup) { s.device = frameloop.DeviceTouch } }

// Layout gives the keyboard other characters than a US one has, for [frameloop.Env.KeyLabel].
func Layout(characters map[frameloop.Key]string) Option {
	return func(s *setup) { s.layout = characters }
}

func (p *page) WatchLayout(learn func(code, key string)) {
	for key, character := range p.layout {
		learn(string(key), character)
	}
}

// Hold presses keys, or buttons of the mouse or the first pad, and keeps them down. One that is down already
// stays as it is.
func (g *Game[S]) Hold(keys ...frameloop.Key) { g.set(keys, true) }

// Wait lets time pass with no frame, so that the next press falls between two, for [frameloop.Input.PressedAt].
// The next frame of Run comes when it would have, or at once if that time has passed.
func (g *Game[S]) Wait(d time.Duration) {
	d = max(0, d)
	g.pass(d)
	g.waited += d
}

// Release lets keys or buttons up.
func (g *Game[S]) Release(keys ...frameloop.Key) { g.set(keys, false) }

// Tap presses and releases keys or buttons, with no time in between.
func (g *Game[S]) Tap(keys ...frameloop.Key) {
	g.Hold(keys...)
	g.Release(keys...)
}

// MoveMouse moves the mouse to a point of the scene. It begins at 0, 0.
func (g *Game[S]) MoveMouse(x, y float64) {
	g.stage.MoveMouse(x-g.mouse.x, y-g.mouse.y)
	g.mouse.x, g.mouse.y = x, y
	g.sendMouse(input.Changed)
}

// MoveMouseBy moves the mouse by a distance. While the pointer is locked, only [frameloop.Input.PointerMoved] shows that.
func (g *Game[S]) MoveMouseBy(dx, dy float64) {
	g.stage.MoveMouse(dx, dy)
	if !g.PointerLocked() {
		g.mouse.x, g.mouse.y = g.mouse.x+dx, g.mouse.y+dy
	}
	g.sendMouse(input.Changed)
}

// Click moves the mouse and taps its primary button.
func (g *Game[S]) Click(x, y float64) {
	g.MoveMouse(x, y)
	g.Tap(frameloop.PointerPrimary)
}

// Touch puts a finger down at a point of the scene, or moves it there.
func (g *Game[S]) Touch(finger int, x, y float64) {
	g.fingers[finger] = input.Contact{ID: finger, X: x, Y: y, Buttons: 1, Finger: true}
	g.stage.Pointer(g.fingers[finger], input.Began, g.now)
}

// Lift lifts a finger.
func (g *Game[S]) Lift(finger int) { g.endTouch(finger, input.Changed) }

// CancelTouch has the browser take a finger away, as for a gesture of the system.
func (g *Game[S]) CancelTouch(finger int) { g.endTouch(finger, input.Cancelled) }

func (g *Game[S]) endTouch(finger int, phase input.Phase) {
	if c, down := g.fingers[finger]; down {
		delete(g.fingers, finger)
		c.Buttons = 0
		g.stage.Pointer(c, phase, g.now)
	}
}

// Scroll turns the wheel by a distance in the scene's units, positive towards the right and the bottom.
func (g *Game[S]) Scroll(x, y float64) { g.stage.Scroll(x, y) }

// Type gives text for [frameloop.Input.Typed]. Like a phone's keyboard it presses no keys, except KeyEnter
// with each '\n' and KeyBackspace with each '\b'.
func (g *Game[S]) Type(text string) {
	for _, r := range text {
		switch r {
		case '\n':
			g.tapInField(frameloop.KeyEnter)
		case '\b':
			g.tapInField(frameloop.KeyBackspace)
		}
	}
	g.stage.Type(text)
}

func (g *Game[S]) tapInField(key frameloop.Key) {
	g.stage.Key(input.KeyEvent{Code: string(key), Down: true, Repeat: g.held[key], InField: true, Timestamp: g.now})
	g.stage.Key(input.KeyEvent{Code: string(key), InField: true})
	g.held[key] = false
}

// TextEntry reports whether the scene has turned on [frameloop.Env.TextEntry], and so whether a phone would
// show its keyboard.
func (g *Game[S]) TextEntry() bool { return g.page.textEntry }

func (p *page) OpenField()  { p.textEntry = true }
func (p *page) CloseField() { p.textEntry = false }

// A test's text and wheel always go to the stage, so there is nothing to watch.
func (p *page) WatchText()  {}
func (p *page) WatchWheel() {}

func (g *Game[S]) set(keys []frameloop.Key, down bool) {
	for _, key := range keys {
		switch bit := buttonBits[key]; {
		case padBit(key) != 0 && down:
			g.Pad(0).Hold(key)
		case padBit(key) != 0:
			g.Pad(0).Release(key)
		case bit == 0:
			g.stage.Key(input.KeyEvent{Code: string(key), Down: down, Repeat: down && g.held[key], Timestamp: g.now})
			g.held[key] = down
		case down:
			g.mouse.buttons |= bit
			g.sendMouse(input.Began)
		default:
			g.mouse.buttons &^= bit
			g.sendMouse(input.Changed)
		}
	}
}

func (g *Game[S]) sendMouse(phase input.Phase) {
	g.stage.Pointer(input.Contact{ID: mouseID, X: g.mouse.x, Y: g.mouse.y, Buttons: g.mouse.buttons}, phase, g.now)
}
