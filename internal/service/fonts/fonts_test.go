package fonts_test

import (
	"io/fs"
	"maps"
	"slices"
	"testing"

	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/service/fonts"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
	"github.com/frameloop/frameloop/internal/world"
)

// A rig is a stage whose fonts finish loading when a test says so. A font's data is its name.
type rig struct {
	stage.Host
	stage.Devices
	canvas.Renderer
	stage *stage.Stage
	env   stage.Env

	wanted []string // by the next scene's constructor
	held   map[string]string
	done   map[string]func(fault string)
	log    []string
}

func open(wanted ...string) *rig {
	r := &rig{wanted: wanted, held: map[string]string{}, done: map[string]func(string){}}
	var catalog stage.Catalog
	catalog.Add("scene", func(env stage.Env) world.Scene {
		r.env = env
		for _, name := range r.wanted {
			r.load(name)
		}
		return world.Scene{Update: func(loop.Tick) {}, Draw: func(world.Frame) { r.log = append(r.log, "draw") }}
	})
	r.stage = stage.New(&catalog, r, r, r)
	r.stage.Open(nil)
	return r
}

func (r *rig) load(name string) (family string) {
	switch name {
	case "missing":
		return fonts.Load(r.env, fonts.File{Name: name, Err: fs.ErrNotExist})
	case "panic":
		panic("in the constructor")
	}
	return fonts.Load(r.env, fonts.File{Name: name, Data: []byte(name)})
}

// restart builds a fresh scene, which asks for these fonts.
func (r *rig) restart(wanted ...string) {
	r.wanted = wanted
	r.stage.Step()
	r.log = nil
	r.stage.Stop(lifecycle.ByPage)
}

// expect checks what has happened since the last check, and which fonts the set holds.
func (r *rig) expect(t *testing.T, log []string, held ...string) {
	t.Helper()
	if got := slices.Sorted(maps.Values(r.held)); !slices.Equal(r.log, log) || !slices.Equal(got, held) {
		t.Errorf("%q happened and %q are held, want %q and %q", r.log, got, log, held)
	}
	r.log = nil
}

func (r *rig) NewFontSet() stage.FontSet { return r }
func (r *rig) Remove(family string)      { delete(r.held, family) }
func (r *rig) FreshSeed() uint32         { return 0 }
func (r *rig) Sync(stage.Needs)          {}
func (r *rig) Resize(int, int)           {}
func (r *rig) Play([]float64)            {}

func (r *rig) Add(family string, data []byte, done func(string)) {
	r.held[family], r.done[string(data)] = string(data), done
	r.log = append(r.log, "add "+string(data))
}

func (r *rig) Emit(event stage.Event) {
	switch e := event.(type) {
	case stage.Ready:
		r.log = append(r.log, "ready")
	case stage.Error:
		r.log = append(r.log, e.Code)
	}
}

func TestTheFirstPictureWaitsAndALateFontRedraws(t *testing.T) {
	r := open("a", "b", "a")
	r.done["a"]("")
	r.expect(t, []string{"add a", "add b"}, "a", "b")
	r.done["b"]("")
	r.expect(t, []string{"draw", "ready"}, "a", "b")
	r.load("c")
	r.done["c"]("")
	r.expect(t, []string{"add c", "draw"}, "a", "b", "c")
}

func TestAFreshSceneKeepsWhatItAsksForAndWaitsForNothingElse(t *testing.T) {
	r := open("a", "b")
	r.done["a"]("")
	r.done["b"]("")
	r.load("slow")
	old := r.env
	r.restart("a")
	fonts.Load(old, fonts.File{Data: []byte("too late")})
	r.expect(t, []string{"draw"}, "a")
	r.stage.Destroy(func() {})
	r.expect(t, nil)
}

func TestAFailedSceneKeepsNoFont(t *testing.T) {
	open("a", "panic").expect(t, []string{"add a", "panic"})
}

func TestABadFontIsReportedOnceAndHoldsNothingBack(t *testing.T) {
	r := open("bad", "missing")
	r.done["bad"]("no good")
	r.expect(t, []string{"add bad", "bad-font", "bad-font", "draw", "ready"}, "bad")
	r.restart()
	r.restart("bad", "missing")
	r.expect(t, []string{"draw"}, "bad")
}

func TestAFamilyFollowsFromTheContents(t *testing.T) {
	one, other := open(), open()
	if one.load("a") != other.load("a") || one.load("a") == other.load("b") {
		t.Errorf("a is %s and %s, and b is %s", one.load("a"), other.load("a"), other.load("b"))
	}
}
