package snapshot_test

import (
	"container/list"
	"embed"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/canvas/images"
	"github.com/frameloop/frameloop/internal/snapshot"
)

type point struct{ x, y float64 }

type bug struct {
	at   point
	name string
	next *bug
}

type world struct {
	bugs   []bug
	target *bug
	scores map[string]int
	cells  map[point]bool
	alive  map[*bug]int
	shape  any
	err    error
	grid   [2][2]uint8
	onHit  func()
	cache  []int `frameloop:"-"`
	sprite canvas.Sprite
}

func newWorld() *world {
	w := &world{
		bugs:   []bug{{name: "a"}, {name: "b\n", at: point{1, 2.5}}},
		scores: map[string]int{"ann": 1, "bo": 2}, cells: map[point]bool{{1, 2}: true},
		alive: map[*bug]int{{name: "c"}: 1, {name: "d"}: 2, {name: "d"}: 2},
		shape: point{3, 4}, err: errors.New("no"), sprite: canvas.Sprite{Image: new(images.Image)},
	}
	w.target = &bug{name: "target"}
	w.target.next = w.target
	return w
}

func take(root any) *snapshot.Snapshot {
	s := new(snapshot.Snapshot)
	s.Take(root)
	return s
}

func TestEachChangeIsNamedAndUndone(t *testing.T) {
	for want, change := range map[string]func(*world){
		"bugs[1].at.y: 2.5, NaN":                    func(w *world) { w.bugs[1].at.y = math.NaN() },
		"bugs[0].at.x: 0, -0":                       func(w *world) { w.bugs[0].at.x = math.Copysign(0, -1) },
		`bugs[1].name: "b\n", "c"`:                  func(w *world) { w.bugs[1].name = "c" },
		"bugs: 2 items, 1 item":                     func(w *world) { w.bugs = slices.Delete(w.bugs, 0, 1) },
		"target.next: same as target, nil":          func(w *world) { w.target.next = nil },
		`scores["bo"]: 2, 3`:                        func(w *world) { w.scores["bo"]++ },
		`scores["al"]: absent, 1`:                   func(w *world) { delete(w.scores, "ann"); w.scores["al"] = 1 },
		"cells[{1 2}]: true, false":                 func(w *world) { w.cells[point{1, 2}] = false },
		"alive: 3 items, 0 items":                   func(w *world) { clear(w.alive) },
		"shape.x: 3, 5":                             func(w *world) { w.shape = point{5, 4} },
		"shape: snapshot_test.point, int(3)":        func(w *world) { w.shape = 3 },
		`err.s: "no", "yes"`:                        func(w *world) { w.err = errors.New("yes") },
		"grid[1][0]: 0, 7":                          func(w *world) { w.grid[1][0] = 7 },
		"onHit: nil, func":                          func(w *world) { w.onHit = func() {} },
		"target: *snapshot_test.bug, nil":           func(w *world) { w.target = nil },
		"bugs[0].next: nil, same as target":         func(w *world) { w.bugs[0].next = w.target },
		"err: *errors.errorString, nil":             func(w *world) { w.err = nil },
		`target.name: "target", "something longer"`: func(w *world) { w.target.name = "something longer" },
	} {
		w := newWorld()
		saved, sum, before := take(w), snapshot.Checksum(w), snapshot.List(w)
		change(w)
		d, found := snapshot.FirstDifference(before, snapshot.List(w))
		if !found || snapshot.Checksum(w) == sum {
			t.Errorf("missed %s", want)
			continue
		}
		if a, b := d.Values(); d.Path()+": "+a+", "+b != want {
			t.Errorf("got %s: %s, %s; want %s", d.Path(), a, b, want)
		}
		saved.Restore()
		if d, found := snapshot.FirstDifference(snapshot.List(newWorld()), snapshot.List(w)); found || snapshot.Checksum(w) != sum {
			t.Errorf("after undoing %s, it differs at %+v", want, d)
		}
	}
}

func TestFindFollowsPathsAndExplainsBadOnes(t *testing.T) {
	root := snapshot.List(newWorld())
	for path, want := range map[string]string{
		".":                     "*snapshot_test.world",
		"bugs[1].at.y":          "2.5",
		"target.next.next.name": `"target"`,
		`scores["bo"]`:          "2",
		"bugs[2]":               "there is no bugs[2]: bugs has 2 items",
		"target.nam":            "there is no target.nam: target has at, name, next",
		"onHit.x":               "there is no onHit.x: onHit is nil",
	} {
		n, err := root.Find(path)
		if err != nil && err.Error() != want || err == nil && n.Value() != want {
			t.Errorf("%s gave %+v, %v; want %s", path, n, err, want)
		}
	}
}

func TestTaggedFieldsAndHandlesAreLeftAlone(t *testing.T) {
	w := newWorld()
	saved, sum, image := take(w), snapshot.Checksum(w), w.sprite.Image
	w.cache, image.Width, w.sprite.Image = []int{1}, 5, nil
	if snapshot.Checksum(w) != sum {
		t.Error("they changed the checksum")
	}
	saved.Restore()
	if len(w.cache) != 1 || w.sprite.Image != image || image.Width != 5 {
		t.Errorf("restored cache %v and image %+v", w.cache, w.sprite.Image)
	}
}

func TestAChannelIsNoticedUnlessItIsTaggedOrAHandlesOwn(t *testing.T) {
	type script struct{ steps [2]chan int }
	if !take(&map[int]*script{1: {steps: [2]chan int{make(chan int)}}}).HasChannel() {
		t.Error("it missed one")
	}
	if take(&struct {
		script `frameloop:"-"`
		timer  time.Timer
	}{}).HasChannel() {
		t.Error("it found one")
	}
}

func TestPathsAndPixelsAreSavedButNotCompared(t *testing.T) {
	w := &struct {
		path    canvas.Path
		picture *image.NRGBA
	}{picture: image.NewNRGBA(image.Rect(0, 0, 1, 1))}
	var want canvas.Path
	want.Add(canvas.OpLineTo, 1, 1)
	w.path.Add(canvas.OpLineTo, 1, 1)
	saved, sum := take(w), snapshot.Checksum(w)
	w.path.Reset()
	w.path.Add(canvas.OpLineTo, 2, 2)
	w.picture.Pix[0] = 2
	changed := snapshot.Checksum(w) != sum
	if saved.Restore(); changed || !reflect.DeepEqual(w.path, want) || w.picture.Pix[0] != 0 {
		t.Errorf("checksum changed: %v; restored %v", changed, w.path)
	}
}

func TestSlicesOfOneArrayAreSavedOnceAndToTheirCapacity(t *testing.T) {
	array := make([]int64, 10_000)
	w := new([][]int64)
	for i := range 1000 {
		*w = append(*w, array[999-i:1000-i])
	}
	saved := take(w)
	array[9999] = 1
	if saved.Restore(); array[9999] != 0 || saved.Bytes() > 300_000 {
		t.Errorf("the last element is %d, and the snapshot has %d bytes", array[9999], saved.Bytes())
	}
}

//go:embed snapshot.go
var files embed.FS

func TestTheStandardLibraryInAWorld(t *testing.T) {
	w := &struct {
		random  *rand.Rand
		pool    sync.Pool
		text    strings.Builder
		list    list.List
		pointer atomic.Pointer[point]
		files   embed.FS
		typ     reflect.Type
		began   time.Time
	}{random: rand.New(rand.NewPCG(1, 2)), files: files, typ: reflect.TypeFor[int](), began: time.Unix(1, 0)}
	w.pool.New = func() any { return new(point) }
	w.text.Grow(10)
	w.text.WriteString("a")
	w.list.PushBack(1)
	w.pointer.Store(&point{x: 1})
	saved, sum := take(w), snapshot.Checksum(w)

	next := w.random.Uint64()
	w.pool.Put(w.pointer.Load())
	w.text.WriteString("b")
	later := w.text.String()
	w.list.PushFront(2)
	w.pointer.Load().x = 2
	saved.Restore()

	if snapshot.Checksum(w) != sum || w.random.Uint64() != next || w.list.Len() != 1 || w.pointer.Load().x != 1 {
		t.Error("it was not restored")
	}
	if w.pool.Get() == w.pointer.Load() {
		t.Error("the pool gave out an object that is in use")
	}
	if w.text.WriteString("c"); later != "ab" || w.text.String() != "ac" {
		t.Errorf("the strings are %q and %q", later, w.text.String())
	}
}

func TestASteadyWorldAllocatesNothing(t *testing.T) {
	w := newWorld()
	w.scores, w.cells, w.alive = nil, nil, nil
	saved := take(w)
	if n := testing.AllocsPerRun(10, func() { saved.Take(w); w.bugs[0].at.x++; saved.Restore() }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestALongListNeedsNoDeepStack(t *testing.T) {
	var head *bug
	for range 50_000 {
		head = &bug{next: head}
	}
	if _, found := snapshot.FirstDifference(snapshot.List(head), snapshot.List(head)); found {
		t.Error("it differs from itself")
	}
}

func TestAPathMayLeaveOutEmbeddedFields(t *testing.T) {
	type swarm struct{ bugs []int }
	type arena struct{ *swarm }
	root := snapshot.List(&struct{ arena }{arena{&swarm{[]int{4, 5}}}})
	if n, err := root.Find("bugs[1]"); err != nil || n.Path() != "arena.swarm.bugs[1]" {
		t.Errorf("it gave %+v, %v", n, err)
	}
	if _, err := snapshot.List(&arena{}).Find("bugs"); err == nil || err.Error() != "there is no bugs: swarm is nil" {
		t.Error(err)
	}
}

func TestAlikeKeysSumTheSameWhenAnotherEntryPointsToOneOfThem(t *testing.T) {
	for i := range 200 { // the order of the entries varies, and so does the place of the hunter's
		hunter, prey := &bug{at: point{x: float64(i % 10)}, name: "hunter"}, new(bug)
		targets := &map[*bug]*bug{hunter: prey, prey: nil, new(bug): nil}
		if first := snapshot.Checksum(targets); snapshot.Checksum(targets) != first {
			t.Fatal("one world has two checksums")
		}
		if d, found := snapshot.FirstDifference(snapshot.List(targets), snapshot.List(targets)); found {
			t.Fatalf("it differs from itself at %s", d.Path())
		}
	}
}
