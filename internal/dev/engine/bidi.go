package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// A bidi is a WebDriver BiDi connection. It is safe for concurrent use.
type bidi struct {
	socket *websocket.Conn
	ended  chan struct{}
	cause  error // why it ended

	mu      sync.Mutex
	lastID  int
	waiting map[int]chan bidiMessage
}

// A bidiMessage is a reply, or else an event.
type bidiMessage struct {
	protocolError
	Type   string
	ID     int
	Result json.RawMessage
	Params json.RawMessage
}

// dialBiDi connects. Each event goes to onEvent, before any reply that came after it is returned.
func dialBiDi(ctx context.Context, url string, onEvent func(params json.RawMessage)) (*bidi, error) {
	socket, _, err := websocket.Dial(ctx, url, nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		return nil, err
	}
	socket.SetReadLimit(-1)
	b := &bidi{socket: socket, ended: make(chan struct{}), waiting: map[int]chan bidiMessage{}}
	go b.read(onEvent)
	return b, nil
}

func (b *bidi) read(onEvent func(json.RawMessage)) {
	defer close(b.ended)
	defer b.socket.CloseNow() //nolint:errcheck // it has failed already
	for {
		var message bidiMessage
		b.cause = wsjson.Read(context.Background(), b.socket, &message)
		if b.cause != nil {
			return
		}
		if message.Type == "event" {
			onEvent(message.Params)
			continue
		}
		b.mu.Lock()
		if reply, ok := b.waiting[message.ID]; ok {
			reply <- message
			delete(b.waiting, message.ID)
		}
		b.mu.Unlock()
	}
}

func (b *bidi) call(ctx context.Context, method string, params object, result any) error {
	reply := make(chan bidiMessage, 1)
	b.mu.Lock()
	b.lastID++
	id := b.lastID
	b.waiting[id] = reply
	b.mu.Unlock()

	// A write that is cancelled closes the socket, which other pages share.
	if err := wsjson.Write(context.WithoutCancel(ctx), b.socket, object{"id": id, "method": method, "params": params}); err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	select {
	case <-ctx.Done():
		return fmt.Errorf("%s: %w", method, ctx.Err())
	case <-b.ended:
		return fmt.Errorf("%s: the browser has gone: %w", method, b.cause)
	case message := <-reply:
		if message.Type == "error" {
			return fmt.Errorf("%s: %w", method, message.protocolError)
		}
		return decode(message.Result, result)
	}
}
