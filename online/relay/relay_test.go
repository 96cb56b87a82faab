package relay_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/frameloop/frameloop/internal/netplay/wire"
	"github.com/frameloop/frameloop/online/relay"
)

const patience = time.Minute

func start(t *testing.T, c relay.Config) (*relay.Relay, string) {
	r := relay.New(c)
	server := httptest.NewServer(r)
	t.Cleanup(server.Close)
	t.Cleanup(r.Close)
	return r, server.URL
}

// A client speaks the protocol as a game does.
type client struct {
	t      *testing.T
	socket *websocket.Conn
	unread []byte
}

func dial(t *testing.T, url string, header http.Header) (c *client, status int) {
	t.Helper()
	socket, response, err := websocket.Dial(t.Context(), url, &websocket.DialOptions{HTTPHeader: header}) //nolint:bodyclose // Dial closes it
	if response == nil {
		t.Fatal(err)
	}
	if err == nil {
		t.Cleanup(func() { _ = socket.CloseNow() })
	}
	return &client{t: t, socket: socket}, response.StatusCode
}

func greet(t *testing.T, url, token string, header http.Header) *client {
	t.Helper()
	c, _ := dial(t, url, header)
	c.send(wire.Greeting{Rules: wire.Rules{Seats: 2, TickRate: 60}, Token: wire.Token(token)}.Record())
	return c
}

// send ignores a closed socket, which the next read reports.
func (c *client) send(r wire.Record) {
	_ = c.socket.Write(c.t.Context(), websocket.MessageBinary, r.Append(nil))
}

func (c *client) read() (message []byte, err error) {
	ctx, cancel := context.WithTimeout(c.t.Context(), patience)
	defer cancel()
	_, message, err = c.socket.Read(ctx)
	return message, err
}

// await returns the next record of a kind.
func (c *client) await(kind wire.Kind) wire.Record {
	c.t.Helper()
	for {
		if len(c.unread) == 0 {
			var err error
			if c.unread, err = c.read(); err != nil {
				c.t.Fatalf("no record of kind %d came: %v", kind, err)
			}
		}
		r, size := wire.Parse(c.unread)
		if c.unread = c.unread[size:]; r.Kind == kind && size > 0 {
			return r
		}
		if size == 0 || r.Kind == wire.Ended {
			c.t.Fatalf("got %+v in place of kind %d", r, kind)
		}
	}
}

// awaitClose returns the status with which the relay closes the socket.
func (c *client) awaitClose() websocket.StatusCode {
	for {
		if _, err := c.read(); err != nil {
			return websocket.CloseStatus(err)
		}
	}
}

func (c *client) wantEnd(want wire.Reason) {
	c.t.Helper()
	if got := wire.Reason(c.await(wire.Ended).Number); got != want {
		c.t.Errorf("the reason is %d, want %d", got, want)
	}
	c.awaitClose()
}

func TestAnInputIsForwardedToItsOwnRoomAlone(t *testing.T) {
	for _, lag := range []time.Duration{0, 40 * time.Millisecond} {
		_, url := start(t, relay.Config{Lag: lag})
		a := greet(t, url+"/rooms/a", "a", nil)
		a.await(wire.Current)
		b, other := greet(t, url+"/rooms/a", "b", nil), greet(t, url+"/rooms/b", "a", nil)
		b.await(wire.Current)
		other.await(wire.Current)

		sent := time.Now()
		a.send(wire.Record{Kind: wire.Input, Data: "fire"})
		if got := b.await(wire.Input); got.Data != "fire" || got.Seat != 0 || time.Since(sent) < lag {
			t.Errorf("%+v came after %v, with a lag of %v", got, time.Since(sent), lag)
		}
		other.send(wire.Record{Kind: wire.Input, Data: "own"})
		if got := other.await(wire.Input); got.Data != "own" {
			t.Errorf("another room got %+v", got)
		}
		other.await(wire.Closed)
	}
}

func TestOnlyItsOwnOriginAndThoseListedMayConnect(t *testing.T) {
	_, plain := start(t, relay.Config{})
	_, listing := start(t, relay.Config{Origins: []string{"https://Game.example/"}})
	for _, c := range []struct {
		url, origin string
		want        int
	}{
		{plain, plain, http.StatusSwitchingProtocols},
		{plain, "https://game.example", http.StatusForbidden},
		{plain, listing, http.StatusForbidden}, // another port
		{plain, "null", http.StatusForbidden},
		{listing, listing, http.StatusSwitchingProtocols},
		{listing, "https://game.example", http.StatusSwitchingProtocols},
		{listing, "http://game.example", http.StatusForbidden},
		{listing, "https://game.example.other.example", http.StatusForbidden},
	} {
		if _, status := dial(t, c.url+"/rooms/a", http.Header{"Origin": {c.origin}}); status != c.want {
			t.Errorf("%s gets status %d at %s, want %d", c.origin, status, c.url, c.want)
		}
	}
}

func TestAForwardedAddressCountsOnlyBehindAProxy(t *testing.T) {
	from := func(addresses string) http.Header { return http.Header{"X-Forwarded-For": {addresses}} }
	_, direct := start(t, relay.Config{PerAddress: 1})
	greet(t, direct+"/a", "a", from("192.0.2.1")).await(wire.Welcome)
	greet(t, direct+"/a", "b", from("192.0.2.2")).wantEnd(wire.TooManyFromHere)

	_, proxied := start(t, relay.Config{PerAddress: 1, BehindProxy: true})
	greet(t, proxied+"/a", "a", from("192.0.2.1")).await(wire.Welcome)
	greet(t, proxied+"/a", "b", from("192.0.2.2")).await(wire.Welcome)
	greet(t, proxied+"/a", "c", from("192.0.2.3, 192.0.2.1")).wantEnd(wire.TooManyFromHere)
	greet(t, proxied+"/a", "d", from("2001:db8::1")).await(wire.Welcome)
	greet(t, proxied+"/a", "e", from("2001:db8::2")).wantEnd(wire.TooManyFromHere)
}

func TestAMessageThatIsTooLargeClosesItsSocket(t *testing.T) {
	_, url := start(t, relay.Config{})
	c := greet(t, url+"/a", "a", nil)
	c.send(wire.Record{Kind: wire.Input, Data: strings.Repeat("x", wire.MaxMessageBytes)})
	if status := c.awaitClose(); status != websocket.StatusMessageTooBig {
		t.Errorf("the status is %v", status)
	}
}

func TestShutdownOpensNoRoomsAndWaitsForMatches(t *testing.T) {
	r, url := start(t, relay.Config{})
	a := greet(t, url+"/a", "a", nil)
	a.await(wire.Welcome)
	done := make(chan error, 1)
	go func() { done <- r.Shutdown(t.Context()) }()
	for i := 0; ; i++ { // until Shutdown has begun
		c := greet(t, url+"/new"+strconv.Itoa(i), "c", nil)
		c.send(wire.Record{Kind: wire.Leave})
		why := wire.Reason(c.await(wire.Ended).Number)
		if c.awaitClose(); why == wire.Closing {
			break
		}
	}
	b := greet(t, url+"/a", "b", nil)
	b.await(wire.Closed)
	select {
	case err := <-done:
		t.Fatalf("Shutdown returned %v during a match", err)
	default:
	}
	for _, c := range []*client{a, b} {
		c.send(wire.Record{Kind: wire.Leave})
		c.awaitClose()
	}
	if err := <-done; err != nil || r.Stats() != (relay.Stats{}) {
		t.Errorf("Shutdown returned %v, and left %+v", err, r.Stats())
	}
}

func TestShutdownEndsTheMatchesThatOutlastItsContext(t *testing.T) {
	r, url := start(t, relay.Config{})
	a := greet(t, url+"/a", "a", nil)
	a.await(wire.Welcome)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	done := make(chan error, 1)
	go func() { done <- r.Shutdown(ctx) }()
	a.wantEnd(wire.Closing)
	if err := <-done; !errors.Is(err, context.Canceled) {
		t.Errorf("Shutdown returned %v", err)
	}
}

func liveBytes() int {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestWatchersThatNeverReadHoldUpNobodyAndCostNoMemory(t *testing.T) {
	const watchers, rounds, inputs = 16, 8, 400
	_, url := start(t, relay.Config{MessagesPerSecond: 1e6, SeatHold: time.Hour})
	rules := wire.Rules{Seats: wire.MaxSeats, TickRate: 60}
	var clients []*client
	for i := range rounds + watchers {
		c, _ := dial(t, url+"/a", nil)
		c.send(wire.Greeting{Rules: rules, Token: wire.Token(strconv.Itoa(i))}.Record())
		c.await(wire.Welcome)
		clients = append(clients, c)
	}
	before := liveBytes()
	for seat, c := range clients[:rounds] {
		for range inputs {
			c.send(wire.Record{Kind: wire.Input, Seat: seat, Data: strings.Repeat("x", wire.MaxInputBytes)})
		}
		for range inputs * (seat + 1) {
			c.await(wire.Input)
		}
	}
	const logBytes = rounds * inputs * wire.MaxInputBytes
	if grown := liveBytes() - before; grown > 4*logBytes {
		t.Errorf("a log of %d bytes takes %d", logBytes, grown)
	}
	for _, c := range clients {
		_ = c.socket.CloseNow()
	}
}
