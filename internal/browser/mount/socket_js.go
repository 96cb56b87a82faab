package mount

import (
	"strings"
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
	"github.com/frameloop/frameloop/internal/service/transfer"
)

type socket struct {
	value js.Value
	scope dom.Scope
}

// Dial implements transfer.Relays.
func (*host) Dial(address string, listener transfer.SocketListener) transfer.Socket {
	s := new(socket)
	fault := transfer.Invalid
	err := dom.Try(func() {
		url := dom.Window.Get("URL").New(address, programURL)
		if url.Get("protocol").String() == "file:" {
			fault = transfer.FromDisk
		}
		// Older browsers take only the schemes ws and wss.
		url.Set("protocol", strings.Replace(url.Get("protocol").String(), "http", "ws", 1))
		s.value = dom.Window.Get("WebSocket").New(url)
		s.value.Set("binaryType", "arraybuffer")
		s.scope.DeferCall(s.value, "close")
		s.scope.Listen(s.value, "open", func(js.Value) { listener.Opened() })
		s.scope.Listen(s.value, "message", func(e js.Value) {
			if data := e.Get("data"); data.Type() == js.TypeObject {
				listener.Received(transfer.Bytes(dom.Bytes{Array: dom.Window.Get("Uint8Array").New(data)}))
			}
		})
		s.scope.Listen(s.value, "close", func(js.Value) {
			s.Close()
			listener.Closed(transfer.Unreachable)
		})
	})
	if err != nil {
		listener.Closed(fault)
	}
	return s
}

// Send skips a socket that is closing, for which a browser would log an error.
func (s *socket) Send(message []byte) {
	const open = 1
	dom.Guard(func() {
		if s.value.Get("readyState").Int() == open {
			s.value.Call("send", dom.NewBytes(message).Array)
		}
	})
}

func (s *socket) Close() { s.scope.Close() }

// SeatToken implements transfer.Relays. The token is in the tab's storage only from one page to the next,
// because a tab that is duplicated gets a copy of that storage, and must be another player.
func (h *host) SeatToken(url string) string {
	name := "frameloop seat " + url
	kept := callTabStorage("getItem", name)
	text := kept.String()
	if kept.Type() != js.TypeString {
		text = dom.Window.Get("crypto").Call("getRandomValues", dom.Window.Get("Uint32Array").New(4)).Call("join").String()
	}
	callTabStorage("removeItem", name)
	h.scope.Listen(dom.Window, "pagehide", func(js.Value) { callTabStorage("setItem", name, text) })
	h.scope.Listen(dom.Window, "pageshow", func(js.Value) { callTabStorage("removeItem", name) })
	return text
}

// callTabStorage gives undefined in a page that may not use storage. That keeps its seat through a cut, but not through a reload.
func callTabStorage(method string, args ...any) (result js.Value) {
	_ = dom.Try(func() {
		result = dom.Window.Get("Reflect").Call("get", dom.Window, "sessionStorage").Call(method, args...)
	})
	return result
}

// Program implements transfer.Relays.
func (*host) Program() string { return transfer.Program }
