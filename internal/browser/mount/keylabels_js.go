package mount

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
)

// WatchLayout implements stage.Devices. Only Chromium has a map of the layout, and it refuses that in some frames. So each press teaches one key too.
func (h *host) WatchLayout(learn func(code, key string)) {
	h.scope.Listen(h.inputArea, "keydown", func(e js.Value) {
		if key := h.keyEvent(e, true); !key.Shortcut() && !e.Get("shiftKey").Truthy() {
			learn(key.Code, keyValue(e))
		}
	})
	_ = dom.Try(func() {
		dom.Then(h.window.Get("navigator").Get("keyboard").Call("getLayoutMap"), func(layout js.Value) {
			entries := dom.Window.Get("Array").Call("from", layout)
			for i := range entries.Length() {
				learn(entries.Index(i).Index(0).String(), entries.Index(i).Index(1).String())
			}
		}, func(js.Value) {})
	})
}
