package canvas

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
	"github.com/frameloop/frameloop/internal/canvas/images"
)

// A BrowserRenderer is a Renderer that can also take an image from JavaScript's memory.
type BrowserRenderer interface {
	Renderer
	// Decode is Load for such an image.
	Decode(id images.ImageID, file dom.Bytes, done func(fault string))
}

// A transport passes draw lists and pixels from Go's memory to 2D contexts.
type transport interface {
	Play(words []float64)
	Choose(renderer string)
	GPUShapes() int

	newOffscreenPlay(context js.Value) func(words []float64)
	newPut(context js.Value, width, height int) func(pixels []byte)
	// releaseWith drops all that was made from an image when a scope closes.
	releaseWith(scope *dom.Scope, image js.Value)
}

// A contextRenderer is a [Renderer] on a 2D context. The two kinds differ only in their transport.
type contextRenderer struct {
	transport
	context  js.Value
	restored func()

	images js.Value                      // a Map from ID to ImageBitmap or canvas, or to null while that is decoded
	scopes map[images.ImageID]*dom.Scope // each frees an image
}

func newContextRenderer(context, byID js.Value, t transport, restored func()) *contextRenderer {
	return &contextRenderer{transport: t, context: context, restored: restored, images: byID, scopes: map[images.ImageID]*dom.Scope{}}
}

// Measure implements [Renderer].
func (r *contextRenderer) Measure(font, text string) float64 {
	// WebKit ignores the font that a context has already, though the page may since have loaded that family.
	r.context.Call("save")
	defer r.context.Call("restore")
	r.context.Set("font", font)
	return r.context.Call("measureText", text).Get("width").Float()
}

// Load implements [Renderer].
func (r *contextRenderer) Load(id images.ImageID, _ string, data []byte, done func(fault string)) {
	r.Decode(id, dom.NewBytes(data), done)
}

// Decode implements [BrowserRenderer]. The browser decodes off the main thread, and from
// a Blob with no address, so neither file: nor a content security policy objects.
func (r *contextRenderer) Decode(id images.ImageID, file dom.Bytes, done func(fault string)) {
	r.images.Call("set", int(id), nil)
	var decoded js.Value
	err := dom.Try(func() {
		options := dom.Window.Get("Object").New()
		options.Set("premultiplyAlpha", "premultiply") // WebGL takes a bitmap as it is
		decoded = dom.Window.Call("createImageBitmap", dom.Window.Get("Blob").New([]any{file.Array}), options)
	})
	if err != nil {
		done(err.Error())
		return
	}
	dom.Then(decoded, func(bitmap js.Value) {
		if !r.images.Call("has", int(id)).Bool() {
			bitmap.Call("close")
			return
		}
		r.hold(id, bitmap).DeferCall(bitmap, "close")
		done("")
	}, func(err js.Value) {
		if r.images.Call("has", int(id)).Bool() {
			done(dom.Window.Call("String", err).String())
		}
	})
}

// Size implements [Renderer].
func (r *contextRenderer) Size(id images.ImageID) (width, height int) {
	image := r.images.Call("get", int(id))
	return image.Get("width").Int(), image.Get("height").Int()
}

// hold keeps an image under its ID, and returns the scope that ends when it is freed.
func (r *contextRenderer) hold(id images.ImageID, source js.Value) *dom.Scope {
	r.images.Call("set", int(id), source)
	r.scopes[id] = new(dom.Scope)
	r.releaseWith(r.scopes[id], source)
	return r.scopes[id]
}

// Free implements [Renderer].
func (r *contextRenderer) Free(id images.ImageID) {
	if scope := r.scopes[id]; scope != nil {
		scope.Close()
		delete(r.scopes, id)
	}
	r.images.Call("delete", int(id))
}
