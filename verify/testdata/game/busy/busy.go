// Package busy has a scene that takes every kind of input and change. The tests record it natively, and verify it as wasm.
package busy

import (
	"context"
	"strconv"

	"github.com/frameloop/frameloop"
)

// Commands are the keys that make the scene do something.
var Commands = []frameloop.Key{
	frameloop.KeyP, frameloop.KeyS, frameloop.KeyL, frameloop.KeyR, frameloop.KeyX, frameloop.KeyF, frameloop.KeyG, frameloop.KeyB,
}

// A Scene sums up all that it is told, in order.
type Scene struct {
	// PausedIn has each tick in which the scene called Pause.
	PausedIn []int

	env    *frameloop.Env
	level  *frameloop.Assets
	answer *frameloop.Response
	sum    int
}

// New is the constructor.
func New(env *frameloop.Env) *Scene {
	env.Expand(100, 100)
	return &Scene{env: env}
}

func (s *Scene) add(numbers ...int) {
	for _, n := range numbers {
		s.sum = (31*s.sum + n) % 1_000_003
	}
}

// Update implements frameloop.Scene.
func (s *Scene) Update(t frameloop.Tick) {
	if t.Input.Pressed(frameloop.KeyP) {
		s.PausedIn = append(s.PausedIn, t.Number)
		s.env.Pause()
	}
	s.UpdatePaused(t.Input)
}

// UpdatePaused implements frameloop.PauseMenu.
func (s *Scene) UpdatePaused(in frameloop.Input) {
	s.look(in)
	switch env := s.env; {
	case in.Pressed(frameloop.KeyS):
		env.Start()
	case in.Pressed(frameloop.KeyL):
		s.level = env.Load("level")
	case in.Pressed(frameloop.KeyR):
		s.level.Retry()
	case in.Pressed(frameloop.KeyX):
		s.level.Release()
	case in.Pressed(frameloop.KeyF):
		s.answer = env.Fetch(frameloop.Request{URL: "token", Header: map[string]string{"Authorization": s.answer.Body()}})
	case in.Pressed(frameloop.KeyG):
		env.Go(func(_ context.Context, post func(name, data string)) { post("task", "done") })
	case in.Pressed(frameloop.KeyB):
		best, _ := env.Store("game").Get("best")
		s.add(len(best))
		_ = env.Store("game").Set("best", strconv.Itoa(s.sum))
	}
}

func (s *Scene) look(in frameloop.Input) {
	x, y := in.Pointer()
	_, wheel := in.Wheel()
	dx, _ := in.Direction()
	moved, _ := in.PointerMoved()
	_, _, width, _ := s.env.SafeArea()
	s.add(int(x), int(y), int(wheel), int(8*dx), int(moved), int(width), int(in.Device()))
	s.add(len(in.Typed()), len(s.answer.Body()), int(s.level.Progress()), len(s.env.Param("name", "")))
	at, _ := in.PressedAt(frameloop.KeyLeft, frameloop.PadA, frameloop.PointerPrimary)
	pull, _ := in.Triggers()
	s.add(int(at.Microseconds()), int(100*pull), len(strconv.FormatBool(in.Connected())))
	tiltX, tiltY := in.LeftStick()
	s.add(int(1e9*tiltX), int(1e9*tiltY))
	for touch := range in.Touches() {
		s.add(touch.ID)
	}
	for touch := range in.Lifted() {
		s.add(-touch.ID)
	}
	for name := range in.Messages() {
		s.add(len(name))
	}
}

// OnPause implements frameloop.PauseListener.
func (s *Scene) OnPause() { s.add(1) }

// Draw implements frameloop.Scene.
func (*Scene) Draw(*frameloop.Canvas, frameloop.Frame) {}

// Values implements frameloop.Reporter.
func (s *Scene) Values() map[string]float64 { return map[string]float64{"sum": float64(s.sum)} }
