package mount

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
)

func pageURL() js.Value { return dom.Window.Get("URL").New(dom.Document.Get("URL")) }

// Query implements stage.Devices.
func (*host) Query(name string) (value string) {
	dom.Guard(func() {
		if found := pageURL().Get("searchParams").Call("get", name); !found.IsNull() {
			value = found.String()
		}
	})
	return value
}

// Link implements stage.Devices.
func (*host) Link(name, value string) (link string) {
	dom.Guard(func() {
		url := pageURL()
		url.Get("searchParams").Call("set", name, value)
		link = url.Get("href").String()
	})
	return link
}

// Copy implements stage.Devices. A page that came by plain HTTP has no navigator.clipboard, and one in
// a frame may be refused it. Both may still use the older command.
func (h *host) Copy(text string, refused func()) {
	byCommand := func(js.Value) {
		var scope dom.Scope
		defer scope.Close()
		scope.Listen(h.document, "copy", func(e js.Value) {
			e.Get("clipboardData").Call("setData", "text/plain", text)
			e.Call("preventDefault")
		})
		if !h.document.Call("execCommand", "copy").Bool() {
			refused()
		}
	}
	dom.Guard(func() {
		if clipboard := h.window.Get("navigator").Get("clipboard"); clipboard.Truthy() {
			dom.Then(clipboard.Call("writeText", text), func(js.Value) {}, byCommand)
		} else {
			byCommand(js.Undefined())
		}
	})
}
