// Command load is a game that loads a folder and releases it whenever its page says so.
package main

import "github.com/frameloop/frameloop"

type loader struct {
	env    *frameloop.Env
	assets *frameloop.Assets
	told   bool
}

func (l *loader) Update(t frameloop.Tick) {
	for name := range t.Input.Messages() {
		l.assets.Release()
		l.assets, l.told = nil, false
		if name == "load" {
			l.assets = l.env.Load("level")
		}
	}
	if l.assets.Ready() && !l.told {
		l.told = true
		l.env.Emit("ready", "")
	}
}

// Draw shows nothing, as the other side of the comparison does not either.
func (*loader) Draw(*frameloop.Canvas, frameloop.Frame) {}

func main() {
	frameloop.Register("load", func(env *frameloop.Env) *loader { return &loader{env: env} })
	frameloop.Run()
}
