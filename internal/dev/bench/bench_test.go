package bench

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func newRunner(t *testing.T) *Runner {
	if testing.Short() {
		t.Skip("-short uses no browser")
	}
	runner, err := NewRunner(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(runner.Close)
	return runner
}

func TestWhatAGameDownloads(t *testing.T) {
	runner := newRunner(t)

	t.Run("sizes", func(t *testing.T) {
		for name, mostKB := range map[string]float64{"main.wasm": maxWasmKB, "frameloop.js": maxLoaderKB} {
			kb, err := runner.gzippedKB(name)
			if err != nil {
				t.Fatal(err)
			}
			if kb[0] < 1 || kb[0] > mostKB {
				t.Errorf("%s is %.1f KB gzipped, and may be 1 to %v", name, kb[0], mostKB)
			}
		}
	})

	for user, api := range map[string]string{"sound.wasm": "AudioContext", "font.wasm": "FontFace", "load.wasm": "XMLHttpRequest"} {
		t.Run("only a game that uses "+api+" has its code", func(t *testing.T) {
			for name, want := range map[string]bool{"main.wasm": false, user: true} {
				wasm, err := runner.file(name)
				if err != nil {
					t.Fatal(err)
				}
				if got := strings.Contains(string(wasm), api); got != want {
					t.Errorf("%s names %s: %t", name, api, got)
				}
			}
		})
	}
}

func TestExtended_CrossingsAndAllocationsAreConstant(t *testing.T) {
	runner := newRunner(t)
	var crossings []float64
	for _, doc := range []document{
		frameloop("rectangle", 0), frameloop("boxes", 1), frameloop("boxes", 5000), frameloop("mixed", 250),
		element("scenes.wasm", `scene="rectangle" overlay`),
	} {
		frame, nothing, err := runner.costs(doc)
		if err != nil {
			t.Fatal(err)
		}
		if frame.Allocations != nothing.Allocations || nothing.Allocations > 4 || nothing.Allocations == 0 {
			t.Errorf("%s: %v allocations a frame, and %v in an empty js.Func", doc.html, frame.Allocations, nothing.Allocations)
		}
		crossings = append(crossings, frame.Crossings)
	}
	if slices.Min(crossings) != slices.Max(crossings) || crossings[0] == 0 {
		t.Errorf("crossings a frame: %v", crossings)
	}

	resting, nothing, err := runner.costs(frameloop("square", 0))
	if err != nil || resting.Allocations != nothing.Allocations || resting.Crossings != crossings[0]-1 {
		t.Errorf("a frame that repeats the last costs %+v, and others have %v crossings; %v", resting, crossings[0], err)
	}

	const pad = `<script>navigator.getGamepads = () =>
			[{ index: 0, connected: true, mapping: "standard", axes: [Math.random(), 0, 0, 0], buttons: [{ pressed: true }] }]</script>`
	withPad := frameloop("square", 0)
	withPad.html += pad
	frame, nothing, err := runner.costs(withPad)
	if err != nil || frame.Allocations != nothing.Allocations || frame.Crossings != crossings[0]+1 {
		t.Errorf("a frame with a pad costs %+v, and one without has %v crossings; %v", frame, crossings[0], err)
	}
}

func TestExtended_BothSidesOfAComparisonDrawTheSamePixels(t *testing.T) {
	runner := newRunner(t)
	for _, scene := range []string{"boxes", "mixed", "sprites", "tinted", "pixels", "map", "layer", "still"} {
		if err := runner.comparePictures(samePixels, frameloop(scene, 2000), javaScript(scene, 2000)); err != nil {
			t.Errorf("%s: %v", scene, err)
		}
	}
	for want, counts := range map[string][2]int{"pixels differ": {2000, 1900}, "blank": {0, 0}} {
		err := runner.comparePictures(samePixels, javaScript("boxes", counts[0]), javaScript("boxes", counts[1]))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v boxes gave %v, want %q", counts, err, want)
		}
	}
}

func TestExtended_PeersDrawTheSameOnTheGPU(t *testing.T) {
	runner := newRunner(t)
	const count = 1000
	for name, documents := range map[string][]document{
		"sprites":   {onGPU("sprites", count), onGPU("plain-sprites", count), phaser("sprites", count), pixi("sprites", count)},
		"turned":    {onGPU("turned", count), onGPU("transformed", count), phaser("turned", count), pixi("turned", count)},
		"particles": {onGPU("particles", count), pixi("particles", count)},
		"battle":    {onGPU("battle", count), phaser("battle", count)},
	} {
		if err := runner.comparePictures(sameLook, documents...); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestExtended_ARowFailsWithTheWrongRendererOrPicture(t *testing.T) {
	runner := newRunner(t)
	const count = 2000
	in2D, tooFew := onGPU("sprites", count), onGPU("sprites", count)
	in2D.html = strings.Replace(in2D.html, `renderer="gpu"`, `renderer="2d"`, 1)
	tooFew.gpuShapes *= 2
	for want, documents := range map[string][]document{
		"drew nothing with WebGL": {in2D},
		"should have drawn 4000":  {tooFew},
		"should have drawn 0":     {element("scenes.wasm", `scene="sprites" data-count="9" renderer="gpu"`)},
		"pixels differ":           {onGPU("turned", count), pixi("sprites", count)},
	} {
		if err := runner.comparePictures(sameLook, documents...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// importsOf returns all the packages that go into some browser programs.
func importsOf(t *testing.T, programs ...string) []string {
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"list", "-deps"}, programs...)...)
	cmd.Dir = "../../.."
	cmd.Env = append(cmd.Environ(), "GOOS=js", "GOARCH=wasm")
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	imports := strings.Fields(string(out))
	if !slices.Contains(imports, "syscall/js") {
		t.Fatalf("these are not the imports of a browser program: %v", imports)
	}
	return imports
}

func TestNothingThatShipsImportsToolOrDev(t *testing.T) {
	for _, path := range importsOf(t, "./cmd/wasm", "./cmd/lab", "./examples/lantern", "./examples/cavern", "./examples/swarm", "./examples/floe", "./frametest") {
		if strings.Contains(path, "/internal/tool/") || strings.Contains(path, "/internal/dev/") || strings.HasSuffix(path, "/verify") {
			t.Errorf("a game would import %s", path)
		}
	}
}

func TestAPublishedGameHasNoSnapshots(t *testing.T) {
	for _, path := range importsOf(t, "./cmd/wasm", "./examples/lantern", "./examples/cavern", "./internal/tool/scaffold/starter") {
		if path == "reflect" || strings.HasSuffix(path, "/internal/snapshot") {
			t.Errorf("a game would import %s", path)
		}
	}
	if !slices.ContainsFunc(importsOf(t, "./frametest"), func(path string) bool { return strings.HasSuffix(path, "/internal/snapshot") }) {
		t.Error("the package has another name now")
	}
}

func TestTheWasmImportsNothingCostly(t *testing.T) {
	imports := importsOf(t, "./cmd/wasm")
	for _, costly := range []string{"fmt", "reflect", "os", "encoding/json", "regexp", "net/http"} {
		if slices.Contains(imports, costly) {
			t.Errorf("main.wasm imports %s", costly)
		}
	}
}
