package dom

import (
	"slices"
	"syscall/js"
)

// Window and Document are the page's own. Under the loader, js.Global() is a stand-in.
var (
	Window   = js.Global().Get("window")
	Document = js.Global().Get("document")
)

// A Scope remembers how to undo what was set up in it.
type Scope struct {
	undo []func()
}

// Defer adds a step to Close.
func (s *Scope) Defer(undo func()) { s.undo = append(s.undo, undo) }

// Close undoes everything, last first. The scope can then be used again.
func (s *Scope) Close() {
	undo := s.undo
	s.undo = nil
	for _, step := range slices.Backward(undo) {
		step()
	}
}

// Func returns a JavaScript function that calls f until the scope closes.
func (s *Scope) Func(f func(args []js.Value) any) js.Value {
	fn := js.FuncOf(func(_ js.Value, args []js.Value) any { return f(args) })
	s.Defer(fn.Release)
	return fn.Value
}

// Listen adds an event listener.
func (s *Scope) Listen(target js.Value, event string, handle func(event js.Value)) {
	listener := s.callback(handle)
	target.Call("addEventListener", event, listener)
	s.Defer(func() { target.Call("removeEventListener", event, listener) })
}

// Observe watches an element with a kind of observer, such as "ResizeObserver",
// and hands over the latest entry of each batch.
func (s *Scope) Observe(kind string, element js.Value, handle func(entry js.Value)) {
	observer := Window.Get(kind).New(s.callback(func(entries js.Value) {
		handle(entries.Index(entries.Length() - 1))
	}))
	observer.Call("observe", element)
	s.Defer(func() { observer.Call("disconnect") })
}

// KeepAttribute makes Close put an attribute back as it is now.
func (s *Scope) KeepAttribute(element js.Value, name string) {
	value := element.Call("getAttribute", name)
	s.Defer(func() {
		if value.IsNull() {
			element.Call("removeAttribute", name)
		} else {
			element.Call("setAttribute", name, value)
		}
	})
}

// KeepStyle makes Close put an inline style property back as it is now.
func (s *Scope) KeepStyle(element js.Value, property string) {
	style := element.Get("style")
	value := style.Get(property)
	s.Defer(func() { style.Set(property, value) })
}

func (s *Scope) callback(handle func(js.Value)) js.Value {
	return s.Func(func(args []js.Value) any {
		handle(args[0])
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
