package canvas

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
)

// A carrier takes draw lists and pixels from Go's memory to 2D contexts.
type carrier interface {
	newPlay(context, images js.Value) func(words []float64)
	newPut(context js.Value, width, height int) func(pixels []byte)
}

// A surface is a [Renderer] on a 2D context. The two kinds differ only in their carrier.
type surface struct {
	context  js.Value
	carrier  carrier
	play     func(words []float64)
	restored func()

	images js.Value           // a Map from number to ImageBitmap or canvas, or to null while that is decoded
	scopes map[int]*dom.Scope // each frees an image
}

func newSurface(context js.Value, c carrier, restored func()) *surface {
	s := &surface{context: context, carrier: c, restored: restored, images: dom.Window.Get("Map").New(), scopes: map[int]*dom.Scope{}}
	s.play = c.newPlay(context, s.images)
	return s
}

// Play implements [Renderer].
func (s *surface) Play(words []float64) { s.play(words) }

// Measure implements [Renderer].
func (s *surface) Measure(font, text string) float64 {
	// WebKit ignores the font that a context has already, though the page may since have loaded that family.
	s.context.Call("save")
	defer s.context.Call("restore")
	s.context.Set("font", font)
	return s.context.Call("measureText", text).Get("width").Float()
}

// Load implements [Renderer]. The browser decodes off the main thread, and from
// a Blob with no address, so neither file: nor a content security policy objects.
func (s *surface) Load(image int, data []byte, done func(fault string)) {
	bytes := dom.Window.Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(bytes, data)
	s.images.Call("set", image, nil)
	var decoded js.Value
	err := dom.Try(func() { decoded = dom.Window.Call("createImageBitmap", dom.Window.Get("Blob").New([]any{bytes})) })
	if err != nil {
		done(err.Error())
		return
	}
	dom.Then(decoded, func(bitmap js.Value) {
		if !s.images.Call("has", image).Bool() {
			bitmap.Call("close")
			return
		}
		s.hold(image, bitmap).DeferCall(bitmap, "close")
		done("")
	}, func(err js.Value) {
		if s.images.Call("has", image).Bool() {
			done(dom.Window.Call("String", err).String())
		}
	})
}

// hold gives an image its number, and returns the scope that ends when it is freed.
func (s *surface) hold(image int, source js.Value) *dom.Scope {
	s.images.Call("set", image, source)
	s.scopes[image] = new(dom.Scope)
	return s.scopes[image]
}

// Free implements [Renderer].
func (s *surface) Free(image int) {
	if scope := s.scopes[image]; scope != nil {
		scope.Close()
		delete(s.scopes, image)
	}
	s.images.Call("delete", image)
}
