package frameloop

import (
	"github.com/frameloop/frameloop/internal/bridge"
	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/service/sound"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/world"
)

// An adapter translates between a user's scene and the stage, which knows none of this package's types.
type adapter struct{}

// adapterField gives the adapter to packages frametest and online.
type adapterField = bridge.Field[adapter] //nolint:unused // see Env

// Adapt turns a scene's constructor into one that a stage can call.
func (adapter) Adapt(build func(*Env) Scene) stage.Builder {
	return func(env stage.Env) world.Scene {
		scene := build(&Env{env: env})
		in, canvas := Input{input.NewView(&env.World.Input)}, &Canvas{env.List()}
		adapted := world.Scene{
			Root: scene,
			Update: func(t loop.Tick) {
				scene.Update(Tick{Number: t.Number, Seconds: t.Seconds, Time: t.End, Input: in})
			},
			Draw: func(f world.Frame) {
				scene.Draw(canvas, Frame{Alpha: f.Alpha, FPS: f.FPS, Paused: f.Paused, tick: f.Tick})
			},
		}
		if s, ok := scene.(PauseMenu); ok {
			adapted.UpdatePaused = func() { s.UpdatePaused(in) }
		}
		if s, ok := scene.(PauseListener); ok {
			adapted.OnPause = s.OnPause
		}
		if s, ok := scene.(ResumeListener); ok {
			adapted.OnResume = s.OnResume
		}
		if s, ok := scene.(Releaser); ok {
			adapted.Release = s.Release
		}
		if s, ok := scene.(Reporter); ok {
			adapted.Values = s.Values
		}
		return adapted
	}
}

// ClipOf returns what a Sound plays, or nil.
func (adapter) ClipOf(s Sound) *sound.Clip { return s.handle.Clip }

// EnvOf returns what an Env stands for.
func (adapter) EnvOf(e *Env) stage.Env { return e.env }

// Retick returns a frame for a world whose latest tick is another than the scene's, and the number of the scene's.
func (adapter) Retick(f Frame, tick int) (_ Frame, sceneTick int) {
	sceneTick, f.tick = f.tick, tick
	return f, sceneTick
}
