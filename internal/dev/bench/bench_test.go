package bench

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func newRig(t *testing.T) *Rig {
	if testing.Short() {
		t.Skip("-short uses no browser")
	}
	rig, err := NewRig(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(rig.Close)
	return rig
}

func TestWhatAGameDownloads(t *testing.T) {
	rig := newRig(t)

	t.Run("sizes", func(t *testing.T) {
		for name, mostKB := range map[string]float64{"main.wasm": maxWasmKB, "frameloop.js": maxLoaderKB} {
			kb, err := rig.gzippedKB(name)
			if err != nil {
				t.Fatal(err)
			}
			if kb[0] < 1 || kb[0] > mostKB {
				t.Errorf("%s is %.1f KB gzipped, and may be 1 to %v", name, kb[0], mostKB)
			}
		}
	})

	t.Run("only a game with sound carries its code", func(t *testing.T) {
		for name, want := range map[string]bool{"main.wasm": false, "sound.wasm": true} {
			wasm, err := rig.file(name)
			if err != nil {
				t.Fatal(err)
			}
			if got := strings.Contains(string(wasm), "AudioContext"); got != want {
				t.Errorf("%s names AudioContext: %t", name, got)
			}
		}
	})

	t.Run("a game with no font file carries no code for one", func(t *testing.T) {
		wasm, err := rig.file("main.wasm")
		if err != nil {
			t.Fatal(err)
		}
		if strings.Contains(string(wasm), "FontFace") {
			t.Error("main.wasm names FontFace")
		}
	})
}

func TestExtended_CrossingsAndAllocationsAreConstant(t *testing.T) {
	rig := newRig(t)
	var crossings []float64
	for _, doc := range []document{
		ours("rectangle", 0), ours("boxes", 1), ours("boxes", 5000), ours("mixed", 250),
		element("scenes.wasm", `scene="rectangle" overlay`),
	} {
		frame, nothing, err := rig.costs(doc)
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

	resting, nothing, err := rig.costs(ours("square", 0))
	if err != nil || resting.Allocations != nothing.Allocations || resting.Crossings != crossings[0]-1 {
		t.Errorf("a frame that repeats the last costs %+v, and others have %v crossings; %v", resting, crossings[0], err)
	}

	const pad = `<script>navigator.getGamepads = () =>
			[{ index: 0, connected: true, mapping: "standard", axes: [Math.random(), 0, 0, 0], buttons: [{ pressed: true }] }]</script>`
	withPad := ours("square", 0)
	withPad.html += pad
	frame, nothing, err := rig.costs(withPad)
	if err != nil || frame.Allocations != nothing.Allocations || frame.Crossings != crossings[0]+1 {
		t.Errorf("a frame with a pad costs %+v, and one without has %v crossings; %v", frame, crossings[0], err)
	}
}

func TestExtended_BothSidesOfARaceDrawTheSamePixels(t *testing.T) {
	rig := newRig(t)
	for _, scene := range []string{"boxes", "mixed", "sprites", "tinted", "pixels", "map", "layer", "still"} {
		if err := rig.compare(ours(scene, 2000), twin(scene, 2000)); err != nil {
			t.Errorf("%s: %v", scene, err)
		}
	}
	for want, counts := range map[string][2]int{"pixels differ": {2000, 1900}, "blank": {0, 0}} {
		err := rig.compare(twin("boxes", counts[0]), twin("boxes", counts[1]))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v boxes gave %v, want %q", counts, err, want)
		}
	}
}

func TestExtended_PhaserDrawsTheSameMap(t *testing.T) {
	if err := newRig(t).compare(phaser, twin("map", 0)); err != nil {
		t.Error(err)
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

func TestNothingThatShipsImportsTheToolOrOurChores(t *testing.T) {
	for _, path := range importsOf(t, "./cmd/wasm", "./cmd/lab", "./examples/...", "./frametest") {
		if strings.Contains(path, "/internal/tool/") || strings.Contains(path, "/internal/dev/") {
			t.Errorf("a game would import %s", path)
		}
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
