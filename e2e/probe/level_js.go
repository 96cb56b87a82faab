package main

import (
	"context"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/frameloop/frameloop"
)

// A level loads the folder of that name, and tells its page what it finds there. It does what the page's messages say.
type level struct {
	env      *frameloop.Env
	assets   *frameloop.Assets
	image    frameloop.Image
	font     string
	response *frameloop.Response
	values   map[string]float64
}

func newLevel(env *frameloop.Env) *level {
	env.DefaultSize(100, 100)
	return &level{env: env, assets: env.Load("level"), values: map[string]float64{}}
}

func (l *level) Update(t frameloop.Tick) {
	if l.assets.Ready() && l.font == "" {
		l.values["readyTick"] = float64(t.Number)
		l.image, l.font = l.env.Image(l.assets, "sheet.png").Pixelated(), l.env.Font(l.assets, "blocks.ttf")
		l.env.Sound(l.assets, "beep.wav").Play()
		text, _ := fs.ReadFile(l.assets, "a b#?%é.txt")
		l.env.Emit("ready", string(text))
	}
	if r := l.response; r.Done() {
		l.response = nil
		l.values["answers"]++
		if r.Err() != nil {
			l.env.Emit("answer", r.Err().Error())
		} else {
			l.env.Emit("answer", strconv.Itoa(r.Status())+" "+r.Body())
		}
	}
	for name, data := range t.Input.Messages() {
		l.do(name, data)
	}
}

func (l *level) do(name, data string) {
	switch name {
	case "retry":
		l.assets.Retry()
	case "release":
		l.assets.Release()
	case "fetch":
		method, url, _ := strings.Cut(data, " ")
		r := frameloop.Request{Method: method, URL: url, Header: map[string]string{"Token": "secret"}}
		if method != "GET" {
			r.Body = "é\xff"
		}
		l.response = l.env.Fetch(r)
	case "fetch and ignore":
		l.env.Fetch(frameloop.Request{URL: data})
	case "exit":
		os.Exit(3)
	case "post recording":
		l.response = l.env.PostRecording(data)
	case "task":
		l.env.Go(func(_ context.Context, post func(name, data string)) {
			time.Sleep(time.Millisecond)
			if data == "panic" {
				panic("in a task")
			}
			post("posted", data)
		})
	case "posted":
		l.env.Emit(name, data)
	}
}

func (l *level) Draw(c *frameloop.Canvas, _ frameloop.Frame) {
	c.Image(l.image, 0, 0, 100, 50)
	if l.font != "" {
		c.Text("A", 0, 100, frameloop.TextStyle{Family: l.font, Size: 50, Baseline: frameloop.BaselineAlphabetic}, frameloop.Black)
	}
}

func (l *level) Values() map[string]float64 { return l.values }
