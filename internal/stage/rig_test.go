package stage_test

import (
	"maps"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/canvas/images"
	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/service/storage"
	"github.com/frameloop/frameloop/internal/service/transfer"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/world"
)

// A rig is a Stage with a host, a renderer and two scenes that do what a test tells them.
// Scene "b" has a pause menu, and scene "a" has none.
type rig struct {
	*stage.Stage
	stage.Devices
	canvas.Renderer // for the methods that no test here reaches
	needs           stage.Needs
	events          []stage.Event
	clock           time.Duration
	plays           int

	pads        *input.Pads // nil while none is plugged in
	padReadings int
	keysAreFree bool

	disk    disk
	perRead time.Duration // how far the clock moves at each reading

	images map[int]func(fault string) // with nil for one that is decoded
	scenes []*scene                   // all that were ever built

	onCall  func(s *scene, method string)
	onEvent func(stage.Event)
}

// A host has the methods of the rig but for Send, which the rig has from its Stage.
type host struct {
	*rig
	transfer.Network
}

func (host) Log(string) {}

type scene struct {
	stage.Env
	name     string
	tick     loop.Tick
	released bool
}

func newRig() *rig {
	r := &rig{disk: disk{}, images: map[int]func(string){}, onCall: func(*scene, string) {}, onEvent: func(stage.Event) {}}
	var catalog stage.Catalog
	for _, name := range []string{"a", "b"} {
		catalog.Add(name, func(env stage.Env) world.Scene { return r.build(name, env) })
	}
	r.Stage = stage.New(&catalog, host{rig: r}, r, r)
	r.Verbatim() // so that each picture is counted
	return r
}

func (r *rig) build(name string, env stage.Env) world.Scene {
	s := &scene{Env: env, name: name}
	r.onCall(s, "build")
	r.scenes = append(r.scenes, s)
	built := world.Scene{
		Update:   func(t loop.Tick) { s.tick = t; r.onCall(s, "Update") },
		Draw:     func(world.Frame) { r.onCall(s, "Draw") },
		OnPause:  func() { r.onCall(s, "OnPause") },
		OnResume: func() { r.onCall(s, "OnResume") },
		Release:  func() { defer func() { s.released = true }(); r.onCall(s, "Release") },
		Values:   func() map[string]float64 { r.onCall(s, "Values"); return nil },
	}
	if name == "b" {
		built.UpdatePaused = func() { r.onCall(s, "UpdatePaused") }
	}
	return built
}

// on makes the scenes run code in one of their methods.
func (r *rig) on(method string, code func(*scene)) {
	before := r.onCall
	r.onCall = func(s *scene, called string) {
		before(s, called)
		if called == method {
			code(s)
		}
	}
}

func (r *rig) live() []*scene {
	return slices.DeleteFunc(slices.Clone(r.scenes), func(s *scene) bool { return s.released })
}

func (r *rig) set(name, text string) { r.Configure(stage.Setting{Name: name, Text: &text}) }

func (r *rig) tap(code string) {
	r.Key(input.KeyEvent{Code: code, Down: true})
	r.Key(input.KeyEvent{Code: code})
}

func (r *rig) heldImages() []int { return slices.Sorted(maps.Keys(r.images)) }

func (r *rig) decode(image int, fault string) {
	if done := r.images[image]; done != nil {
		r.images[image] = nil
		done(fault)
	}
}

func (r *rig) errors() (errors []stage.Error) {
	for _, event := range r.events {
		if e, ok := event.(stage.Error); ok {
			errors = append(errors, e)
		}
	}
	return errors
}

func (r *rig) Sync(needs stage.Needs)      { r.needs = needs }
func (r *rig) Resize(int, int)             {}
func (r *rig) ReducedMotion() bool         { return false }
func (r *rig) FreshSeed() uint32           { return 0 }
func (r *rig) Play([]float64)              { r.plays++ }
func (r *rig) Measure(_, _ string) float64 { return 0 }
func (r *rig) Load(id images.ImageID, _ string, _ []byte, done func(string)) {
	r.images[int(id)] = done
}
func (r *rig) Size(images.ImageID) (_, _ int) { return 0, 0 }
func (r *rig) Free(id images.ImageID)         { delete(r.images, int(id)) }

func (r *rig) Now() time.Duration {
	r.clock += r.perRead
	return r.clock
}

func (r *rig) Storage() *storage.Storage { return &storage.Storage{Disk: r.disk} }

type disk map[string]storage.Item

func (d disk) Read(name string) (storage.Item, error) { return d[name], nil }

func (d disk) Write(name string, item storage.Item) error {
	d[name] = item
	return nil
}

func (r *rig) WatchText()  {}
func (r *rig) WatchWheel() {}

func (r *rig) ReadPads(into *input.Pads) bool {
	r.padReadings++
	if r.pads != nil {
		*into = *r.pads
	}
	return r.pads != nil
}

func (r *rig) TakeFreeKeys() {
	if r.keysAreFree {
		r.SetFocused(true)
	}
}

func (r *rig) Emit(e stage.Event) {
	r.events = append(r.events, e)
	r.onEvent(e)
}
