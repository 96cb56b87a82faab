package online_test

import (
	"fmt"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
	"github.com/frameloop/frameloop/online"
)

// rope is the shared world of a tug of war. A player's input is whether they pull.
type rope struct{ knot int }

func (r *rope) Update(t online.Tick[bool]) {
	for seat, p := range t.Players {
		if p.Input && !p.Previous {
			r.knot += 2*seat - 1
			t.Emit("pull")
		}
	}
}

type tugOfWar struct{ match *online.Match[*rope, bool] }

func newTugOfWar(env *frameloop.Env) *tugOfWar {
	code := env.Query("room")
	if code == "" {
		code = fmt.Sprintf("%x", env.Rand().Uint64())
		env.CopyLink("room", code)
	}
	return &tugOfWar{online.Join(env, online.Room{URL: "rooms/" + code, Seats: 2}, func(uint64) *rope { return new(rope) })}
}

func (g *tugOfWar) Update(t frameloop.Tick) { g.match.Update(t, t.Input.Held(frameloop.KeySpace)) }

func (g *tugOfWar) Draw(c *frameloop.Canvas, _ frameloop.Frame) {
	if r, begun := g.match.World(); begun {
		c.FillCircle(375+10*float64(r.knot), 200, 12, frameloop.Black)
	}
}

// One player copies a link, and a friend follows it. Both play through a relay with 150 ms of lag.
func Example() {
	relay := frametest.NewRelay(nil)
	lag := frametest.Lag(150*time.Millisecond, 20*time.Millisecond)
	host := frametest.New(nil, newTugOfWar, frametest.Online(relay), lag)
	relay.Run(time.Second)
	friend := frametest.New(nil, newTugOfWar, frametest.Online(relay), lag, frametest.Address(host.Clipboard()))
	relay.Run(time.Second)

	friend.Tap(frameloop.KeySpace)
	for _, wait := range []time.Duration{20 * time.Millisecond, time.Second} {
		relay.Run(wait)
		hosts, _ := host.Scene().match.World()
		friends, _ := friend.Scene().match.World()
		fmt.Println(hosts.knot, friends.knot)
	}
	// Output:
	// 0 1
	// 1 1
}
