// Package relay is the server for package [github.com/frameloop/frameloop/online].
//
//	http.Handle("/rooms/", relay.New(relay.Config{}))
//	http.Handle("/", http.FileServer(http.Dir("dist")))
//
// A relay runs no game code, so one serves any game. It gives out the seats and the seed, forwards each input at once,
// and keeps the match's clock and its log of inputs. A late input moves to the first tick that is still open, so
// nobody waits for a slow player.
//
// A request's path is the name of its room. Anyone who knows it can take a free seat, or watch. A match ends when no seat
// is taken or held. Rooms share nothing and live in memory: for more machines, have a load balancer hash the path.
//
// No client can play another's seat, change a closed tick or reach another room. A player can end their own match,
// by giving a false checksum.
package relay

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/frameloop/frameloop/internal/netplay/rooms"
)

// A Config sets up a [Relay]. The zero Config is the safe one: a limit that is zero has its default.
// Past a limit, the game's Err says which it was. A message from a game may have 512 bytes, whatever the Config.
type Config struct {
	// Origins are those whose pages may connect beside the relay's own, such as "https://example.itch.zone".
	// A page of any other gets status 403.
	Origins []string
	// BehindProxy takes a client's address from the last entry of X-Forwarded-For. Set it only if every request
	// comes through a proxy that writes that header, as anyone can forge it.
	BehindProxy bool

	// Rooms is how many matches there may be at once. The default is 1000.
	Rooms int
	// PerAddress is how many connections one address may have, and how many of the rooms it may have opened.
	// An IPv6 network of 64 bits is one address. The default is 64.
	PerAddress int
	// Watchers is how many a room may have. The default is 16, and a negative number allows none.
	Watchers int
	// MessagesPerSecond is how many one connection may send. Twice as many may come at once. The default is 300.
	MessagesPerSecond int
	// MatchLength is how long a match may last. The default is two hours.
	MatchLength time.Duration
	// MatchBytes is how large a match's log may grow. The default is 16 MB.
	MatchBytes int
	// TotalBytes is how much memory all logs may take. Past it, the match with the largest ends. The default is 256 MB.
	TotalBytes int
	// DownloadBytes is how much of the matches so far one address may be sent in a minute, as its games join them
	// late or reload. The default is 64 MB.
	DownloadBytes int
	// SeatHold is how long a seat is kept for a player who is cut off. The default is two minutes.
	SeatHold time.Duration

	// Lag is a round trip to add to every connection. It is for development.
	Lag time.Duration
	// MixBuilds lets a match go on while its players load a new build. It is for development: only the checksums
	// of the latest build to come are compared. A build with other seats, input or tick rate gets a match of its own.
	MixBuilds bool
}

// A Relay is an [http.Handler] that takes WebSockets.
type Relay struct {
	config Config
	began  time.Time

	mu      sync.Mutex
	hub     *rooms.Hub
	beating bool          // a goroutine advances the hub, until that is empty
	changed chan struct{} // is closed and replaced at each beat
}

// New returns a Relay. It holds no goroutine while it has no rooms and no connections.
func New(c Config) *Relay {
	c.Origins = slices.Clone(c.Origins)
	limits := rooms.Config{
		Rooms: c.Rooms, PerAddress: c.PerAddress, Watchers: c.Watchers, MessagesPerSecond: c.MessagesPerSecond,
		MatchLength: c.MatchLength, MatchBytes: c.MatchBytes, TotalBytes: c.TotalBytes, DownloadBytes: c.DownloadBytes,
		SeatHold: c.SeatHold, MixBuilds: c.MixBuilds,
	}
	return &Relay{config: c, began: time.Now(), hub: rooms.New(limits, random), changed: make(chan struct{})}
}

func random() uint64 {
	var b [8]byte
	rand.Read(b[:])
	return binary.LittleEndian.Uint64(b[:])
}

// ServeHTTP serves one connection to the room that the path names, and returns when that has closed.
func (r *Relay) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	listed := slices.ContainsFunc(r.config.Origins, func(origin string) bool {
		return strings.EqualFold(strings.TrimSuffix(origin, "/"), request.Header.Get("Origin"))
	})
	socket, err := websocket.Accept(w, request, &websocket.AcceptOptions{InsecureSkipVerify: listed})
	if err != nil {
		return // Accept has answered
	}
	r.serve(socket, request.URL.Path, r.addressOf(request))
}

func (r *Relay) addressOf(request *http.Request) string {
	peer, err := netip.ParseAddrPort(request.RemoteAddr)
	address := peer.Addr()
	if forwarded := strings.Join(request.Header.Values("X-Forwarded-For"), ","); r.config.BehindProxy && forwarded != "" {
		address, err = netip.ParseAddr(strings.TrimSpace(forwarded[strings.LastIndex(forwarded, ",")+1:]))
	}
	if address = address.Unmap(); err != nil || address.Is4() {
		return address.String()
	}
	network, _ := address.Prefix(64) // an IPv6 address has that many bits
	return network.String()
}

// locked calls f where it may use the hub. It reads the clock under the lock, so the hub's time never goes back.
func (r *Relay) locked(f func(now time.Duration)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	f(time.Since(r.began))
}

func (r *Relay) beat() {
	ticker := time.NewTicker(rooms.Beat)
	defer ticker.Stop()
	for goOn := true; goOn; {
		<-ticker.C
		r.locked(func(now time.Duration) {
			r.hub.Advance(now)
			goOn = r.hub.Stats() != rooms.Stats{}
			r.beating = goOn
			close(r.changed)
			r.changed = make(chan struct{})
		})
	}
}

// Shutdown has the Relay open no more rooms, and waits until its matches have ended and its connections have closed.
// Players can still come back to a match meanwhile, so shut the [http.Server] down afterwards.
// If the context ends first, Shutdown calls Close and returns the context's error.
func (r *Relay) Shutdown(ctx context.Context) error {
	r.locked(func(time.Duration) { r.hub.Drain() })
	if r.waitUntilEmpty(ctx) {
		return nil
	}
	r.Close()
	return ctx.Err()
}

// Close ends every match, tells its players why, and waits a few seconds at most for their connections to close.
// The Relay opens no more rooms.
func (r *Relay) Close() {
	r.locked(func(now time.Duration) { r.hub.Close(now) })
	ctx, cancel := context.WithTimeout(context.Background(), writeTime)
	defer cancel()
	r.waitUntilEmpty(ctx)
}

func (r *Relay) waitUntilEmpty(ctx context.Context) (empty bool) {
	for {
		var changed chan struct{}
		r.locked(func(time.Duration) { empty, changed = !r.beating, r.changed })
		if empty {
			return true
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return false
		}
	}
}

// Stats are what a [Relay] holds at one moment.
type Stats struct {
	Rooms, Connections int
	Bytes              int // that count against TotalBytes
}

// Stats counts that, for a log or a health check.
func (r *Relay) Stats() (s Stats) {
	r.locked(func(time.Duration) { s = Stats(r.hub.Stats()) })
	return s
}
