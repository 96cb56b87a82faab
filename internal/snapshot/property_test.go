package snapshot_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/frameloop/frameloop/internal/dev/seeded"
	"github.com/frameloop/frameloop/internal/snapshot"
)

// An object has each way in which Go values can refer to each other.
type object struct {
	number   int
	text     string
	next     *object
	friends  []*object
	window   []int // into some object's array
	array    [6]int
	element  *int // likewise
	inner    [2]link
	link     *link // into some object's inner
	byName   map[string]*object
	byObject map[*object]int
	held     any
	random   *rand.Rand
	rows     [][2][2]link
}

type link struct {
	weight float32
	to     *object
}

// A graph is a world whose changes follow from their seeds alone.
type graph struct {
	root  *object
	count int
	pool  sync.Pool
}

// pick returns an object that the root reaches.
func (g *graph) pick(r *rand.Rand) *object {
	o := g.root
	for range r.IntN(6) {
		held, _ := o.held.(*object)
		ways := slices.Concat([]*object{o.next, o.inner[0].to, o.inner[1].to, o.byName["a"], o.byName["b"], held}, o.friends)
		if ways = slices.DeleteFunc(ways, func(o *object) bool { return o == nil }); len(ways) > 0 {
			o = ways[r.IntN(len(ways))]
		}
	}
	return o
}

// make gives each object a number of its own, which tells the keys of a map apart.
func (g *graph) make() *object {
	o, _ := g.pool.Get().(*object)
	if o == nil {
		o = new(object)
	}
	g.count++
	*o = object{number: g.count, text: "object " + strconv.Itoa(g.count), byName: map[string]*object{}, byObject: map[*object]int{}}
	return o
}

func (g *graph) change(seed uint64) {
	r := rand.New(rand.NewPCG(seed, 0))
	o, other, n := g.pick(r), g.pick(r), r.IntN(6)
	if r.IntN(2) == 0 {
		other = g.make()
	}
	name := string(rune('a' + n%3))
	changes := []func(){
		func() { o.text += name },
		func() { o.next = other },
		func() { o.next, o.friends, o.held, o.window, o.element, o.link = nil, nil, nil, nil, nil, nil },
		func() { o.friends = append(o.friends, other) },
		func() { o.friends = other.friends[min(n%2, len(other.friends)):] },
		func() { o.friends = o.friends[:min(n, cap(o.friends))] }, // which may show what was cut off
		func() { o.window = other.array[n/2 : n] },
		func() { o.window = append(o.window, n) },
		func() { o.array[n]++ },
		func() { o.element = &other.array[n] },
		func() { o.inner[n%2] = link{r.Float32(), other} },
		func() { o.link = &other.inner[n%2] },
		func() { o.rows = append(o.rows, [2][2]link{other.inner, {{}, {to: other}}}) },
		func() {
			for i := range o.rows {
				o.rows[i][n%2][i%2].to = other
			}
		},
		func() { o.byName[name] = other },
		func() { delete(o.byName, name) },
		func() { o.byName = other.byName },
		func() { o.byObject[other]++ },
		func() { clear(o.byObject) },
		func() {
			o.held = []any{other, link{1, other}, n, other.byName, other.friends, struct{ *object }{other}}[n]
		},
		func() { o.random = rand.New(rand.NewPCG(seed, 1)) },
		func() { g.pool.Put(&object{text: "stale"}) },
		func() {
			if o.element != nil {
				*o.element += 10
			}
			if o.link != nil {
				o.link.to = other
			}
			if o.random != nil {
				o.array[0] = o.random.IntN(100)
			}
		},
	}
	changes[r.IntN(len(changes))]()
}

func (g *graph) changeAll(seeds []uint64) *graph {
	for _, seed := range seeds {
		g.change(seed)
	}
	return g
}

func newGraph(seeds ...[]uint64) *graph {
	g := new(graph)
	g.root = g.make()
	return g.changeAll(slices.Concat(seeds...))
}

// String describes a graph without the package under test.
func (g *graph) String() string {
	var text strings.Builder
	queue := []*object{g.root}
	name := func(o *object) int {
		if o == nil {
			return 0
		}
		if !slices.Contains(queue, o) {
			queue = append(queue, o)
		}
		return o.number
	}
	names := func(objects []*object) (numbers []int) {
		for _, o := range objects {
			numbers = append(numbers, name(o))
		}
		return numbers
	}
	byName := func(m map[string]*object) []int { return names([]*object{m["a"], m["b"], m["c"]}) }
	for i := 0; i < len(queue); i++ {
		o := queue[i]
		fmt.Fprint(&text, "\n", o.number, o.text, name(o.next), names(o.friends), o.window, o.array, byName(o.byName))
		for _, l := range []*link{&o.inner[0], &o.inner[1], o.link} {
			if l != nil {
				fmt.Fprint(&text, " link ", l.weight, name(l.to))
			}
		}
		for _, row := range o.rows {
			fmt.Fprint(&text, " row ", names([]*object{row[0][0].to, row[0][1].to, row[1][0].to, row[1][1].to}))
		}
		if o.element != nil {
			fmt.Fprint(&text, " element ", *o.element)
		}
		for _, key := range slices.SortedFunc(maps.Keys(o.byObject), func(a, b *object) int { return a.number - b.number }) {
			fmt.Fprint(&text, " key ", name(key), o.byObject[key])
		}
		fmt.Fprintf(&text, " %T ", o.held)
		switch held := o.held.(type) {
		case *object:
			fmt.Fprint(&text, name(held))
		case link:
			fmt.Fprint(&text, name(held.to))
		case struct{ *object }:
			fmt.Fprint(&text, name(held.object))
		case map[string]*object:
			fmt.Fprint(&text, byName(held))
		case []*object:
			fmt.Fprint(&text, names(held))
		default:
			fmt.Fprint(&text, held)
		}
	}
	return text.String()
}

// drawSeeds draws a length apart, as rapid's own slices are mostly short.
func drawSeeds(t *rapid.T, label string) []uint64 {
	r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, label), 0))
	seeds := make([]uint64, 10*rapid.IntRange(0, 20).Draw(t, label+" tens"))
	for i := range seeds {
		seeds[i] = r.Uint64()
	}
	return seeds
}

// Under stress, the collector begins again after very few allocations, so it is at work during most calls. GOGC would slow the compiler too.
func TestMain(m *testing.M) {
	if os.Getenv("SNAPSHOT_STRESS") != "" {
		debug.SetGCPercent(5)
	}
	m.Run()
}

func TestARestoredGraphPlaysOnAsAFreshOneDoes(t *testing.T) {
	var early, late snapshot.Snapshot // each case uses their memory again
	rapid.Check(t, func(t *rapid.T) {
		before, lost, after := drawSeeds(t, "before"), drawSeeds(t, "lost"), drawSeeds(t, "after")
		g := newGraph(before)
		early.Take(g)
		late.Take(g.changeAll(lost))
		g.root = nil
		runtime.GC() // only the snapshots have the objects now

		for _, c := range []struct {
			saved *snapshot.Snapshot
			seeds []uint64
		}{{&early, before}, {&late, slices.Concat(before, lost)}, {&early, before}} {
			c.saved.Restore()
			fresh := newGraph(c.seeds, after)
			if g.changeAll(after); g.String() != fresh.String() {
				t.Fatalf("got %v\nwant %v", g, fresh)
			}
			if snapshot.Checksum(g) != snapshot.Checksum(fresh) {
				t.Fatalf("two checksums of %v", g)
			}
		}
	})
}

func TestChecksumsAndListingsDifferJustWhenGraphsDo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seeds := drawSeeds(t, "seeds")
		a, b := newGraph(seeds), newGraph(seeds)
		b.change(rapid.Uint64().Draw(t, "change"))
		b.count = a.count
		d, differ := snapshot.FirstDifference(snapshot.List(a), snapshot.List(b))
		if sumsDiffer := snapshot.Checksum(a) != snapshot.Checksum(b); sumsDiffer != differ || !differ && a.String() != b.String() {
			t.Fatalf("the checksums differ: %v; the listings: %v, at %+v%v\n%v", sumsDiffer, differ, d, a, b)
		}
		var one, other snapshot.Sampler
		if !slices.Equal(one.Sample(a), other.Sample(newGraph(seeds))) {
			t.Fatalf("two samples of %v", a)
		}
	})
}

// The number is the same natively and in wasm, where TestExtended_InWasm runs this too.
func TestAChecksumIsTheSameOnEveryPlatform(t *testing.T) {
	const want = 0x9e2970ba586bb335
	w := newWorld()
	if got := snapshot.Checksum(w); got != want {
		t.Errorf("got %#x", got)
	}
}
