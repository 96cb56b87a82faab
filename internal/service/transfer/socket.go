package transfer

// Relays are how a host reaches the relays of online matches.
type Relays interface {
	// Dial opens a WebSocket. Its URL counts from that of the program. The listener is called later, but for a Closed, which may come now.
	Dial(url string, listener SocketListener) Socket
	// SeatToken returns a new secret for a room or, once after a reload, the one that this tab had for it.
	SeatToken(url string) string
	// Program returns a text that differs from one build to the next.
	Program() string
}

// A SocketListener hears what becomes of a Socket.
type SocketListener interface {
	Opened()
	Received(message []byte)
	// Closed is the last call.
	Closed(Fault)
}

// A Socket carries binary messages, in order.
type Socket interface {
	// Send may be called only between Opened and Closed.
	Send(message []byte)
	// Close closes it after what has been sent. The listener hears no more.
	Close()
}

// Program is in each program that can play online. "frameloop build" puts a sum of the program in place of the dashes.
var Program = "frameloop program ----------------"
