package canvas

import (
	"math"
	"strconv"
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
)

// NewDirect is NewBatched with one syscall/js call an operation, and no GPU.
// It needs no JavaScript of ours, so it serves under Go's stock wasm_exec.js.
func NewDirect(context js.Value, restored func()) BrowserRenderer {
	d := &direct{context: context, images: dom.Window.Get("Map").New(), copies: new(copies)}
	return newContextRenderer(context, d.images, d, restored)
}

// A direct plays lists on one context. That of the visible canvas is also the transport.
type direct struct {
	context, images js.Value
	copies          *copies
	reader          Reader
	origin          origin
}

func (*direct) Choose(string)  {}
func (*direct) GPUShapes() int { return 0 }

func (d *direct) releaseWith(scope *dom.Scope, image js.Value) {
	scope.Defer(func() { d.copies.drop(image) })
}

func (d *direct) newOffscreenPlay(context js.Value) func(words []float64) {
	offscreen := &direct{context: context, images: d.images, copies: d.copies}
	return func(words []float64) {
		offscreen.Play(words)
		d.copies.drop(context.Get("canvas"))
	}
}

func (d *direct) newPut(context js.Value, width, height int) func(pixels []byte) {
	var data, bytes js.Value // made when first needed, as most offscreen canvases are only drawn on
	return func(pixels []byte) {
		if data.IsUndefined() {
			data = context.Call("createImageData", width, height)
			bytes = data.Get("data")
		}
		js.CopyBytesToJS(bytes, pixels)
		context.Call("putImageData", data, 0, 0)
		d.copies.drop(context.Get("canvas"))
	}
}

func (d *direct) Play(words []float64) {
	d.copies.trim()
	d.context.Call("save")
	d.context.Call("resetTransform")
	d.context.Set("globalAlpha", 1)
	d.context.Set("globalCompositeOperation", Blends[0])
	d.context.Set("imageSmoothingEnabled", true)
	d.context.Set("direction", "ltr") // whatever the page's is. The list marks a text that runs the other way
	d.origin.point = point{}
	d.reader.Read(words, d.play, d.image)
	d.context.Call("restore")
}

func (d *direct) play(op Op, a []float64) {
	c := d.context
	a = d.origin.relative(op, a)
	switch op {
	case OpClear:
		width, height := c.Get("canvas").Get("width"), c.Get("canvas").Get("height")
		c.Call("save")
		c.Call("resetTransform")
		c.Call("clearRect", 0, 0, width, height)
		c.Set("globalAlpha", 1)
		c.Set("globalCompositeOperation", Blends[0])
		c.Set("fillStyle", cssColor(a[0]))
		c.Call("fillRect", 0, 0, width, height)
		c.Call("restore")
	case OpTransform:
		c.Call("setTransform", a[0], a[1], a[2], a[3], a[4], a[5])
	case OpOpacity:
		c.Set("globalAlpha", a[0])
	case OpFillColor:
		c.Set("fillStyle", cssColor(a[0]))
	case OpStrokeColor:
		c.Set("strokeStyle", cssColor(a[0]))
	case OpLineWidth:
		c.Set("lineWidth", a[0])
	case OpFont:
		c.Set("font", d.reader.Text())
	case OpAnchor:
		c.Set("textAlign", Aligns[int(a[0])])
		c.Set("textBaseline", Baselines[int(a[1])])
	case OpFillRect:
		c.Call("fillRect", a[0], a[1], a[2], a[3])
	case OpStrokeRect:
		c.Call("strokeRect", a[0], a[1], a[2], a[3])
	case OpFillCircle:
		d.circle(a)
		c.Call("fill")
	case OpStrokeCircle:
		d.circle(a)
		c.Call("stroke")
	case OpText:
		c.Call("fillText", d.reader.Text(), a[0], a[1])
	case OpStrokeText:
		c.Set("lineJoin", "round")
		c.Call("strokeText", d.reader.Text(), a[0], a[1])
		c.Set("lineJoin", "miter")
	case OpGradient:
		if a[4] > 0 {
			c.Set("fillStyle", c.Call("createRadialGradient", a[0], a[1], 0, a[0], a[1], a[4]))
		} else {
			c.Set("fillStyle", c.Call("createLinearGradient", a[0], a[1], a[2], a[3]))
		}
	case OpColorStop:
		c.Get("fillStyle").Call("addColorStop", a[0], cssColor(a[1]))
	case OpLine:
		c.Call("beginPath")
		c.Call("moveTo", a[0], a[1])
		c.Call("lineTo", a[2], a[3])
		c.Call("stroke")
	case OpBeginPath:
		c.Call("beginPath")
	case OpMoveTo:
		c.Call("moveTo", a[0], a[1])
	case OpLineTo:
		c.Call("lineTo", a[0], a[1])
	case OpQuadTo:
		c.Call("quadraticCurveTo", a[0], a[1], a[2], a[3])
	case OpCubicTo:
		c.Call("bezierCurveTo", a[0], a[1], a[2], a[3], a[4], a[5])
	case OpArc:
		c.Call("arc", a[0], a[1], a[2], a[3], a[4], a[4] < a[3])
	case OpClosePath:
		c.Call("closePath")
	case OpFill:
		c.Call("fill")
	case OpStroke:
		c.Call("stroke")
	case OpBlend:
		c.Set("globalCompositeOperation", Blends[int(a[0])])
	case OpClipRect:
		c.Call("beginPath")
		c.Call("rect", a[0], a[1], a[2], a[3])
		fallthrough
	case OpClip:
		c.Call("save")
		c.Call("clip")
	case OpUnclip:
		c.Call("restore")
	}
}

func (d *direct) circle(a []float64) {
	d.context.Call("beginPath")
	d.context.Call("arc", a[0], a[1], a[2], 0, 2*math.Pi)
}

func cssColor(color float64) string {
	return "#" + strconv.FormatUint(1<<32|uint64(color), 16)[1:] // the ninth digit keeps the leading zeros
}
