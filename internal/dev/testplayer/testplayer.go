// Package testplayer speaks to a relay as a game does, for the tests and benchmarks of servers.
package testplayer

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/coder/websocket"

	"github.com/frameloop/frameloop/internal/netplay/wire"
)

// patience only ends a wait that will never succeed.
const patience = 2 * time.Minute

// A Player has a place in a match of four seats.
type Player struct {
	wire.Place
	socket *websocket.Conn
	unread []byte
	timer  *time.Timer
}

// Join returns once the player has all of the match so far. The client and the header may be nil.
func Join(ctx context.Context, url string, client *http.Client, header http.Header) (*Player, error) {
	socket, _, err := websocket.Dial(ctx, url, &websocket.DialOptions{HTTPClient: client, HTTPHeader: header}) //nolint:bodyclose // Dial closes it
	if err != nil {
		return nil, err
	}
	p := &Player{socket: socket, timer: time.AfterFunc(patience, func() { _ = socket.CloseNow() })}
	_ = p.Send(wire.Greeting{Rules: wire.Rules{Seats: 4, TickRate: 60}, Token: wire.Token(rand.Text())}.Record()) // a refusal may have come first
	welcome, err := p.Await(wire.Welcome)
	if err == nil {
		p.Place, _ = wire.ParsePlace(welcome.Data)
		_, err = p.Await(wire.Current)
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// Send sends one record.
func (p *Player) Send(r wire.Record) error {
	return p.socket.Write(context.Background(), websocket.MessageBinary, r.Append(nil))
}

// Press sends an input, for the first tick that is open.
func (p *Player) Press(data string) error {
	return p.Send(wire.Record{Kind: wire.Input, Seat: p.Seat, Data: data})
}

// Await returns the next record of a kind. If the match ends first, [ReasonOf] the error says why.
func (p *Player) Await(kind wire.Kind) (_ wire.Record, err error) {
	for {
		if len(p.unread) == 0 {
			if _, p.unread, err = p.socket.Read(context.Background()); err != nil {
				return wire.Record{}, err
			}
		}
		r, size := wire.Parse(p.unread)
		switch p.unread = p.unread[size:]; {
		case size == 0:
			return r, ending(wire.Broken)
		case r.Kind == kind:
			return r, nil
		case r.Kind == wire.Ended:
			return r, ending(r.Number)
		}
	}
}

// Leave gives up the seat, and closes the socket once the relay has heard that.
func (p *Player) Leave() {
	if p.Send(wire.Record{Kind: wire.Leave}) == nil {
		_, _ = p.Await(wire.Ended)
	}
	p.Close()
}

// Close cuts the connection.
func (p *Player) Close() {
	p.timer.Stop()
	_ = p.socket.CloseNow()
}

type ending wire.Reason

func (e ending) Error() string {
	return "the relay has ended the match, for reason " + strconv.Itoa(int(e))
}

// ReasonOf returns the reason that a relay gave, or 0 for any other error.
func ReasonOf(err error) wire.Reason {
	reason, _ := errors.AsType[ending](err)
	return wire.Reason(reason)
}
