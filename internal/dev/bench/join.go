package bench

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/netplay/plain"
	"github.com/frameloop/frameloop/internal/netplay/rooms"
	"github.com/frameloop/frameloop/internal/netplay/wire"
	"github.com/frameloop/frameloop/internal/tool/bundle"
	"github.com/frameloop/frameloop/internal/tool/serve"
)

const joinedAfter = 10 * time.Minute

// joinSpeed goes by the wall clock, from the relay's first message until Floe has a world to show.
func joinSpeed(r *Runner) (row, error) {
	files, err := r.tools.Game(r.ctx, bundle.Module+"/examples/floe")
	if err != nil {
		return row{}, err
	}
	server := httptest.NewServer(serve.WithRooms(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		name := serve.NameOf(request)
		http.ServeContent(w, request, name, time.Time{}, bytes.NewReader(files[name]))
	}), http.HandlerFunc(serveOldMatch)))
	defer server.Close()

	var playingMs, joiningMs series
	for range 5 {
		page, err := r.browser.NewPage()
		if err != nil {
			return row{}, err
		}
		var joined struct{ Ms, Tick float64 }
		err = cmp.Or(page.AddScript(`WebSocket = class extends WebSocket {
			constructor(url) { super(url); this.addEventListener("message", () => window.heardAt ??= performance.now()); }
		}`), page.Navigate(server.URL+"/?room=old"), page.Eval(`(async () => {
			const loop = document.querySelector("frame-loop");
			await loop.ready;
			while (!loop.values.tick && performance.now() < 120_000) await new Promise(requestAnimationFrame);
			return { Ms: performance.now() - heardAt, Tick: loop.values.tick };
		})()`, &joined))
		page.Close()
		if err != nil || joined.Tick < 60*joinedAfter.Seconds() {
			return row{}, errors.Join(err, fmt.Errorf("the page got to tick %v", joined.Tick))
		}
		playingMs, joiningMs = append(playingMs, loop.Ms(joinedAfter)), append(joiningMs, joined.Ms)
	}
	return ratioRow("Playing ten minutes of Floe, against joining that match", atLeast(100), playingMs, joiningMs), nil
}

// serveOldMatch is a relay whose clock begins at joinedAfter, with a match that fits the game that connects.
func serveOldMatch(w http.ResponseWriter, request *http.Request) {
	socket, err := websocket.Accept(w, request, nil)
	if err != nil {
		return
	}
	defer func() { _ = socket.CloseNow() }()
	ctx := context.Background() // closing the socket ends each read and write
	_, hello, err := socket.Read(ctx)
	if err != nil {
		return
	}
	record, _ := wire.Parse(hello)
	greeting, _ := wire.ParseGreeting(record.Data)
	hub := oldMatch(greeting)

	var mu sync.Mutex
	began := time.Now().Add(-joinedAfter)
	client := hub.Connect(joinedAfter, "old", "page", func() {})
	client.Receive(joinedAfter, hello)
	go func() {
		for _, message, err := socket.Read(ctx); err == nil; _, message, err = socket.Read(ctx) {
			mu.Lock()
			client.Receive(time.Since(began), message)
			mu.Unlock()
		}
	}()
	for err == nil {
		mu.Lock()
		hub.Advance(time.Since(began))
		message, _ := client.Next(nil)
		mu.Unlock()
		if len(message) == 0 {
			time.Sleep(time.Millisecond)
		} else {
			err = socket.Write(ctx, websocket.MessageBinary, message)
		}
	}
}

// oldMatch has four players change their inputs eight times a second. Then one leaves a seat free.
func oldMatch(greeting wire.Greeting) *rooms.Hub {
	type input struct { // as Floe's
		X, Y int8
		Dash bool
	}
	codec, _ := plain.New[input]()
	random := rand.New(rand.NewPCG(1, 1))
	hub := rooms.New(rooms.Config{}, random.Uint64)
	players := make([]*rooms.Client, greeting.Seats)
	for seat := range players {
		greeting.Token = wire.Token(strconv.Itoa(seat))
		players[seat] = hub.Connect(0, "old", "player", func() {})
		players[seat].Receive(0, greeting.Record().Append(nil))
	}
	for now := time.Duration(0); now < joinedAfter; now += time.Second / 8 {
		for seat, p := range players {
			in := input{int8(random.IntN(9) - 4), int8(random.IntN(9) - 4), random.IntN(12) == 0}
			p.Receive(now, wire.Record{Kind: wire.Input, Seat: seat, Data: codec.Encode(&in)}.Append(nil))
		}
	}
	players[0].Receive(joinedAfter, wire.Record{Kind: wire.Leave}.Append(nil))
	return hub
}
