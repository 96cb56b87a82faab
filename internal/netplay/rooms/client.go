package rooms

import (
	"time"

	"github.com/frameloop/frameloop/internal/netplay/wire"
)

// chunkBytes is about the most of a log that one message has.
const chunkBytes = 16 << 10

// A Client is one connection to a Hub.
type Client struct {
	hub           *Hub
	name, address string
	wake          func()

	room  *room // nil before its Hello, and once it has ended
	seat  int
	build uint64

	heardAt   time.Duration
	allowance float64 // of messages

	// What it has been sent, and what it has yet to be.
	welcome    *wire.Place
	sentBytes  int // of the log
	sentClosed int
	current    bool
	pong       wire.Record
	last       []byte // once it has ended

	ended, disconnected bool
}

// Receive takes a message from the client.
func (c *Client) Receive(now time.Duration, message []byte) {
	if c.ended {
		return
	}
	earned := (now - c.heardAt).Seconds() * float64(c.hub.config.MessagesPerSecond)
	c.allowance, c.heardAt = min(c.allowance+earned, c.hub.burst())-1, now

	var fault wire.Reason
	switch record, size := wire.Parse(message); {
	case c.allowance < 0:
		fault = wire.TooFast
	case size == 0 || size != len(message):
		fault = wire.Broken
	case c.room == nil:
		fault = c.greet(now, record)
	default:
		fault = c.play(now, record)
	}
	if fault != 0 {
		c.end(now, fault, 0)
	}
}

func (c *Client) greet(now time.Duration, record wire.Record) (fault wire.Reason) {
	g, ok := wire.ParseGreeting(record.Data)
	switch {
	case record.Kind == wire.Hello && record.Number != wire.Version:
		return wire.OtherBuild
	case record.Kind != wire.Hello || !ok:
		return wire.Broken
	}
	delete(c.hub.greeting, c)
	return c.hub.admit(now, c, g)
}

func (c *Client) play(now time.Duration, record wire.Record) (fault wire.Reason) {
	r, seated := c.room, c.seat != wire.NoSeat
	switch record.Kind {
	case wire.Input:
		if !seated || record.Seat != c.seat {
			return wire.Broken
		}
		if r.backedUp(now, c.seat) {
			return wire.TooFast
		}
		r.add(now, record)
	case wire.Ping:
		c.pong = wire.Record{Kind: wire.Pong, Number: int((now - r.began).Milliseconds()), Data: wire.Pack(uint64(record.Number))}
		c.wake()
	case wire.Sum:
		var sum uint64
		if !wire.Unpack(record.Data, &sum) || record.Number > r.closed || record.Number%wire.CheckTicks != 0 {
			return wire.Broken
		}
		r.compare(now, c, record.Number, sum)
	case wire.Away:
		if seated {
			r.release(now, c.seat)
		}
	case wire.Leave:
		if seated {
			r.giveUp(now, r.seats[c.seat].token)
		}
		return wire.Gone
	default:
		return wire.Broken
	}
	return 0
}

// Next appends the next message for the client, which may be empty. Close the connection after the last.
func (c *Client) Next(message []byte) (_ []byte, last bool) {
	if c.ended {
		message, c.last = append(message, c.last...), nil
		return message, true
	}
	if c.room == nil {
		return message, false
	}
	return c.appendNews(message), false
}

func (c *Client) appendNews(message []byte) []byte {
	if c.welcome != nil {
		message, c.welcome = c.welcome.Record().Append(message), nil
	}
	if c.pong.Kind == wire.Pong {
		message, c.pong = c.pong.Append(message), wire.Record{}
	}
	unsent := c.room.log[c.sentBytes:]
	chunk := firstChunk(unsent)
	message = append(message, chunk...)
	c.sentBytes += len(chunk)
	if len(chunk) < len(unsent) {
		c.wake()
		return message
	}
	if c.sentClosed < c.room.closed {
		c.sentClosed = c.room.closed
		message = wire.Record{Kind: wire.Closed, Number: c.sentClosed}.Append(message)
	}
	if !c.current {
		c.current = true
		message = wire.Record{Kind: wire.Current}.Append(message)
	}
	return message
}

// firstChunk returns whole records. A client that has given a false position in the log gets the nonsense that lies there.
func firstChunk(log []byte) []byte {
	if len(log) <= chunkBytes {
		return log
	}
	end := 0
	for end < chunkBytes {
		_, size := wire.Parse(log[end:])
		end += max(size, 1)
	}
	return log[:end]
}

// end takes the client out of its room, and leaves it one last message. It does nothing the second time.
func (c *Client) end(now time.Duration, why wire.Reason, tick int) {
	if c.ended {
		return
	}
	c.ended = true
	delete(c.hub.greeting, c)
	if r := c.room; r != nil {
		c.last = c.appendNews(nil) // so that all end on the same tick
		c.room = nil
		r.remove(now, c)
	}
	c.last = why.Record(tick).Append(c.last)
	c.wake()
}

// Disconnect is for when the connection has closed, for any reason. It does nothing the second time.
func (c *Client) Disconnect(now time.Duration) {
	if c.disconnected {
		return
	}
	c.disconnected = true
	c.end(now, wire.Gone, 0)
	c.hub.clients--
	c.hub.count(c.address, use{clients: -1})
}
