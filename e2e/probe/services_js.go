package main

import (
	"strconv"
	"strings"

	"github.com/frameloop/frameloop"
)

// awkward is what JavaScript would spoil: a leading byte-order mark, bytes that are not UTF-8, and half a surrogate pair.
const awkward = "\uFEFF100% \xff\xed\xa0\x80 é\x00"

// services does what the page's messages ask, and emits each result.
type services struct {
	env   *frameloop.Env
	store frameloop.Store
}

func newServices(env *frameloop.Env) *services {
	env.DefaultSize(200, 100)
	return &services{env: env, store: env.Store(env.Param("game", "probe"))}
}

func (s *services) Update(t frameloop.Tick) {
	if t.Input.Pressed(frameloop.KeyF) {
		s.env.Fullscreen(true)
	}
	for name, data := range t.Input.Messages() {
		s.env.Emit(name, s.do(name, data))
	}
}

func (s *services) do(request, data string) (result string) {
	switch request {
	case "set":
		key, value, _ := strings.Cut(data, "=")
		return strconv.FormatBool(s.store.Set(key, value) == nil)
	case "get":
		value, _ := s.store.Get(data)
		return value
	case "delete":
		return strconv.FormatBool(s.store.Delete(data) == nil)
	case "set awkward":
		return strconv.FormatBool(s.store.Set(awkward, awkward) == nil)
	case "get awkward":
		value, _ := s.store.Get(awkward)
		return strconv.FormatBool(value == awkward)
	case "roll":
		return strconv.FormatUint(s.env.Rand().Uint64(), 10)
	case "fullscreen":
		s.env.Fullscreen(data == "on")
	case "element":
		s.env.Element().Set("title", data)
	}
	return data
}

func (s *services) Draw(*frameloop.Canvas, frameloop.Frame) {}
