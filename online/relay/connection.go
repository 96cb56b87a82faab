package relay

import (
	"context"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/frameloop/frameloop/internal/netplay/rooms"
	"github.com/frameloop/frameloop/internal/netplay/wire"
)

const (
	// A browser answers a ping by itself, even in a hidden tab. A connection whose ping has no answer in time is dead,
	// or reads too slowly to play.
	pingEvery = 5 * time.Second
	pingTime  = 15 * time.Second
	// writeTime is how long a client has to take its last message and to close.
	writeTime = 3 * time.Second
)

// A connection carries messages between one socket and its client in the hub.
type connection struct {
	relay  *Relay
	socket *websocket.Conn
	client *rooms.Client
	woken  chan struct{}
}

func (r *Relay) serve(socket *websocket.Conn, room, address string) {
	socket.SetReadLimit(wire.MaxMessageBytes)
	c := &connection{relay: r, socket: socket, woken: make(chan struct{}, 1)}
	r.locked(func(now time.Duration) {
		c.client = r.hub.Connect(now, room, address, c.wake)
		if !r.beating {
			r.beating = true
			go r.beat()
		}
	})

	ctx, cancel := context.WithCancel(context.Background())
	var others sync.WaitGroup
	others.Go(func() { c.write(ctx) })
	others.Go(func() { c.ping(ctx) })
	c.read()
	cancel()
	_ = socket.CloseNow()
	r.locked(c.client.Disconnect)
	others.Wait()
}

func (c *connection) wake() {
	select {
	case c.woken <- struct{}{}:
	default:
	}
}

// read returns when the socket has closed. It takes no context, as closing the socket ends it at less cost.
func (c *connection) read() {
	receive, flush := delayed(c.relay.config.Lag/2, func(message []byte) {
		c.relay.locked(func(now time.Duration) { c.client.Receive(now, message) })
	})
	defer flush()
	for {
		_, message, err := c.socket.Read(context.Background())
		if err != nil {
			return
		}
		receive(message)
	}
}

func (c *connection) write(ctx context.Context) {
	send, flush := delayed(c.relay.config.Lag/2, func(message []byte) {
		if c.socket.Write(context.Background(), websocket.MessageBinary, message) != nil {
			_ = c.socket.CloseNow()
		}
	})
	for last := false; !last; {
		select {
		case <-c.woken:
		case <-ctx.Done():
			flush()
			return
		}
		var message []byte
		c.relay.locked(func(time.Duration) { message, last = c.client.Next(nil) })
		if last {
			defer time.AfterFunc(c.relay.config.Lag+writeTime, func() { _ = c.socket.CloseNow() }).Stop()
		}
		if len(message) > 0 {
			send(message)
		}
	}
	flush()
	c.socket.Close(websocket.StatusNormalClosure, "")
}

func (c *connection) ping(ctx context.Context) {
	ticker := time.NewTicker(pingEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
		inTime, cancel := context.WithTimeout(ctx, pingTime)
		err := c.socket.Ping(inTime)
		cancel()
		if err != nil {
			_ = c.socket.CloseNow()
			return
		}
	}
}

// delayed returns a function that has deliver called after a delay, in order, and one that waits for the last of those calls.
func delayed(delay time.Duration, deliver func([]byte)) (send func([]byte), flush func()) {
	if delay <= 0 {
		return deliver, func() {}
	}
	type parcel struct {
		due     time.Time
		message []byte
	}
	const mostOnTheWay = 256
	parcels := make(chan parcel, mostOnTheWay)
	var carrier sync.WaitGroup
	carrier.Go(func() {
		for p := range parcels {
			time.Sleep(time.Until(p.due))
			deliver(p.message)
		}
	})
	return func(message []byte) { parcels <- parcel{time.Now().Add(delay), message} }, func() {
		close(parcels)
		carrier.Wait()
	}
}
