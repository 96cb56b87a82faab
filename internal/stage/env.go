package stage

import (
	"time"

	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/options"
)

// An Env is one built scene's view of its Stage, and all that lives as long as that scene.
type Env struct {
	stage    *Stage
	scene    Scene
	timers   timers
	readings map[string]*reading

	building    bool // its constructor is running
	builtOnSize bool // which read the size
	waiting     bool // for images, before its first picture
	used        bool // it is no longer as the constructor left it
	resting     bool // it has heard of a pause, and not yet of the resume
}

// A reading records that a scene has read a parameter, and as what.
type reading struct {
	byConstructor bool
	numeric       bool
	allowed       options.Range
	parsed        bool
	number        float64
}

// Control calls f with the Stage, unless this scene has been replaced.
func (e *Env) Control(f func(*Stage)) {
	if e.stage.env == e {
		f(e.stage)
	}
}

// Input returns the input of the current tick.
func (e *Env) Input() *input.State { return &e.stage.input }

// List returns the list that Draw fills.
func (e *Env) List() *canvas.List { return e.stage.list }

// Size returns the scene's width and height.
func (e *Env) Size() (width, height float64) {
	e.builtOnSize = e.builtOnSize || e.building
	return e.stage.options.Width, e.stage.options.Height
}

// Text returns a parameter, and whether the page gave it.
func (e *Env) Text(name string) (string, bool) {
	e.read(name)
	text, given := e.stage.params[name]
	return text, given
}

// Number returns a numeric parameter. A value that is not allowed is reported once and set aside.
func (e *Env) Number(name string, fallback float64, allowed options.Range) float64 {
	read := e.read(name)
	if read.allowed != allowed || !read.numeric {
		read.numeric, read.allowed, read.parsed = true, allowed, false
	}
	text, given := e.stage.params[name]
	if !given {
		return fallback
	}
	if !read.parsed {
		number, err := allowed.Parse(paramPrefix+name, text)
		if err != nil {
			e.stage.warn(BadOption, err.Error())
			delete(e.stage.params, name)
			return fallback
		}
		read.number, read.parsed = number, true
	}
	return read.number
}

func (e *Env) read(name string) *reading {
	read := e.readings[name]
	if read == nil {
		if e.readings == nil {
			e.readings = map[string]*reading{}
		}
		read = &reading{byConstructor: e.building}
		e.readings[name] = read
	}
	return read
}

// After calls f once delay of game time has passed, and then every period unless that is 0.
func (e *Env) After(delay, period time.Duration, f func()) *Timer {
	return e.timers.add(delay, period, f)
}

// Image begins to decode an image, unless it has these bytes already, and returns its number.
func (e *Env) Image(name string, data []byte) int {
	s := e.stage
	return s.images.load(data, func(fault string) {
		s.do(func() {
			if fault != "" {
				s.warn(BadImage, "The browser could not decode "+name+" ("+fault+"). Use a PNG, JPEG, GIF or WebP file.")
			}
			s.dirty = true
			s.finishLoading()
		})
	})
}
