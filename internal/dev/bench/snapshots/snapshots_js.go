package snapshots

import (
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"syscall/js"

	"github.com/frameloop/frameloop/internal/snapshot"
)

// A World is something to save, and a way to move it on.
type World struct {
	Root any
	Tick func()
}

// Offer gives the page work("WORLD JOB", times), which returns how many allocations it made. mirror("WORLD") returns
// the same data as JavaScript objects. Offer never returns.
//
// The jobs are "tick", "checksum" and "snapshot". That takes one, and restores a moment eight ticks from it, as a rollback does.
func Offer(worlds map[string]World) {
	const ticksApart = 8
	jobs := map[string]func(){}
	for name, w := range worlds {
		var early, late, spare snapshot.Snapshot
		early.Take(w.Root)
		for range ticksApart {
			w.Tick()
		}
		late.Take(w.Root)
		turn := 0
		jobs[name+" tick"] = func() {
			if turn++; turn%(8*ticksApart) == 0 { // so that the world stays much the same
				early.Restore()
			}
			w.Tick()
		}
		jobs[name+" snapshot"] = func() {
			spare.Take(w.Root)
			if turn++; turn%2 == 0 {
				early.Restore()
			} else {
				late.Restore()
			}
		}
		jobs[name+" checksum"] = func() { snapshot.Checksum(w.Root) }
	}
	js.Global().Set("work", js.FuncOf(func(_ js.Value, args []js.Value) any {
		job, times := jobs[args[0].String()], args[1].Int()
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for range times {
			job()
		}
		runtime.ReadMemStats(&after)
		return after.Mallocs - before.Mallocs
	}))
	js.Global().Set("mirror", js.FuncOf(func(_ js.Value, args []js.Value) any {
		return mirror(snapshot.List(worlds[args[0].String()].Root), map[*snapshot.Node]js.Value{})
	}))
	select {}
}

// mirror returns a listing's data as JavaScript would hold it. An array of int16 is a typed one.
func mirror(n *snapshot.Node, made map[*snapshot.Node]js.Value) any {
	n, _ = n.Find(".") // where its object is listed
	if number, is := n.Number(); is {
		return number
	}
	value, found := made[n]
	if found {
		return value
	}
	switch n.Kind() {
	case reflect.Struct:
		value = js.Global().Get("Object").New()
	case reflect.Array, reflect.Slice:
		if value = js.Global().Get("Array").New(); strings.HasSuffix(n.Type(), "]int16") {
			value = js.Global().Get("Int16Array").New(n.Len())
		}
	default:
		return n.Value()
	}
	made[n] = value
	for _, child := range n.Children() {
		value.Set(strings.Trim(child.Name, "[]"), mirror(child, made))
	}
	return value
}

// Chain returns a world of separate objects, each of which points to two others.
func Chain(count int) World {
	type object struct {
		x, y         float64
		next, friend *object
	}
	objects := make([]*object, count)
	for i := range objects {
		objects[i] = new(object)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i, o := range objects {
		o.next, o.friend = objects[(i+1)%count], objects[random.IntN(count)]
	}
	return World{Root: &objects, Tick: func() {
		for _, o := range objects {
			o.x, o.y = o.x+1, o.friend.x
		}
	}}
}
