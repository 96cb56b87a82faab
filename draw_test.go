package frameloop_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
)

func TestSmooth(t *testing.T) {
	// Each is done in the second tick. The picture is 3/8 of the way into that tick, and then into the next.
	for name, c := range map[string]struct {
		start  frameloop.Smooth
		change func(*frameloop.Smooth, frameloop.Tick)
		want   []float64
	}{
		"glides, then rests": {frameloop.SmoothAt(8), func(s *frameloop.Smooth, t frameloop.Tick) { s.Set(t, 16) }, []float64{11, 16}},
		"changed twice":      {frameloop.SmoothAt(8), func(s *frameloop.Smooth, t frameloop.Tick) { s.Add(t, 99); s.Set(t, 16) }, []float64{11, 16}},
		"jumps":              {frameloop.SmoothAt(8), func(s *frameloop.Smooth, t frameloop.Tick) { s.Add(t, 1); s.Jump(80) }, []float64{80, 80}},
		"jumps, then glides": {frameloop.SmoothAt(8), func(s *frameloop.Smooth, t frameloop.Tick) { s.Jump(80); s.Add(t, 8) }, []float64{83, 88}},
		"spawns":             {frameloop.Smooth{}, func(s *frameloop.Smooth, t frameloop.Tick) { s.Set(t, 80) }, []float64{80, 80}},
	} {
		s := c.start
		var drawn []float64
		g := play(t, scene{
			update: func(t frameloop.Tick) {
				if t.Number == 2 {
					c.change(&s, t)
				}
			},
			draw: func(_ *frameloop.Canvas, f frameloop.Frame) { drawn = append(drawn, s.At(f)) },
		}, frametest.Attr("tick-rate", "50"), frametest.Hz(50))
		g.Run(60 * time.Millisecond)
		if want := append([]float64{c.start.Value(), c.start.Value(), c.start.Value()}, c.want...); !slices.Equal(drawn, want) {
			t.Errorf("%s: drawn at %v, want %v", name, drawn, want)
		}
	}
}

func TestWhatIsDrawnCanBeRead(t *testing.T) {
	red := frameloop.RGB(0xff0000)
	var sheet frameloop.Image
	g := play(t, scene{build: func(env *frameloop.Env) { sheet = env.ImageFromBytes(pngOf(64, 64)) }, draw: func(c *frameloop.Canvas, _ frameloop.Frame) {
		c.FillRect(0, 0, 1, 1, red)
		c.Clear(frameloop.White)
		c.Restore()
		c.Save()
		c.Translate(100, 50)
		c.Scale(2, 2)
		c.Fade(0.5)
		c.Fade(0.5)
		c.StrokeCircle(0, 0, 10, 3, red)
		c.Restore()
		c.Line(1, 2, 5, 8, 1, frameloop.Black)
		style := frameloop.TextStyle{Size: 20, Align: frameloop.AlignRight, Baseline: frameloop.BaselineBottom}
		c.Text("né", 22+c.TextWidth("né", style), 20, style, red)
		c.Image(sheet.Region(16, 0, 32, 32).Region(8, 8, 4, 4), 1, 2, 3, 4)

		c.FillCircle(0, 0, -1, red)
		c.Line(0, 0, 9, 9, 0, red)
		c.FillRect(math.NaN(), 0, 1, 1, red)
		c.Rotate(math.Inf(1))
		c.FillRect(0, 0, 1, 1, red)
		c.Save()
	}})
	g.Run(time.Second)
	got := g.Picture()
	want := []frametest.Shape{
		{Kind: frametest.Circle, X: 80, Y: 30, Width: 40, Height: 40, Color: red, LineWidth: 3, Opacity: 0.25},
		{Kind: frametest.Path, X: 1, Y: 2, Width: 4, Height: 6, Color: frameloop.Black, LineWidth: 1, Opacity: 1},
		{Kind: frametest.Text, X: 22, Width: 22, Height: 20, Color: red, Opacity: 1, Text: "né"},
		{Kind: frametest.Image, X: 1, Y: 2, Width: 3, Height: 4, Opacity: 1, Region: image.Rect(24, 8, 28, 12)},
	}
	if got.Background != frameloop.White || !slices.Equal(got.Shapes, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestAShapeWithANumberThatIsNotFiniteDrawsNothing(t *testing.T) {
	black := frameloop.Black
	outline := func(n []float64) *frameloop.Path {
		var p frameloop.Path
		p.MoveTo(n[0], n[1])
		p.LineTo(n[2], n[3])
		p.QuadTo(n[4], n[5], n[6], n[7])
		p.CubicTo(n[8], n[9], n[10], n[11], n[12], n[13])
		p.Arc(n[14], n[15], math.Abs(n[16]), n[17], n[18])
		return &p
	}
	var sheet frameloop.Image
	for name, shape := range map[string]struct {
		numbers int
		draw    func(c *frameloop.Canvas, n []float64)
	}{
		"FillRect":     {4, func(c *frameloop.Canvas, n []float64) { c.FillRect(n[0], n[1], n[2], n[3], black) }},
		"StrokeRect":   {5, func(c *frameloop.Canvas, n []float64) { c.StrokeRect(n[0], n[1], n[2], n[3], n[4], black) }},
		"FillCircle":   {3, func(c *frameloop.Canvas, n []float64) { c.FillCircle(n[0], n[1], n[2], black) }},
		"StrokeCircle": {4, func(c *frameloop.Canvas, n []float64) { c.StrokeCircle(n[0], n[1], n[2], n[3], black) }},
		"Line":         {5, func(c *frameloop.Canvas, n []float64) { c.Line(n[0], n[1], n[2], n[3], n[4], black) }},
		"Image":        {4, func(c *frameloop.Canvas, n []float64) { c.Image(sheet, n[0], n[1], n[2], n[3]) }},
		"Text":         {2, func(c *frameloop.Canvas, n []float64) { c.Text("a", n[0], n[1], frameloop.TextStyle{}, black) }},
		"FillPath":     {19, func(c *frameloop.Canvas, n []float64) { c.FillPath(outline(n), black) }},
		"StrokePath":   {20, func(c *frameloop.Canvas, n []float64) { c.StrokePath(outline(n), n[19], black) }},
		"ClipRect": {4, func(c *frameloop.Canvas, n []float64) {
			c.ClipRect(n[0], n[1], n[2], n[3])
			c.FillRect(0, 0, 9, 9, black)
		}},
		"ClipPath": {19, func(c *frameloop.Canvas, n []float64) { c.ClipPath(outline(n)); c.FillRect(0, 0, 9, 9, black) }},
	} {
		shows := func(numbers []float64, radians float64) bool {
			g := play(t, scene{
				build: func(env *frameloop.Env) { sheet = env.ImageFromBytes(pngOf(1, 1)) },
				draw:  func(c *frameloop.Canvas, _ frameloop.Frame) { c.Rotate(radians); shape.draw(c, numbers) },
			})
			return slices.ContainsFunc(g.Picture().Shapes, func(s frametest.Shape) bool { return !s.Clipped || s.Clip.Width != 0 })
		}
		for _, radians := range []float64{0, 1} { // a turn keeps an infinity from being multiplied by 0
			if !shows(slices.Repeat([]float64{5}, shape.numbers), radians) {
				t.Errorf("%s draws nothing with finite numbers", name)
			}
			for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
				for i := range shape.numbers {
					numbers := slices.Repeat([]float64{5}, shape.numbers)
					if numbers[i] = bad; shows(numbers, radians) {
						t.Errorf("%s draws with %v as number %d, turned by %v", name, bad, i, radians)
					}
				}
			}
		}
	}
}

func TestWhatTheLastSceneLoadedDoesNotCountTowardsALimit(t *testing.T) {
	const count = 2100 // over half of the limits on images and layers, and over all of that on loaded sounds
	file, font := pngOf(1, 1), "ttcf, a collection"
	var images []frameloop.Image
	var first frameloop.Sound
	g := play(t, scene{
		build: func(env *frameloop.Env) {
			images = nil
			for i := range count {
				n := env.Rand().Uint64()
				images = append(images, env.ImageFromBytes(fmt.Appendf(slices.Clip(file), "%d", n)), env.Layer(1, 1, func(*frameloop.Canvas) {}).Image())
				env.Font(fstest.MapFS{"a.ttf": {Data: fmt.Append(nil, font, n)}}, "a.ttf")
				if sound := env.SoundFromSamples(8000, []float32{env.Rand().Float32()}); i == 0 {
					first = sound
				}
			}
		},
		draw: func(c *frameloop.Canvas, _ frameloop.Frame) {
			for _, each := range images {
				c.Image(each, 0, 0, 1, 1)
			}
		},
	})
	for restart := 1; restart <= 2; restart++ {
		g.Frame(time.Second / 60)
		g.Stop()
		g.Start()
		first.Play()
		g.Frame(time.Second / 60)
		if drawn, played := len(g.Picture().Shapes), len(g.Played().Of(first)); drawn != 2*count || played != 1 {
			t.Errorf("after restart %d, %d images were drawn and %d sounds played", restart, drawn, played)
		}
	}
}

func TestTheLimitOnImagesCountsThoseKeptFromTheLastScene(t *testing.T) {
	file, count := pngOf(1, 1), 4096
	g := play(nil, scene{build: func(env *frameloop.Env) {
		for i := range 2 * count { // each twice
			env.ImageFromBytes(fmt.Appendf(slices.Clip(file), "%d", count-i/2))
		}
	}})
	g.Frame(time.Second)
	count++
	if got := failure(g.Stop); !strings.Contains(got, "at most 4096 images; put them on a sprite sheet") {
		t.Errorf("with one image too many: %s", got)
	}
}

func pngOf(width, height int) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewNRGBA(image.Rect(0, 0, width, height)))
	return file.Bytes()
}

func TestTheZeroImageAndAFreedOneAreNotDrawn(t *testing.T) {
	images := []frameloop.Image{{}}
	g := play(t, scene{
		build: func(env *frameloop.Env) { images = append(images, env.ImageFromBytes(pngOf(len(images), 1))) },
		draw: func(c *frameloop.Canvas, _ frameloop.Frame) {
			for x, each := range images {
				c.Image(each, float64(x), 0, 1, 1)
				c.Image(each.Region(0, 0, 1, 1), float64(x), 0, 1, 1)
			}
		},
	})
	g.Stop()
	if got := g.Picture().Shapes; len(got) != 2 || got[0].X != 2 || got[1].X != 2 {
		t.Errorf("got %+v, want only the image of the second scene", got)
	}
}

func TestASmoothRecoversFromWhatIsNotANumber(t *testing.T) {
	for _, bad := range []float64{math.NaN(), math.Inf(1)} {
		for name, spoil := range map[string]func(*frameloop.Smooth, frameloop.Tick, float64){"Set": (*frameloop.Smooth).Set, "Add": (*frameloop.Smooth).Add} {
			s := frameloop.SmoothAt(1)
			var drawn float64
			g := play(t, scene{draw: func(_ *frameloop.Canvas, f frameloop.Frame) { drawn = s.At(f) }, update: func(tick frameloop.Tick) {
				if tick.Number == 1 {
					spoil(&s, tick, bad)
				} else {
					s.Set(tick, 7)
				}
			}})
			g.RunUntil(time.Second, func() bool { return g.Stats().Ticks == 2 })
			if drawn != 7 {
				t.Errorf("%s(%v), then Set(7), is drawn at %v", name, bad, drawn)
			}
		}
	}
}

func TestColoursFitImageColor(t *testing.T) {
	half := frameloop.RGB(0xff8000).Fade(0.5)
	if got := color.RGBAModel.Convert(half); got != (color.RGBA{R: 128, G: 64, A: 128}) {
		t.Errorf("premultiplied, it is %v", got)
	}
	if frameloop.ColorOf(color.White) != frameloop.White || frameloop.ColorOf(half) != half || half.Fade(math.NaN()).A != 0 {
		t.Error("a colour changed on the way")
	}
}

func TestASpriteIsAnImageUnderATransform(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(name string) float64 { return float64(rapid.IntRange(-40, 40).Draw(t, name)) / 8 }
		x, y, scaleX, scaleY, radians, zoom := 50*number("x"), 50*number("y"), number("scaleX")+0.1, number("scaleY")+0.1, number("radians"), number("zoom")+0.1
		cropped, snap := rapid.Bool().Draw(t, "cropped"), rapid.Bool().Draw(t, "snap")
		var sheet frameloop.Image
		g := frametest.New(nil, func(env *frameloop.Env) *scene {
			sheet = env.ImageFromBytes(pngOf(64, 32)).Tinted(frameloop.RGB(0x804020).Fade(0.5))
			if cropped {
				sheet = sheet.Region(8, 4, 10, 20)
			}
			return &scene{log: new([]string), draw: func(c *frameloop.Canvas, _ frameloop.Frame) {
				c.Snap(snap)
				c.Scale(zoom, 1)
				c.Sprite(sheet, x, y, scaleX, scaleY, radians)
				c.Sprite(sheet, x, y, scaleX, scaleY, math.NaN())
				c.Sprite(frameloop.Image{}, x, y, scaleX, scaleY, radians)
				width, height := sheet.Size()
				c.Translate(x, y)
				c.Rotate(radians)
				c.Scale(scaleX, scaleY)
				c.Image(sheet, -float64(width)/2, -float64(height)/2, float64(width), float64(height))
			}}
		})
		shapes := g.Picture().Shapes
		for i := range shapes {
			for _, n := range []*float64{&shapes[i].X, &shapes[i].Y, &shapes[i].Width, &shapes[i].Height} {
				*n = math.Round(*n*1024 + 0.123)
			}
		}
		if len(shapes) != 2 || shapes[0] != shapes[1] {
			t.Fatalf("got %+v", shapes)
		}
	})
}

func TestASilhouetteHasOneColour(t *testing.T) {
	red, grey := frameloop.RGB(0xff0000), frameloop.RGB(0x808080)
	var hero frameloop.Image
	g := play(t, scene{build: func(env *frameloop.Env) { hero = env.ImageFromBytes(pngOf(4, 4)) }, draw: func(c *frameloop.Canvas, _ frameloop.Frame) {
		for _, image := range []frameloop.Image{
			hero.Silhouette(frameloop.White), hero.Tinted(red.Fade(0.2)).Silhouette(grey), hero.Silhouette(red).Tinted(grey), hero,
		} {
			c.Image(image, 0, 0, 4, 4)
		}
	}})
	plain := frametest.Shape{Kind: frametest.Image, Width: 4, Height: 4, Opacity: 1}
	want := []frametest.Shape{plain, plain, plain, plain}
	for i, color := range []frameloop.Color{frameloop.White, grey, frameloop.RGB(0x800000)} {
		want[i].Silhouette, want[i].Color = true, color
	}
	want[1].Opacity = 0.2
	if got := g.Picture().Shapes; !slices.Equal(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}
