package frametest_test

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
)

// A poster draws one picture, with the mistake that its parameter names.
type poster struct {
	mistake     string
	hero, tiles frameloop.Image
}

func newPoster(env *frameloop.Env) *poster {
	files := fstest.MapFS{}
	for shade, name := range []string{"hero.png", "villain.png", "grass.png", "snow.png"} {
		var file bytes.Buffer
		picture := image.NewGray(image.Rect(0, 0, 16, 8))
		picture.Pix[0] = uint8(shade)
		_ = png.Encode(&file, picture)
		files[name] = &fstest.MapFile{Data: file.Bytes()}
	}
	p := &poster{mistake: env.Param("mistake", "")}
	p.hero = env.Image(files, choose(p, "image", "hero.png", "villain.png"))
	tileset := env.Image(files, choose(p, "tileset", "grass.png", "snow.png")).Pixelated()
	p.tiles = env.Layer(32, 8, func(c *frameloop.Canvas) { c.Image(tileset.Region(choose(p, "region", 8, 0), 0, 8, 8), 8, 0, 8, 8) }).Image()
	return p
}

func choose[T any](p *poster, mistake string, right, wrong T) T {
	if p.mistake == mistake {
		return wrong
	}
	return right
}

func (*poster) Update(frameloop.Tick) {}

func (p *poster) Draw(c *frameloop.Canvas, _ frameloop.Frame) {
	c.Clear(frameloop.Black)
	c.Image(p.tiles, 0, 100, 64, 16)
	c.Sprite(p.hero.Tinted(frameloop.RGB(0xff8080)), 40, 50, 2, 2, choose(p, "upside down", 0, math.Pi))
	var panel frameloop.Path
	panel.RoundRect(10, 10, 80, 20, choose(p, "corners", 4.0, 0))
	c.FillGradient(&panel, frameloop.LinearGradient(0, 10, 0, 30, frameloop.White, choose(p, "colour", frameloop.Black, frameloop.White)))
	c.ClipRect(0, 0, 90, 90)
	c.Rotate(0.5)
	c.Fade(0.5)
	c.Blend(frameloop.BlendAdd)
	c.StrokeCircle(1, 2, 3, 4, frameloop.White.Fade(0.5))
	c.Text("Score\n1", 12, 12, frameloop.TextStyle{Bold: true}, frameloop.White)
}

// testdata/poster.txt holds the form that users' files have. It must not change.
func TestGoldenCatchesEachMistakeAndShowsIt(t *testing.T) {
	t.Setenv("FRAMETEST_UPDATE", "")
	frametest.New(t, newPoster).Golden("testdata/poster.txt")
	for mistake, want := range map[string]string{
		"image": `+image "villain.png"`, "tileset": `+  image "snow.png"`, "region": "region 0 0 8 8",
		"upside down": "scale -2 -2", "corners": "+path move 10 10", "colour": "#ffffff #ffffff",
	} {
		got := failureOf(func() {
			frametest.New(nil, newPoster, frametest.Attr("data-mistake", mistake)).Golden("testdata/poster.txt")
		})
		if !strings.Contains(got, want) || !strings.Contains(got, "-frametest.update") {
			t.Errorf("%s: got %s, want %q", mistake, got, want)
		}
	}
}

func TestGoldenWritesItsFileOnlyWhenAsked(t *testing.T) {
	file, g := filepath.Join(t.TempDir(), "new", "picture.txt"), frametest.New(nil, newPoster)
	t.Setenv("FRAMETEST_UPDATE", "")
	if got := failureOf(func() { g.Golden(file) }); !strings.Contains(got, "to write it") {
		t.Errorf("with no file: %s", got)
	}
	t.Setenv("FRAMETEST_UPDATE", "1")
	g.Golden(file)
	t.Setenv("FRAMETEST_UPDATE", "")
	text, err := os.ReadFile(file)
	if err != nil || os.WriteFile(file, bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")), 0o666) != nil {
		t.Fatal(err)
	}
	g.Golden(file)
	hero := g.Picture().Detail(g.Picture().Shapes[1])
	if want := (frametest.Transform{A: 2, D: 2, E: 24, F: 42}); hero.Image != "hero.png" || hero.Transform != want {
		t.Errorf("the hero is %+v", hero)
	}
}
