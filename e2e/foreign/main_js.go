// Command foreign is a Go program that the loader must refuse, in the way that the page's window.pretend says.
package main

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/mount"
)

func main() {
	switch js.Global().Get("pretend").String() {
	case "return":
		return
	case "panic":
		panic("before Run")
	case "newer":
		js.Global().Get(mount.LoaderKey).Call("connect", mount.Protocol+1, nil)
	case "older":
		js.Global().Get(mount.LoaderKey).Call("connect", mount.Protocol-1, nil)
	}
	js.FuncOf(func(js.Value, []js.Value) any { return nil })
	select {}
}
