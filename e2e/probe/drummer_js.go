package main

import (
	"strconv"
	"strings"
	"time"

	"github.com/frameloop/frameloop"
)

// A drummer tells its page the time of each press, in ms, and reports its first pad. It does what the page's messages say.
// With data-deaf it takes no input.
type drummer struct {
	env    *frameloop.Env
	values map[string]float64
}

func newDrummer(env *frameloop.Env) *drummer { return &drummer{env: env, values: map[string]float64{}} }

func (d *drummer) Update(t frameloop.Tick) {
	in, v := t.Input, d.values
	for name, data := range in.Messages() {
		switch name {
		case "say":
			d.env.Announce(data)
		case "rumble":
			d.env.Rumble(0, 0.5, time.Minute)
		case "ask":
			d.ask(data)
		}
	}
	if d.env.Param("deaf", "") != "" {
		return
	}
	if at, pressed := in.PressedAt(frameloop.KeySpace, frameloop.PointerPrimary, frameloop.PadA); pressed {
		d.env.Emit("press", strconv.FormatFloat(at.Seconds()*1000, 'f', 3, 64))
		d.ask(d.env.Param("ask", ""))
	}
	v["left"], v["right"] = in.Triggers()
	v["connected"] = number(in.Pad(0).Connected())
}

func (d *drummer) ask(words string) {
	for word := range strings.FieldsSeq(words) {
		if word == "full" {
			d.env.Fullscreen(true)
		} else {
			d.env.LockPointer(true)
		}
	}
}

func (*drummer) Draw(c *frameloop.Canvas, _ frameloop.Frame) { c.Clear(frameloop.Black) }

func (d *drummer) Values() map[string]float64 { return d.values }
