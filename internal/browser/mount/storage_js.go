package mount

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
	"github.com/frameloop/frameloop/internal/service/store"
)

// storage serves all the program's loops.
var storage = store.Storage{Disk: localStorage{}}

// Storage implements [store.Host].
func (*host) Storage() *store.Storage { return &storage }

type localStorage struct{}

func (l localStorage) Read(name string) (item store.Item, err error) {
	err = dom.Try(func() {
		if text := l.open().Call("getItem", name); !text.IsNull() {
			item = store.Item{Text: text.String(), Found: true}
		}
	})
	return item, err
}

func (l localStorage) Write(name string, item store.Item) error {
	return dom.Try(func() {
		if item.Found {
			l.open().Call("setItem", name, item.Text)
		} else {
			l.open().Call("removeItem", name)
		}
	})
}

// open goes through a call, because the property itself can throw, and Go cannot recover from that in Get.
func (localStorage) open() js.Value {
	return dom.Window.Get("Reflect").Call("get", dom.Window, "localStorage")
}
