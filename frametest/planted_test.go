package frametest_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/dev/testmodule"
)

var plantedSeed = flag.Int("planted.seed", 1, "the seed with which Explore looks for the planted faults")

// A plantedFault is code that goes after a line of an example. Explore must then say what is wanted.
type plantedFault struct{ name, file, after, code, want string }

func TestExtended_ExploreFindsFaultsInCavern(t *testing.T) {
	findPlanted(t, "cavern", 5_000_000, []plantedFault{
		{
			"mute on the lone plank", "game.go", "want, tapped := readIntent(in, v), in.Pressed(frameloop.PointerPrimary)",
			`if h := &g.world.hero; cellAt(h.x.Value(), h.y.Value()) == (cell{45, 22}) && h.grounded && in.Pressed(frameloop.KeyM) { panic("planted") }`,
			"panicked in Update: planted",
		},
		{
			"full screen while paused and hurt", "game.go", "func (g *game) UpdatePaused(in frameloop.Input) {",
			`if g.world.hero.safeSeconds > 0 && g.world.hearts == 1 && in.Pressed(frameloop.KeyF) { panic("planted") }`,
			"panicked in UpdatePaused: planted",
		},
		{
			"NaN at the second torch", "world.go", "w.checkpoint, w.hearts = it.at(), fullHearts",
			`if it.at().x > 900 { w.camera.x.Jump(math.Sqrt(900 - it.at().x)) }`,
			`world.camera.x.value became NaN`,
		},
		{
			"Draw after eight gems", "draw.go", "w, a := g.world, &g.art",
			`if w.gems >= 8 { w.hero.safeSeconds += 0.01 }`,
			`Draw changed world.hero.safeSeconds`,
		},
	})
}

func TestExtended_ExploreFindsFaultsInLantern(t *testing.T) {
	findPlanted(t, "lantern", 5_000_000, []plantedFault{
		{
			"mute in the rules of the pause menu", "game.go", "func (g *game) toggleSound() {",
			`if g.menu.showRules { panic("planted") }`,
			"panicked in UpdatePaused: planted",
		},
		{
			"start again with a long tail", "game.go", "func (g *game) begin() {",
			`if g.phase == playing && len(g.world.tail) >= 4 { g.world.tail[len(g.world.tail)].shySeconds = 0 }`,
			"index out of range",
		},
		{
			"a map's order in a large delivery", "world.go", "w.score += n * n",
			`if n >= 5 { for x := range map[float64]bool{1: true, 2: true, 3: true, 4: true} { w.lantern.velocity.x = x } }`,
			`world.lantern.velocity.x was \d in one play`,
		},
	})
}

func TestExtended_ExploreFindsFaultsInSwarm(t *testing.T) {
	findPlanted(t, "swarm", 500_000, []plantedFault{
		{
			"a pulse at the rim", "world.go", "w.recharge = rechargeSeconds",
			`if w.ship.at().length() > 640 { w.ship.x.Add(t, 2*w.ship.x.Value()); w.ship.y.Add(t, 2*w.ship.y.Value()) }`,
			"the check failed: the ship is at",
		},
		{
			"math/rand at the last heart", "world.go", "w.crash(w.ship.at())",
			`if w.hearts == 1 { w.shield += rand.Float64() }`,
			`world.shield was .* in one play`,
		},
		{
			"a pause key on the ending", "game.go", "b, v := &g.board, viewOf(g.env)",
			`if in.Pressed(pauseKeys...) { var none *world; none.score++ }`,
			"nil pointer",
		},
	})
}

// findPlanted builds the test of an example from a copy that has all the faults, and runs it with each in turn.
func findPlanted(t *testing.T, example string, ticks int, faults []plantedFault) {
	source, err := filepath.Abs(filepath.Join("..", "examples", example))
	testmodule.Must(t, err)
	dir := t.TempDir()
	testmodule.Must(t, os.CopyFS(dir, os.DirFS(source)))
	files := testmodule.Read(t, os.DirFS(dir))
	changed := testmodule.Texts{
		"planted.go":      "package main\n\nimport \"os\"\n\nvar planted = os.Getenv(\"PLANTED\")\n",
		"explore_test.go": regexp.MustCompile(`BudgetTicks\(.*?\)`).ReplaceAllString(files["explore_test.go"], fmt.Sprintf("BudgetTicks(%d), frametest.Seed(%d)", ticks, *plantedSeed)),
	}
	for _, f := range faults {
		if strings.Count(files[f.file], f.after) != 1 {
			t.Fatalf("%s must have %q once", f.file, f.after)
		}
		files[f.file] = strings.Replace(files[f.file], f.after, fmt.Sprintf("%s\nif planted == %q { %s }", f.after, f.name, f.code), 1)
		changed[f.file] = files[f.file]
	}
	replace := map[string]string{}
	for name := range changed {
		replace[filepath.Join(source, name)] = filepath.Join(dir, name)
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replace})
	testmodule.Must(t, err)
	changed["overlay.json"] = string(overlay)
	testmodule.Write(t, dir, changed)
	program := filepath.Join(dir, "test.exe")
	if out, err := exec.CommandContext(t.Context(), "go", "test", "-c", "-vet=off", "-overlay", filepath.Join(dir, "overlay.json"), "-o", program, source).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}

	for _, f := range faults {
		t.Run(f.name, func(t *testing.T) {
			test := exec.CommandContext(t.Context(), program, "-test.run", "Exploring", "-test.v")
			test.Dir, test.Env = dir, append(os.Environ(), "PLANTED="+f.name)
			out, _ := test.CombinedOutput() // it fails
			if !regexp.MustCompile(f.want).Match(out) {
				t.Errorf("want %s", f.want)
			}
			t.Logf("in %v of processor time, with shrinking:\n%s", test.ProcessState.UserTime()+test.ProcessState.SystemTime(), out)
		})
	}
}
