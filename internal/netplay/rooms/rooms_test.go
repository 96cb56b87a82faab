package rooms_test

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/netplay/rooms"
	"github.com/frameloop/frameloop/internal/netplay/wire"
)

var rules = wire.Rules{Seats: 2, TickRate: 60}

type rig struct {
	*rooms.Hub
	now   time.Duration
	peers int
}

func newRig(c rooms.Config) *rig {
	return &rig{Hub: rooms.New(c, rand.New(rand.NewPCG(1, 2)).Uint64)}
}

func (r *rig) wait(d time.Duration) {
	r.now += d
	r.Advance(r.now)
}

// A peer is a client, and all that it has been sent.
type peer struct {
	*rooms.Client
	rig    *rig
	heard  []wire.Record
	latest wire.Ticks
}

func (r *rig) connect(room, address string) *peer {
	return &peer{Client: r.Connect(r.now, room, address, func() {}), rig: r}
}

func (r *rig) greet(room, address string, g wire.Greeting) *peer {
	return r.connect(room, address).send(g.Record())
}

// join adds a newcomer with an address of their own.
func (r *rig) join(room string) *peer {
	r.peers++
	name := "peer " + strconv.Itoa(r.peers)
	return r.greet(room, name, wire.Greeting{Rules: rules, Token: wire.Token(name)})
}

func (p *peer) send(r wire.Record) *peer {
	p.Receive(p.rig.now, r.Append(nil))
	return p
}

// got returns the records of a kind so far.
func (p *peer) got(kind wire.Kind) (found []wire.Record) {
	for message, _ := p.Next(nil); len(message) > 0; message, _ = p.Next(nil) {
		for r, size := wire.Parse(message); size > 0; r, size = wire.Parse(message) {
			if r.Kind.InLog() {
				r = p.latest.Fill(r)
			}
			p.heard, message = append(p.heard, r), message[size:]
		}
	}
	return slices.DeleteFunc(slices.Clone(p.heard), func(r wire.Record) bool { return r.Kind != kind })
}

func (p *peer) ending() wire.Reason {
	for _, r := range p.got(wire.Ended) {
		return wire.Reason(r.Number)
	}
	return 0
}

func (p *peer) place() wire.Place {
	place, _ := wire.ParsePlace(p.got(wire.Welcome)[0].Data)
	return place
}

func input(seat, tick int, data string) wire.Record {
	return wire.Record{Kind: wire.Input, Seat: seat, Number: tick, Data: data}
}

func sum(tick int, value uint64) wire.Record {
	return wire.Record{Kind: wire.Sum, Number: tick, Data: wire.Pack(value)}
}

func TestAnInputGetsItsTickOrElseTheFirstThatIsOpen(t *testing.T) {
	r := newRig(rooms.Config{})
	a, b := r.join("a"), r.join("a")
	r.wait(time.Second)
	for _, tick := range []int{5, 5, 70, 65, wire.MaxNumber} {
		a.send(input(0, tick, "x"))
	}
	var ticks []int
	for _, record := range b.got(wire.Input) {
		ticks = append(ticks, record.Number)
	}
	if want := []int{61, 62, 70, 71, 180}; !slices.Equal(ticks, want) {
		t.Errorf("the ticks are %v, want %v", ticks, want)
	}
}

func TestWhoeverBreaksARuleIsToldWhyAndTheOthersPlayOn(t *testing.T) {
	sends := func(record wire.Record) func(*rig) *peer {
		return func(r *rig) *peer { return r.join("a").send(record) }
	}
	watcher := func(r *rig) *peer {
		r.join("a")
		return r.join("a")
	}
	for name, c := range map[string]struct {
		play func(*rig) *peer
		want wire.Reason
	}{
		"another's seat":           {sends(input(0, 99, "x")), wire.Broken},
		"a record of the relay's":  {sends(wire.Record{Kind: wire.Left}), wire.Broken},
		"closing a tick":           {sends(wire.Record{Kind: wire.Closed, Number: 999}), wire.Broken},
		"a checksum of the future": {sends(sum(600, 1)), wire.Broken},
		"a second greeting":        {sends(wire.Greeting{Rules: rules, Token: "t"}.Record()), wire.Broken},
		"a watcher's input":        {func(r *rig) *peer { return watcher(r).send(input(0, 99, "x")) }, wire.Broken},
		"a watcher's checksum":     {func(r *rig) *peer { return watcher(r).send(sum(60, 2)) }, wire.Diverged},
		"a watcher's leaving":      {func(r *rig) *peer { return watcher(r).send(wire.Record{Kind: wire.Leave}) }, wire.Gone},
		"no greeting":              {func(r *rig) *peer { return r.connect("a", "x").send(input(0, 99, "x")) }, wire.Broken},
		"a long name":              {func(r *rig) *peer { return r.join(strings.Repeat("a", 257)) }, wire.Broken},
		"another protocol":         {func(r *rig) *peer { return r.connect("a", "x").send(wire.Record{Kind: wire.Hello, Number: 2}) }, wire.OtherBuild},
		"silence": {func(r *rig) *peer {
			defer r.wait(11 * time.Second)
			return r.connect("a", "x")
		}, wire.Slow},
		"a flood": {func(r *rig) *peer {
			p := r.join("a")
			for range 600 {
				p.send(wire.Record{Kind: wire.Ping})
			}
			return p
		}, wire.TooFast},
		"more inputs than ticks": {func(r *rig) *peer {
			p := r.join("a")
			for range 1000 {
				p.send(input(1, 0, "x"))
				r.wait(4 * time.Millisecond)
			}
			return p
		}, wire.TooFast},
		"the 17th watcher": {func(r *rig) *peer {
			for range 1 + 16 {
				if r.join("a").ending() != 0 {
					return r.join("other")
				}
			}
			return r.join("a")
		}, wire.Full},
		"the 65th connection": {func(r *rig) *peer {
			for range 64 {
				r.connect("a", "x")
			}
			return r.connect("a", "x")
		}, wire.TooManyFromHere},
		"the 65th room of one address": {func(r *rig) *peer {
			for i := range 64 {
				r.greet(strconv.Itoa(i), "x", wire.Greeting{Rules: rules, Token: "t"}).Disconnect(r.now)
			}
			return r.greet("last", "x", wire.Greeting{Rules: rules, Token: "t"})
		}, wire.TooManyFromHere},
		"the 1001st room": {func(r *rig) *peer {
			for i := range 999 {
				r.join(strconv.Itoa(i))
			}
			return r.join("last")
		}, wire.Full},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(rooms.Config{})
			first := r.join("a")
			r.wait(time.Second)
			first.send(sum(60, 1))
			if got := c.play(r).ending(); got != c.want {
				t.Errorf("the reason is %d, want %d", got, c.want)
			}
			own := slices.DeleteFunc(first.send(input(0, 0, "own")).got(wire.Input), func(r wire.Record) bool { return r.Seat != 0 })
			if first.ending() != 0 || len(own) != 1 || own[0].Data != "own" {
				t.Errorf("the first player has ended for reason %d, with the inputs %v", first.ending(), own)
			}
		})
	}
}

func TestAWatchersChecksumIsNeverTheOneToMatch(t *testing.T) {
	r := newRig(rooms.Config{})
	a, b, watcher := r.join("a"), r.join("a"), r.join("a")
	r.wait(2 * time.Second)
	watcher.send(sum(60, 9))
	a.send(sum(60, 1)).send(sum(120, 1))
	if b.send(sum(60, 1)); a.ending() != 0 {
		t.Fatal("a watcher has ended the match")
	}
	if b.send(sum(120, 2)); a.ending() != wire.Diverged || watcher.ending() != wire.Diverged {
		t.Error("the players differ, and the match goes on")
	}
}

func TestATokenTakesItsSeatOverFromADeadConnection(t *testing.T) {
	r := newRig(rooms.Config{})
	r.join("a")
	g := wire.Greeting{Rules: rules, Token: "t"}
	old := r.greet("a", "home", g)
	g.Match = old.place().Match
	moved := r.greet("a", "train", g)
	old.Disconnect(r.now)
	if moved.place().Seat != 1 || old.ending() != wire.Replaced || len(moved.got(wire.Left)) > 0 {
		t.Errorf("the new connection has %+v", moved.heard)
	}
}

func TestAnEmptyMatchDoesNotKeepANewBuildOut(t *testing.T) {
	r := newRig(rooms.Config{})
	r.join("a").Disconnect(r.now)
	if p := r.greet("a", "x", wire.Greeting{Rules: rules, Build: 2, Token: "t"}); p.ending() != 0 || p.place().Seat != 0 {
		t.Errorf("it has %+v", p.heard)
	}
}

func TestNothingIsLeftOfAMatchThatHasEnded(t *testing.T) {
	r := newRig(rooms.Config{})
	play := func(matches int) {
		for i := range matches {
			a, b := r.join(strconv.Itoa(i)), r.join(strconv.Itoa(i))
			a.send(input(0, 0, "x")).send(wire.Record{Kind: wire.Leave}).Disconnect(r.now)
			b.Disconnect(r.now)
			r.wait(2 * time.Minute)
		}
	}
	play(100)
	before := liveBytes()
	play(10_000)
	if grown := liveBytes() - before; r.Stats() != (rooms.Stats{}) || grown > 100<<10 {
		t.Errorf("%+v is left, and %d bytes", r.Stats(), grown)
	}
}

func liveBytes() int {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestRoomsThatFillTheMemoryEndAndSmallOnesGoOn(t *testing.T) {
	const limit = 8 << 20
	r := newRig(rooms.Config{TotalBytes: limit})
	before := liveBytes()
	small := r.join("small")
	var large []*peer
	for i := range 50 {
		large = append(large, r.join(strconv.Itoa(i)))
	}
	record := input(0, 0, strings.Repeat("x", wire.MaxInputBytes))
	for beat := range 1000 { // 39 MB, and nobody reads
		for _, p := range large {
			p.send(record).send(record).send(record)
		}
		small.send(input(0, 0, "x"))
		r.wait(rooms.Beat)
		if beat%100 == 0 && liveBytes()-before > limit*5/4 {
			t.Fatalf("the relay has %d bytes, and its limit is %d", liveBytes()-before, limit)
		}
	}
	if small.ending() != 0 || !slices.ContainsFunc(large, func(p *peer) bool { return p.ending() == wire.TooLong }) {
		t.Errorf("the small room has ended for reason %d, or no large one has", small.ending())
	}
}

func TestAnAddressCannotDownloadALogOverAndOver(t *testing.T) {
	const inputs, logBytes = 400, 400 * wire.MaxInputBytes
	r := newRig(rooms.Config{DownloadBytes: 3.5 * logBytes})
	player := r.join("a")
	for range inputs {
		player.send(input(0, 0, strings.Repeat("x", wire.MaxInputBytes)))
	}
	r.join("a")
	watch := func(address string, hasBytes int) (got int, why wire.Reason) {
		p := r.greet("a", address, wire.Greeting{Rules: rules, Token: "watcher", LogBytes: hasBytes})
		defer p.Disconnect(r.now)
		return len(p.got(wire.Input)), p.ending()
	}
	for i, want := range []int{inputs, inputs, inputs, 0, 0} {
		if got, why := watch("eager", 0); got != want || (why == wire.TooManyFromHere) != (want == 0) {
			t.Errorf("try %d gets %d inputs, and ends for reason %d", i, got, why)
		}
	}
	history, _ := r.History("a")
	if _, why := watch("eager", len(history.Log)); why != 0 {
		t.Errorf("one who comes back after a cut ends for reason %d", why)
	}
	if got, _ := watch("other", 0); got != inputs {
		t.Errorf("another address gets %d inputs", got)
	}
	r.wait(20 * time.Second)
	if got, _ := watch("eager", 0); got != inputs || player.ending() != 0 {
		t.Errorf("after a wait it gets %d inputs, and the player has ended for reason %d", got, player.ending())
	}
}

func TestAMatchEndsAtItsLimits(t *testing.T) {
	r := newRig(rooms.Config{MatchBytes: 200})
	long, large := r.join("long"), r.join("large").send(input(0, 0, strings.Repeat("x", 200)))
	if r.wait(2*time.Hour - time.Second); long.ending() != 0 || large.ending() != wire.TooLong {
		t.Errorf("the reasons are %d and %d", long.ending(), large.ending())
	}
	if r.wait(time.Second); long.ending() != wire.TooLong {
		t.Errorf("the reason is %d", long.ending())
	}
}

// FuzzClient gives a relay any messages from a stranger, in a room with a player and beside another room.
// The script is messages with a byte of length before each. A length of 0 connects again.
func FuzzClient(f *testing.F) {
	script := func(records ...wire.Record) (s []byte) {
		for _, r := range records {
			message := r.Append(nil)
			s = append(append(s, byte(len(message))), message...)
		}
		return s
	}
	hello := wire.Greeting{Rules: rules, Token: "t", LogBytes: 1}.Record()
	f.Add(script(hello, input(1, 3, "x"), input(1, 900, ""), wire.Record{Kind: wire.Ping, Number: 7}, sum(0, 1), wire.Record{Kind: wire.Away}))
	f.Add(slices.Concat(script(hello, wire.Record{Kind: wire.Leave}), []byte{0}, script(hello, input(0, 1, "x"))))
	f.Add([]byte{12, 0, 255, 255, 255, 255, 255, 255, 255, 255, 255, 1, 0})
	f.Fuzz(func(t *testing.T, script []byte) {
		r := newRig(rooms.Config{})
		player := r.greet("a", "home", wire.Greeting{Rules: rules, Token: "0f6c1d0e-a secret that no script has"})
		other := r.join("b")
		stranger := r.connect("a", "x")
		for len(script) > 0 {
			size := min(int(script[0]), len(script)-1)
			if size == 0 {
				stranger.Disconnect(r.now)
				stranger = r.connect("a", "x")
			} else {
				stranger.Receive(r.now, script[1:1+size])
			}
			script = script[1+size:]
			stranger.Next(nil)
			player.got(wire.Closed)
			r.wait(rooms.Beat)
		}
		if why := player.ending(); why != 0 && why != wire.Diverged {
			t.Errorf("the player has ended for reason %d", why)
		}
		var closed int
		var last [wire.MaxSeats]int
		for i, record := range player.heard {
			switch {
			case record.Kind == wire.Closed:
				closed = record.Number
			case !record.Kind.InLog():
			case record.Number <= max(closed, last[record.Seat]), record.Seat >= rules.Seats, record.Seat == 0 && last[0] > 0:
				t.Fatalf("record %d is %+v, after tick %d has closed", i, record, closed)
			default:
				last[record.Seat] = record.Number
			}
		}
		if history, _ := r.History("b"); other.ending() != 0 || len(history.Log) != 3 {
			t.Errorf("the other room has the log %v", history.Log)
		}
	})
}
