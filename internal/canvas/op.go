package canvas

// An Op is the code of one operation in a draw list. Its arguments follow it.
type Op uint8

// The operations. A colour is 0xRRGGBBAA; an image is its ID; a string is its length, and its bytes follow the operation.
// List.finish says what comes after the last.
const (
	OpClear        Op = iota // colour
	OpTransform              // a b c d e f, from the scene to the canvas's pixels
	OpOpacity                // opacity
	OpFillColor              // colour
	OpStrokeColor            // colour
	OpLineWidth              // width
	OpFont                   // size string
	OpAnchor                 // align baseline
	OpFillRect               // count, then that many of x y width height
	OpStrokeRect             // x y width height
	OpFillCircle             // x y radius
	OpStrokeCircle           // x y radius
	OpText                   // x y, its key or 0, about how many pixels it covers, string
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
	OpImage      // image, x y width height in it, its flags, then the numbers of a Quad with its tint as 0xRRGGBB
	OpSprites    // count, then that many instances: OpImage, rounded and in a quarter of the room
	OpStrokeText // as OpText
	OpGradient   // x1 y1 x2 y2 radius: fills with a gradient, which is around x1 y1 unless the radius is 0
	OpColorStop  // offset colour: of the latest gradient
	OpOverlay    // all that follows is Frameloop's own, which the GPU neither draws nor counts

	// The next two describe the path that follows, for the GPU. Their first argument counts its words, from OpBeginPath to OpFill or OpStroke.

	OpRounded // words, x y width height radius
	OpFigure  // words, its key, about how many pixels it covers, the origin and the x axis of its own, x y width height around it, and its line width or 0

	// OpRepeats has a count, then that many instances. Each draws the path of an earlier OpFigure again, and has the index of
	// its arguments for a source. It has the place of that path's origin, the pen's two axes and a colour.
	// It leaves the transform, the opacity, the colours and the line width unknown.
	OpRepeats
)

// Ops gives each operation's name and its number of fixed arguments.
// The loader's constants are made from it when the loader is bundled.
var Ops = [...]struct {
	Name string
	Args int
}{
	OpClear: {"Clear", 1}, OpTransform: {"Transform", 6}, OpOpacity: {"Opacity", 1},
	OpFillColor: {"FillColor", 1}, OpStrokeColor: {"StrokeColor", 1}, OpLineWidth: {"LineWidth", 1},
	OpFont: {"Font", 2}, OpAnchor: {"Anchor", 2},
	OpFillRect: {"FillRect", 1}, OpStrokeRect: {"StrokeRect", 4},
	OpFillCircle: {"FillCircle", 3}, OpStrokeCircle: {"StrokeCircle", 3},
	OpText:      {"Text", 5},
	OpBeginPath: {"BeginPath", 0}, OpMoveTo: {"MoveTo", 2}, OpLineTo: {"LineTo", 2},
	OpQuadTo: {"QuadTo", 4}, OpCubicTo: {"CubicTo", 6}, OpArc: {"Arc", 5}, OpClosePath: {"ClosePath", 0},
	OpFill: {"Fill", 0}, OpStroke: {"Stroke", 0},
	OpBlend: {"Blend", 1}, OpClip: {"Clip", 0}, OpUnclip: {"Unclip", 0},
	OpClipRect: {"ClipRect", 4}, OpLine: {"Line", 4}, OpImage: {"Image", 14}, OpSprites: {"Sprites", 1},
	OpStrokeText: {"StrokeText", 5}, OpGradient: {"Gradient", 5}, OpColorStop: {"ColorStop", 2},
	OpOverlay: {"Overlay", 0}, OpRounded: {"Rounded", 6}, OpFigure: {"Figure", 12}, OpRepeats: {"Repeats", 1},
}

// Constants are the other numbers that the loader needs to read a list.
var Constants = [...]struct {
	Name  string
	Value int
}{
	{"pixelated", int(Pixelated >> flagShift)}, {"silhouette", int(Silhouette >> flagShift)}, {"cropped", int(Cropped >> flagShift)},
	{"spriteWords", instanceWords}, {"sourceWords", sourceWords}, {"sourceShift", sourceShift}, {"fullOpacity", fullOpacity}, {"maxSourceSide", maxSourceSide},
}

// The 2D context's words for the arguments of OpAnchor and OpBlend.
var (
	Aligns    = [...]string{"left", "center", "right"}
	Baselines = [...]string{"top", "middle", "alphabetic", "bottom"}
	Blends    = [...]string{"source-over", "lighter", "multiply", "screen", "destination-out"}
)

// Erase is the index in Blends of the one that makes pixels transparent.
const Erase = 4

// A Reader walks through draw lists.
type Reader struct {
	text  string
	quad  Quad
	state [9]float64 // see readRepeat
}

// Read calls visit with each operation and its arguments. It visits each rectangle of an OpFillRect, what an OpRepeats stands for, and no OpOverlay, OpRounded or OpFigure.
// It passes each image of an OpImage or an OpSprites to image instead.
func (r *Reader) Read(words []float64, visit func(Op, []float64), image func(*Quad)) {
	r.read(words, words[:int(words[len(words)-2])], visit, image)
}

// read takes a whole list, and the part of it to read.
func (r *Reader) read(list, words []float64, visit func(Op, []float64), image func(*Quad)) {
	sources := list[int(list[len(list)-2]):]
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
		case OpImage:
			r.quad.readExact(args)
			image(&r.quad)
		case OpSprites:
			for range int(args[0]) {
				r.quad.readInstance(words, sources)
				image(&r.quad)
				words = words[instanceWords:]
			}
		case OpFont, OpText, OpStrokeText:
			r.text, words = cutString(words, int(args[len(args)-1]))
			visit(op, args)
		case OpRepeats:
			for range int(args[0]) {
				r.readRepeat(list, words, visit)
				words = words[instanceWords:]
			}
		case OpOverlay, OpRounded, OpFigure:
		default:
			visit(op, args)
		}
	}
}

// Text returns the string of the operation that is being visited.
func (r *Reader) Text() string { return r.text }
