package canvas

// An Op is the code of one operation in a draw list. Its arguments follow it.
type Op uint8

// The operations. A colour is 0xRRGGBBAA; a string is its number, and an image its ID.
const (
	OpClear        Op = iota // colour
	OpTransform              // a b c d e f, from the scene to the canvas's pixels
	OpOpacity                // opacity
	OpFillColor              // colour
	OpStrokeColor            // colour
	OpLineWidth              // width
	OpFont                   // string
	OpAnchor                 // align baseline
	OpString                 // number length, then that many code points: defines a string
	OpFillRect               // count, then that many of x y width height
	OpStrokeRect             // x y width height
	OpFillCircle             // x y radius
	OpStrokeCircle           // x y radius
	OpText                   // string x y
	OpBeginPath
	OpMoveTo  // x y
	OpLineTo  // x y
	OpQuadTo  // control point, end point
	OpCubicTo // two control points, end point
	OpArc     // x y radius from to
	OpClosePath
	OpFill
	OpStroke
	OpBlend      // an index into Blends
	OpClip       // saves the context's state, and clips to the path
	OpUnclip     // restores the state of the matching OpClip or OpClipRect
	OpClipRect   // x y width height: OpClip for a rectangle that the transform leaves upright
	OpLine       // x1 y1 x2 y2
	OpImages     // image, x y width height in it, its Style, count, then that many quads
	OpSprites    // as OpImages but, before the count, scaleX scaleY opacity; then that many packed sprites
	OpStrokeText // string x y
	OpGradient   // x1 y1 x2 y2 radius: fills with a gradient, which is around x1 y1 unless the radius is 0
	OpColorStop  // offset colour: of the latest gradient
)

// Ops gives each operation's name and its number of fixed arguments.
// The loader's constants are made from it when the loader is bundled.
var Ops = [...]struct {
	Name string
	Args int
}{
	OpClear: {"Clear", 1}, OpTransform: {"Transform", 6}, OpOpacity: {"Opacity", 1},
	OpFillColor: {"FillColor", 1}, OpStrokeColor: {"StrokeColor", 1}, OpLineWidth: {"LineWidth", 1},
	OpFont: {"Font", 1}, OpAnchor: {"Anchor", 2}, OpString: {"DefineString", 2},
	OpFillRect: {"FillRect", 1}, OpStrokeRect: {"StrokeRect", 4},
	OpFillCircle: {"FillCircle", 3}, OpStrokeCircle: {"StrokeCircle", 3},
	OpText:      {"Text", 3},
	OpBeginPath: {"BeginPath", 0}, OpMoveTo: {"MoveTo", 2}, OpLineTo: {"LineTo", 2},
	OpQuadTo: {"QuadTo", 4}, OpCubicTo: {"CubicTo", 6}, OpArc: {"Arc", 5}, OpClosePath: {"ClosePath", 0},
	OpFill: {"Fill", 0}, OpStroke: {"Stroke", 0},
	OpBlend: {"Blend", 1}, OpClip: {"Clip", 0}, OpUnclip: {"Unclip", 0},
	OpClipRect: {"ClipRect", 4}, OpLine: {"Line", 4}, OpImages: {"Images", 7}, OpSprites: {"Sprites", 10},
	OpStrokeText: {"StrokeText", 3}, OpGradient: {"Gradient", 5}, OpColorStop: {"ColorStop", 2},
}

// The 2D context's words for the arguments of OpAnchor and OpBlend.
var (
	Aligns    = [...]string{"left", "center", "right"}
	Baselines = [...]string{"top", "middle", "alphabetic", "bottom"}
	Blends    = [...]string{"source-over", "lighter", "multiply", "screen", "destination-out"}
)

// Erase is the index in Blends of the one that makes pixels transparent.
const Erase = 4

// A Reader walks through the draw lists of one List, and keeps the strings that they define.
type Reader struct {
	strings [maxStrings]string
	quad    Quad
}

// Read calls visit with each operation and its arguments. It visits each rectangle of an OpFillRect, and no OpString.
// It passes each image of an OpImages or an OpSprites to image instead.
func (r *Reader) Read(words []float64, visit func(Op, []float64), image func(*Quad)) {
	for len(words) > 0 {
		op := Op(words[0])
		args := words[1 : 1+Ops[op].Args]
		words = words[1+len(args):]
		switch op {
		case OpFillRect:
			for range int(args[0]) {
				visit(op, words[:4])
				words = words[4:]
			}
		case OpImages:
			for range int(args[6]) {
				r.quad.read(args, words)
				image(&r.quad)
				words = words[quadWords:]
			}
		case OpSprites:
			for range int(args[9]) {
				r.quad.unpack(args, words)
				image(&r.quad)
				words = words[packedWords:]
			}
		case OpString:
			runes := make([]rune, int(args[1]))
			for i := range runes {
				runes[i] = rune(words[i])
			}
			r.strings[int(args[0])], words = string(runes), words[len(runes):]
		default:
			visit(op, args)
		}
	}
}

// Text returns the string that an argument stands for.
func (r *Reader) Text(number float64) string { return r.strings[int(number)] }
