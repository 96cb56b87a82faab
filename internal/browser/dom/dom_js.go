package dom

import (
	"slices"
	"syscall/js"
	"time"
)

// Window and Document are the page's own. Under the loader, js.Global() is a stand-in.
// Under go test they are undefined, so nothing may use them as a package is initialised.
var (
	Window   = js.Global().Get("window")
	Document = js.Global().Get("document")
)

// pageUndo is a JavaScript Set of the steps that [Scope.DeferCall] has yet to run.
var pageUndo = js.Global().Get("Set").New()

// ShareUndo has scopes keep their calls in the given Set, so that
// JavaScript can make them if the program ends. Call it before any scope is used.
func ShareUndo(set js.Value) { pageUndo = set }

// A Scope remembers how to undo what was set up in it.
type Scope struct {
	undo []func()
}

// Defer adds a step to Close. It is lost if the program ends, so undo changes to the page with [Scope.DeferCall].
func (s *Scope) Defer(undo func()) { s.undo = append(s.undo, undo) }

// DeferCall adds a call of a JavaScript method to Close. It needs no Go, so it is also made if the program ends first.
func (s *Scope) DeferCall(target js.Value, method string, args ...any) {
	step := target.Get(method).Call("bind", append([]any{target}, args...)...)
	pageUndo.Call("add", step)
	s.Defer(func() {
		pageUndo.Call("delete", step)
		step.Invoke()
	})
}

// Close undoes everything, last first. The scope can then be used again.
func (s *Scope) Close() {
	undo := s.undo
	s.undo = nil
	for _, step := range slices.Backward(undo) {
		_ = Try(step) // what it would undo may have gone with its document
	}
}

// Func returns a JavaScript function that calls f until the scope closes.
func (s *Scope) Func(f func(args []js.Value) any) js.Value {
	fn := js.FuncOf(func(_ js.Value, args []js.Value) any { return f(args) })
	s.Defer(fn.Release)
	return fn.Value
}

// Listen adds an event listener, which runs under [Guard].
func (s *Scope) Listen(target js.Value, event string, handle func(event js.Value)) {
	listener := s.callback(handle)
	Guard(func() {
		target.Call("addEventListener", event, listener)
		s.DeferCall(target, "removeEventListener", event, listener)
	})
}

// After calls f once some time has passed, unless the scope closes first.
func (s *Scope) After(d time.Duration, f func()) {
	timer := Window.Call("setTimeout", s.Func(func([]js.Value) any {
		Guard(f)
		return nil
	}), d.Milliseconds())
	s.DeferCall(Window, "clearTimeout", timer)
}

// Observe makes an observer of a class such as ResizeObserver, and passes args to its observe method.
// It hands over the latest entry of each batch.
func (s *Scope) Observe(class js.Value, handle func(entry js.Value), args ...any) {
	observer := class.New(s.callback(func(entries js.Value) {
		handle(entries.Index(entries.Length() - 1))
	}))
	observer.Call("observe", args...)
	s.DeferCall(observer, "disconnect")
}

// KeepAttribute makes Close put an attribute back as it is now.
func (s *Scope) KeepAttribute(element js.Value, name string) {
	value := element.Call("getAttribute", name)
	if value.IsNull() {
		s.DeferCall(element, "removeAttribute", name)
	} else {
		s.DeferCall(element, "setAttribute", name, value)
	}
}

// SetStyle sets an inline style property, by its name in CSS, until the scope closes.
func (s *Scope) SetStyle(element js.Value, property, value string) {
	style := element.Get("style")
	s.DeferCall(style, "setProperty", property, style.Call("getPropertyValue", property), style.Call("getPropertyPriority", property))
	style.Call("setProperty", property, value)
}

func (s *Scope) callback(handle func(js.Value)) js.Value {
	return s.Func(func(args []js.Value) any {
		Guard(func() { handle(args[0]) })
		return nil
	})
}

// Then calls one of two functions when a promise settles.
func Then(promise js.Value, resolved, rejected func(js.Value)) {
	var s Scope
	once := func(handle func(js.Value)) js.Value {
		return s.callback(func(v js.Value) {
			s.Close()
			handle(v)
		})
	}
	promise.Call("then", once(resolved), once(rejected))
}
