package snapshot

import (
	"reflect"
	"strings"
	"sync"
	"unsafe"
)

const module = "github.com/frameloop/frameloop/"

// handlePackages, and those under them, declare handles: things that belong to the browser, the process or the test, and not to a world.
var handlePackages = []string{
	module + "frametest", module + "internal/browser", module + "internal/canvas", module + "internal/input",
	module + "internal/service", module + "internal/stage",
	"context", "embed", "internal/abi", "log", "net/http", "os", "reflect", "regexp", "runtime", "syscall", "testing",
}

// isHandle reports whether a type is a handle, or a pointer to one.
func isHandle(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	path := t.PkgPath()
	if path == "time" {
		return t.Name() == "Location" || t.Name() == "Timer" || t.Name() == "Ticker"
	}
	if path == module+"internal/canvas" && t.Name() == "Path" { // it belongs to a world. Its fields are handles, which are saved and not compared
		return false
	}
	for _, p := range handlePackages {
		if path == p || strings.HasPrefix(path, p+"/") {
			return true
		}
	}
	return false
}

// special adjusts the plan of a struct of a library that is more than its fields.
func special(p *plan) {
	switch {
	case p.typ == reflect.TypeFor[sync.Pool]():
		p.skipAll()
		p.repair, p.links = emptyPool, []link{{plan: p}}
	case p.typ.PkgPath() == "sync" && p.typ.Name() == "Map":
		p.skipAll()
	case p.typ.Name() == "B2Profile": // each Box2D world times its own steps here, and a game cannot tag a library's field
		p.skipAll()
	case p.typ == reflect.TypeFor[strings.Builder]():
		p.repair, p.links, p.unfollowed = detachBuilder, []link{{plan: p}}, p.pointers
	case p.typ.PkgPath() == "sync/atomic" && strings.HasPrefix(p.typ.Name(), "Pointer["):
		pointer := lockedPlan(p.typ.Field(0).Type.Elem()) // its first field is a [0]*T, and its only word an unsafe.Pointer
		p.links, p.parts, p.fields = pointer.links, pointer.links, []field{{name: "v", plan: pointer}}
	}
}

// emptyPool forgets what a pool holds, which may be in use again in the restored world. Get would not reach
// what other threads have put there. A Pool's only uintptr fields are the lengths of its two lists.
func emptyPool(pool unsafe.Pointer) {
	for _, offset := range poolLengths() {
		*(*uintptr)(unsafe.Add(pool, offset)) = 0
	}
}

var poolLengths = sync.OnceValue(func() (offsets []uintptr) {
	for f := range reflect.TypeFor[sync.Pool]().Fields() {
		if f.Type.Kind() == reflect.Uintptr {
			offsets = append(offsets, f.Offset)
		}
	}
	return offsets
})

// detachBuilder gives a Builder an array of its own, as strings that it has returned since may share the rest of the old one.
func detachBuilder(builder unsafe.Pointer) {
	b := (*strings.Builder)(builder)
	if text := b.String(); b.Cap() > len(text) {
		b.Reset()
		b.WriteString(text)
	}
}
