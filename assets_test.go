package frameloop_test

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
	"github.com/frameloop/frameloop/internal/dev/testfont"
)

func staticFiles() fstest.MapFS {
	files := fstest.MapFS{
		"forest/tree.png": {Data: pngOf(3, 5)}, "forest/wind.WAV": silentWAV(time.Second), "forest/sign.ttf": {Data: testfont.Blocks(1)},
		"forest/maps/a b#?%é.txt": {Data: []byte("one\r\ntwo")}, "forest/maps/empty": {}, "forest/.hidden": {}, "forestry/other.txt": {},
	}
	for _, name := range "abcdefghij" {
		files["forest/more/"+string(name)] = &fstest.MapFile{Data: make([]byte, 500)}
	}
	return files
}

// A level loads a folder, and uses it in the first tick that may.
type level struct {
	env       *frameloop.Env
	assets    *frameloop.Assets
	tree      frameloop.Image
	wind      frameloop.Sound
	readyTick int
	errTicks  int
	progress  []float64
}

func newLevel(env *frameloop.Env) *level {
	return &level{env: env, assets: env.Load(env.Param("folder", "forest"))}
}

func (l *level) Update(t frameloop.Tick) {
	if l.assets.Ready() && l.readyTick == 0 {
		l.readyTick, l.tree, l.wind = t.Number, l.env.Image(l.assets, "tree.png"), l.env.Sound(l.assets, "wind.WAV")
		l.env.Font(l.assets, "sign.ttf")
		l.wind.Loop()
	}
	if l.assets.Err() != nil {
		l.errTicks++
	}
	if t.Input.Pressed(frameloop.KeyR) {
		l.assets.Retry()
	}
	if t.Input.Pressed(frameloop.KeyX) {
		l.assets.Release()
	}
}

func (l *level) Draw(c *frameloop.Canvas, _ frameloop.Frame) {
	l.progress = append(l.progress, l.assets.Progress())
	c.Sprite(l.tree, 0, 0, 1, 1, 0)
}

func (l *level) Values() map[string]float64 {
	return map[string]float64{"ready": float64(l.readyTick), "failed": float64(l.errTicks), "progress": l.assets.Progress()}
}

func TestAssetsAreAFileSystemFromReadyUntilRelease(t *testing.T) {
	g := frametest.New(t, newLevel, frametest.Static(staticFiles()), frametest.DelayLoads(time.Second))
	l := g.Scene()
	g.Run(900 * ms)
	if _, err := fs.ReadFile(l.assets, "maps/empty"); l.assets.Ready() || err == nil || !strings.Contains(err.Error(), "only while Ready") {
		t.Errorf("too early, reading gave %v", err)
	}
	g.Run(200 * ms)
	if shapes := g.Picture().Shapes; len(shapes) != 1 || shapes[0].Height != 5 || len(g.Looping()) != 1 {
		t.Errorf("it drew %v, and plays %v", shapes, g.Looping())
	}
	if !slices.IsSorted(l.progress) || l.progress[30] <= 0 || l.progress[30] >= 1 || l.assets.Progress() != 1 {
		t.Errorf("the progress was %v", l.progress)
	}
	if err := fstest.TestFS(l.assets, "tree.png", "maps/a b#?%é.txt", "maps/empty", "more/j"); err != nil {
		t.Error(err)
	}
	for _, name := range []string{".hidden", "Tree.png", "../forestry/other.txt"} {
		if _, err := fs.ReadFile(l.assets, name); err == nil {
			t.Errorf("it has %s", name)
		}
	}

	g.Tap(frameloop.KeyX)
	g.Run(100 * ms)
	l.wind.Play()
	if g.Run(100 * ms); l.assets.Ready() || len(g.Picture().Shapes) > 0 || len(g.Playing()) > 0 {
		t.Errorf("after Release it draws %v, and plays %v", g.Picture().Shapes, g.Playing())
	}
}

func TestFilesOutlastARestartAndAnotherLoadsRelease(t *testing.T) {
	g := frametest.New(t, newLevel, frametest.Static(staticFiles()))
	g.SetFailLoads(".")
	g.Stop()
	g.Start()
	g.Scene().env.Load("forest/").Release()
	if g.Run(100 * ms); g.Scene().readyTick != 1 || len(g.Picture().Shapes) != 1 {
		t.Errorf("after a restart: %v, %v", g.Values(), g.Scene().assets.Err())
	}
	g.Tap(frameloop.KeyX)
	g.Run(100 * ms)
	g.Stop()
	if g.Run(100 * ms); g.Scene().assets.Err() == nil {
		t.Error("the files outlasted Release")
	}
}

func TestALoadFailsOnceAndRetriesWhatIsMissing(t *testing.T) {
	static := frametest.Static(staticFiles())
	g := frametest.New(t, newLevel, static, frametest.FailLoads("forest/maps"))
	g.Run(time.Second)
	if err := g.Scene().assets.Err(); err == nil || !strings.Contains(err.Error(), `"forest/maps/a b#?%é.txt"`) || !strings.Contains(err.Error(), "2 files") {
		t.Fatalf("the error is %v", err)
	}
	g.SetFailLoads("forest/tree.png", "forest/more")
	g.Tap(frameloop.KeyR)
	if g.Run(time.Second); !g.Scene().assets.Ready() {
		t.Fatalf("after Retry: %v", g.Scene().assets.Err())
	}

	// On a slow link with no failure, the replay has the same ticks.
	for _, delay := range []time.Duration{0, time.Minute} {
		replayed := frametest.Replay(t, newLevel, g.Recording(), static, frametest.DelayLoads(delay))
		if got, want := replayed.Scene(), g.Scene(); got.readyTick != want.readyTick || got.errTicks != want.errTicks || want.errTicks < 50 {
			t.Errorf("replayed %v, recorded %v", replayed.Values(), g.Values())
		}
	}
}

func TestASeekWaitsForFilesAndALoadGoesOnLive(t *testing.T) {
	options := []frametest.Option{frametest.Static(staticFiles()), frametest.DelayLoads(time.Second)}
	g := frametest.New(t, newLevel, options...)
	g.Run(500 * ms)
	g = frametest.Replay(t, newLevel, g.Recording(), options...)
	g.Start()
	g.Run(time.Second)
	g.Tap(frameloop.KeyX) // so that the seek must download again
	g.Run(100 * ms)
	readyTick := g.Scene().readyTick
	if g.Seek(readyTick + 1); readyTick < 50 || g.Scene().readyTick != readyTick || len(g.Picture().Shapes) != 1 {
		t.Errorf("it was ready at tick %d, and after the seek has %v", readyTick, g.Values())
	}
}

func TestMistakesWithAssetsAreNamed(t *testing.T) {
	broken := staticFiles()
	broken["forest/tree.png"].Data = []byte("a text")
	unheard := staticFiles()
	unheard["forest/wind.WAV"].Data = []byte("a text")
	for want, run := range map[string]func(){
		`no files in the folder "Forest"`: func() {
			frametest.New(nil, newLevel, frametest.Static(staticFiles()), frametest.Attr("data-folder", "Forest"))
		},
		`no files in the folder "forest"`: func() { frametest.New(nil, newLevel) },
		`tree.png" could not be decoded`:  func() { frametest.New(nil, newLevel, frametest.Static(broken)) },
		`decode the sound "wind.WAV"`:     func() { frametest.New(nil, newLevel, frametest.Static(unheard)).Run(time.Second) },
		"only while Ready": func() {
			play(nil, scene{build: func(env *frameloop.Env) { env.Image(env.Load("forest"), "tree.png") }})
		},
		"Load cannot be called from Draw": func() {
			g := play(nil, scene{})
			g.Scene().draw = func(*frameloop.Canvas, frameloop.Frame) { g.Scene().env.Load("forest") }
			g.Run(time.Second)
		},
	} {
		if got := failure(run); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestASoundThatCannotBeDecodedFailsNoFolder(t *testing.T) {
	files := staticFiles()
	files["forest/wind.ogg"] = &fstest.MapFile{Data: []byte("of another browser")}
	g := frametest.New(t, newLevel, frametest.Static(files))
	if g.Run(time.Second); len(g.Looping()) != 1 {
		t.Errorf("it plays %v", g.Looping())
	}
}

func TestAccentsMayBeSpeltEitherWay(t *testing.T) {
	const composed, decomposed = "ch\u00e2teau", "cha\u0302teau"
	for onDisk, inCode := range map[string]string{composed: decomposed, decomposed: composed} {
		files := fstest.MapFS{onDisk + "/" + onDisk + ".png": {Data: pngOf(3, 5)}}
		var assets *frameloop.Assets
		g := play(t, scene{build: func(env *frameloop.Env) { assets = env.Load(inCode) }}, frametest.Static(files))
		g.Run(time.Second)
		env := g.Scene().env
		for _, image := range []frameloop.Image{env.Image(assets, inCode+".png"), env.Image(files, inCode+"/"+inCode+".png")} {
			if width, _ := image.Size(); width != 3 {
				t.Errorf("%+q has a width of %d", inCode, width)
			}
		}
	}
}
