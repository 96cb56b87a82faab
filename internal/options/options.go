// Package options reads the settings that a page gives a loop, as attributes or
// as the options of Frameloop.mount. Both arrive as text.
package options

import (
	"errors"
	"math"

	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/text/suggest"
)

// MaxSize is the largest width or height of a scene: twice that of a 4K screen.
const MaxSize = 8192

// The most pixels that a canvas gets, however large it is shown: Safari refuses more.
const (
	MaxPixelsASide = 16384
	MaxPixels      = 4096 * 4096
)

// MaxTickRate is the most updates a second.
const MaxTickRate = 1000

// The size of a scene, unless it or its page chooses another.
const (
	DefaultWidth  = 750
	DefaultHeight = 400
)

// Options are a loop's settings, each within its range.
type Options struct {
	Scene, Loading                                string
	Width, Height                                 float64
	TickRate, MaxFPS                              float64
	Speed, MaxDeltaMs                             float64
	Timestep, WhenHidden, WhenBlurred, Renderer   string
	Volume, Seed                                  float64
	Autoplay, Interpolate, Overlay, Muted, Record bool

	HasWidth, HasHeight, HasSeed bool // the page has given them
}

// Defaults returns the settings of a page that gives none.
func Defaults() Options {
	pace := loop.DefaultConfig()
	return Options{
		Loading: "eager", Width: DefaultWidth, Height: DefaultHeight, Volume: 1,
		TickRate: pace.TickRate, MaxFPS: pace.MaxFPS, Speed: pace.Speed, MaxDeltaMs: loop.Ms(pace.MaxDelta),
		Timestep: "fixed", WhenHidden: "suspend", WhenBlurred: "run", Renderer: "auto", Interpolate: pace.Interpolate,
	}
}

// Pace returns the settings that concern timing.
func (o *Options) Pace() loop.Config {
	return loop.Config{
		TickRate: o.TickRate, Variable: o.Timestep == "variable", Interpolate: o.Interpolate,
		MaxFPS: o.MaxFPS, Speed: o.Speed, MaxDelta: loop.FromMs(o.MaxDeltaMs),
	}
}

// PageSize returns the size that the page has given, with 0 for a side that it has not.
func (o *Options) PageSize() (width, height float64) {
	if o.HasWidth {
		width = o.Width
	}
	if o.HasHeight {
		height = o.Height
	}
	return width, height
}

// A Field is one of the settings in an Options.
type Field struct {
	Attribute, Property string // its names in HTML and in JavaScript

	value     any // a *float64, *string or *bool
	numbers   Range
	words     []string // nil allows any text
	given     *bool    // where to note whether the page gave it, if that matters
	noDefault bool     // it has no value unless it is given
}

// Fields returns every setting. The loader's list of options is made from it.
func (o *Options) Fields() []Field {
	return []Field{
		{Attribute: "scene", Property: "scene", value: &o.Scene},
		{Attribute: "loading", Property: "loading", value: &o.Loading, words: []string{"eager", "lazy"}}, // the loader acts on it
		{Attribute: "autoplay", Property: "autoplay", value: &o.Autoplay},
		{Attribute: "width", Property: "width", value: &o.Width, given: &o.HasWidth, numbers: Range{Min: 1, Max: MaxSize}},
		{Attribute: "height", Property: "height", value: &o.Height, given: &o.HasHeight, numbers: Range{Min: 1, Max: MaxSize}},
		{Attribute: "tick-rate", Property: "tickRate", value: &o.TickRate, numbers: Range{Min: 1, Max: MaxTickRate}},
		{Attribute: "timestep", Property: "timestep", value: &o.Timestep, words: []string{"fixed", "variable"}},
		{Attribute: "interpolate", Property: "interpolate", value: &o.Interpolate},
		{Attribute: "max-fps", Property: "maxFps", value: &o.MaxFPS, numbers: Range{Min: 1, Max: 1000, OrNone: true}},
		{Attribute: "speed", Property: "speed", value: &o.Speed, numbers: Range{Min: 0, Max: 16}},
		{Attribute: "max-delta", Property: "maxDelta", value: &o.MaxDeltaMs, numbers: Range{Min: 1, Max: 1000}},
		{Attribute: "when-hidden", Property: "whenHidden", value: &o.WhenHidden, words: []string{"suspend", "pause", "run"}},
		{Attribute: "when-blurred", Property: "whenBlurred", value: &o.WhenBlurred, words: []string{"run", "suspend", "pause"}},
		{Attribute: "renderer", Property: "renderer", value: &o.Renderer, words: []string{"auto", "2d", "gpu"}},
		{Attribute: "overlay", Property: "overlay", value: &o.Overlay},
		{Attribute: "record", Property: "record", value: &o.Record},
		{Attribute: "muted", Property: "muted", value: &o.Muted},
		{Attribute: "volume", Property: "volume", value: &o.Volume, numbers: Range{Min: 0, Max: 1}},
		{Attribute: "seed", Property: "seed", value: &o.Seed, given: &o.HasSeed, noDefault: true, numbers: Range{Max: math.MaxUint32, Whole: true}},
	}
}

// Field returns the setting with either of its names.
func (o *Options) Field(name string) (Field, error) {
	var names []string
	for _, f := range o.Fields() {
		if name == f.Attribute || name == f.Property {
			return f, nil
		}
		names = append(names, f.Attribute)
	}
	return Field{}, errors.New("There is no option " + suggest.Quote(name) + ". " + suggest.DidYouMean(name, names))
}

// Set changes a setting, or returns it to its default if text is nil.
// After an error, the setting keeps its value.
func (o *Options) Set(name string, text *string) error {
	f, err := o.Field(name)
	if err != nil {
		return err
	}
	if text == nil {
		defaults := Defaults()
		original, _ := defaults.Field(name)
		f.store(original.load(), false)
		return nil
	}
	value, err := f.parse(name, *text)
	if err == nil {
		f.store(value, true)
	}
	return err
}

// Value returns the setting as a float64, a string or a bool, or nil if it has no value.
func (f Field) Value() any {
	if f.noDefault && !*f.given {
		return nil
	}
	return f.load()
}

func (f Field) load() any {
	switch p := f.value.(type) {
	case *float64:
		return *p
	case *bool:
		return *p
	}
	return *f.value.(*string)
}

func (f Field) store(value any, given bool) {
	if f.given != nil {
		*f.given = given
	}
	switch p := f.value.(type) {
	case *float64:
		*p = value.(float64)
	case *bool:
		*p = value.(bool)
	case *string:
		*p = value.(string)
	}
}

func (f Field) parse(name, text string) (any, error) {
	switch f.value.(type) {
	case *float64:
		return f.numbers.Parse(name, text)
	case *bool:
		return parseSwitch(name, text)
	}
	if f.words == nil {
		return text, nil
	}
	return parseWord(name, text, f.words)
}
