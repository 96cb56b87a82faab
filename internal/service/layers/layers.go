// Package layers keeps the pictures that a scene paints once and draws many times.
package layers

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/canvas/images"
	"github.com/frameloop/frameloop/internal/options"
	"github.com/frameloop/frameloop/internal/stage"
)

// maxLayers is far above what a map in chunks needs, and stops a scene that makes a layer every tick.
const maxLayers = 4096

// A Service holds the layers of a loop's current scene.
type Service struct {
	screen   *canvas.Screen
	layers   []*Layer
	painting []*Layer // outermost first

	ofFirstPass int // how many layers there were when a snapshot was first restored, or 0
}

// A Layer is an image that is painted when it is about to be drawn, unless it is up to date.
type Layer struct {
	Image images.Image

	service   *Service // nil once its scene has ended
	fill      func()   // paints the offscreen canvas
	offscreen canvas.Offscreen

	stale     bool
	epoch     int // the screen's, when it was painted
	checkedIn int // the latest frame in which it was brought up to date
	parts     []part
}

// A part is a layer that another has drawn, as it was then.
type part struct {
	layer   *Layer
	version int
}

// Painted returns a layer that paint draws, on a list whose unit is a pixel.
func Painted(env stage.Env, width, height int, paint func(*canvas.List)) *Layer {
	l := add(env, width, height)
	var list *canvas.List
	draw := func() { paint(list) }
	l.fill = func() {
		screen := l.service.screen
		if list == nil {
			list = screen.NewList(l.offscreen)
		}
		if l.epoch != screen.Epoch() {
			list.ForgetText()
		}
		list.Paint(width, height, draw)
	}
	return l
}

func add(env stage.Env, width, height int) *Layer {
	if min(width, height) < 1 || max(width, height) > options.MaxPixelsASide || width*height > options.MaxPixels {
		panic("frameloop: a layer cannot be " + sizeText(width, height) + ". Browsers allow 1 to " + strconv.Itoa(options.MaxPixelsASide) +
			" pixels a side, and " + strconv.Itoa(options.MaxPixels) + " in all; split a large picture into several layers")
	}
	l := &Layer{Image: images.Image{Width: width, Height: height}, stale: true}
	if !env.Current() {
		return l
	}
	s := stage.Use(env.Link(), func(stage.Link) *Service { return &Service{screen: env.List().Screen} })
	if len(s.layers) == maxLayers {
		panic("frameloop: a scene can have at most " + strconv.Itoa(maxLayers) + " layers; make each once, and call Repaint when it changes")
	}
	l.service, l.Image.ID, l.Image.Prepare = s, s.screen.Images.NewID(), l.prepare
	s.layers = append(s.layers, l)
	return l
}

// Notice implements [stage.Service].
func (s *Service) Notice(n stage.Notice) {
	switch n {
	case stage.SceneEnded:
		s.freeFrom(0)
		s.painting, s.ofFirstPass = nil, 0
	case stage.Rewinding: // snapshots have only the layers of the first pass, and each shows a later world
		s.ofFirstPass = cmp.Or(s.ofFirstPass, len(s.layers))
		s.freeFrom(s.ofFirstPass)
		for _, l := range s.layers {
			l.Repaint()
		}
	}
}

func (s *Service) freeFrom(first int) {
	for _, l := range s.layers[first:] {
		s.screen.Renderer.Free(l.Image.ID)
		l.service, l.Image.Prepare = nil, nil
	}
	s.layers = slices.Delete(s.layers, first, len(s.layers))
}

// Repaint has the layer painted again for the next frame that draws it.
func (l *Layer) Repaint() { l.stale = true }

// prepare is called each time that the layer is drawn.
func (l *Layer) prepare() {
	l.update()
	if n := len(l.service.painting); n > 0 {
		outer, drawn := l.service.painting[n-1], part{l, l.Image.Version}
		if !slices.Contains(outer.parts, drawn) {
			outer.parts = append(outer.parts, drawn)
		}
	}
}

// update paints at most once a frame: the list is played only later, and would show the last painting everywhere.
func (l *Layer) update() {
	s := l.service
	if slices.Contains(s.painting, l) {
		panic("frameloop: a layer of " + sizeText(l.Image.Width, l.Image.Height) + " draws itself, directly or through another layer. " +
			"Its paint function may draw only images, and layers that do not draw it")
	}
	if l.checkedIn == s.screen.Frame() {
		return
	}
	s.painting = append(s.painting, l)
	if l.stale || l.epoch != s.screen.Epoch() || slices.ContainsFunc(l.parts, part.changed) {
		l.paint()
	}
	s.painting = s.painting[:len(s.painting)-1]
	l.checkedIn = s.screen.Frame()
}

// changed reports whether the layer has been painted since, or is about to be.
func (p part) changed() bool {
	l := p.layer
	pending := l.checkedIn != l.service.screen.Frame() && (l.stale || slices.ContainsFunc(l.parts, part.changed))
	return pending || l.Image.Version != p.version
}

func (l *Layer) paint() {
	screen := l.service.screen
	if l.offscreen == nil {
		l.offscreen = screen.Renderer.NewOffscreen(l.Image.ID, l.Image.Width, l.Image.Height)
	}
	l.stale, l.parts = false, l.parts[:0]
	l.fill()
	l.epoch = screen.Epoch()
	l.Image.Version++
	screen.Repaint()
}

func sizeText(width, height int) string {
	return strconv.Itoa(width) + " by " + strconv.Itoa(height) + " pixels"
}
