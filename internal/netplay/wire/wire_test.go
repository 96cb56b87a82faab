package wire_test

import (
	"testing"

	"github.com/frameloop/frameloop/internal/netplay/wire"
)

func TestALogComesBackWithItsTicksAndAStickTakesThreeBytes(t *testing.T) {
	var written, read wire.Ticks
	for i, c := range []struct {
		wire.Record
		bytes int
	}{
		{wire.Record{Kind: wire.Joined, Seat: 7, Number: 1000}, 4},
		{wire.Record{Kind: wire.Input, Seat: 7, Number: 1001, Data: "xy"}, 3},
		{wire.Record{Kind: wire.Input, Seat: 0, Number: 1002, Data: "xy"}, 6},
		{wire.Record{Kind: wire.Input, Seat: 7, Number: 1002}, 1},
		{wire.Record{Kind: wire.Input, Seat: 7, Number: 1003, Data: "twelve bytes"}, 13},
		{wire.Record{Kind: wire.Input, Seat: 7, Number: 1004, Data: "thirteen long"}, 16},
		{wire.Record{Kind: wire.Released, Seat: 7, Number: 1005}, 3},
	} {
		if got, size := wire.Parse(written.Omit(c.Record).Append(nil)); read.Fill(got) != c.Record || size != c.bytes {
			t.Errorf("record %d comes back as %+v, from %d bytes", i, got, size)
		}
	}
}

// FuzzParse checks that any bytes are either refused, or give what comes back the same when it is written and read again.
func FuzzParse(f *testing.F) {
	f.Add(wire.Record{Kind: wire.Input, Seat: 7, Number: wire.MaxNumber, Data: "x"}.Append(nil))
	f.Add(wire.Greeting{Rules: wire.Rules{Seats: 8, TickRate: 59.94, Layout: 3}, Build: 4, Token: "t", HasLeft: true, Match: 5, LogBytes: 6}.Record().Append(nil))
	f.Add(wire.Place{Match: 1, Seed: 1<<64 - 1, Seat: wire.NoSeat, Seats: 2}.Record().Append(nil))
	f.Add(wire.Record{Kind: wire.Input, Seat: 7, Data: "short"}.Append(nil))
	f.Add([]byte{0, 1, 200})
	f.Add([]byte{255, 0, 0})
	f.Fuzz(func(t *testing.T, message []byte) {
		r, size := wire.Parse(message)
		if size == 0 {
			return
		}
		if again, _ := wire.Parse(r.Append(nil)); again != r || size > len(message) || r.Number < 0 {
			t.Errorf("%+v of %d bytes comes back as %+v", r, size, again)
		}
		if g, ok := wire.ParseGreeting(r.Data); ok {
			if again, _ := wire.ParseGreeting(g.Record().Data); again != g {
				t.Errorf("%+v comes back as %+v", g, again)
			}
		}
		if p, ok := wire.ParsePlace(r.Data); ok {
			if again, _ := wire.ParsePlace(p.Record().Data); again != p || p.Seat < wire.NoSeat || p.Seat >= p.Seats {
				t.Errorf("%+v comes back as %+v", p, again)
			}
		}
	})
}
