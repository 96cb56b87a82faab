package mount

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
	"github.com/frameloop/frameloop/internal/service/storage"
)

// saved serves all the program's loops.
var saved = storage.Storage{Disk: localStorage{}}

// Storage implements stage.Devices.
func (*host) Storage() *storage.Storage { return &saved }

type localStorage struct{}

func (l localStorage) Read(name string) (item storage.Item, err error) {
	err = dom.Try(func() {
		if text := l.open().Call("getItem", name); !text.IsNull() {
			item = storage.Item{Text: text.String(), Found: true}
		}
	})
	return item, err
}

func (l localStorage) Write(name string, item storage.Item) error {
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
