package online_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
	_ "github.com/frameloop/frameloop/internal/dev/seeded"
	"github.com/frameloop/frameloop/internal/snapshot"
	"github.com/frameloop/frameloop/online"
)

// summed is an arena that emits its checksum in each tick. So its confirmed events are its confirmed worlds.
type summed struct{ *arena }

func (w *summed) Update(t online.Tick[input]) {
	w.arena.Update(t)
	t.Emit("sum " + strconv.FormatUint(snapshot.Checksum(w.arena), 36))
}

// A seated input lets Local, whose seats are all taken, play a log in which players come and go.
type seated struct {
	input
	Present bool
}

type onCouch struct{ *summed }

func (w onCouch) Update(t online.Tick[seated]) {
	var players []online.Player[input]
	for _, p := range t.Players {
		players = append(players, online.Player[input]{Input: p.Input.input, Previous: p.Previous.input, Present: p.Input.Present})
	}
	w.step(t.Tick, players, t.Emit)
	t.Emit("sum " + strconv.FormatUint(snapshot.Checksum(w.arena), 36))
}

// eventsOfLocal plays the relay's log on one machine.
func eventsOfLocal(relay *frametest.Relay, seats int) (events []string) {
	seed, ticks := frametest.Log[input](relay, "rooms/a")
	g := frametest.New(nil, func(env *frameloop.Env) *of[onCouch, seated] {
		return &of[onCouch, seated]{match: online.Local(env, seats, func(uint64) onCouch { return onCouch{&summed{newArena(seed)}} })}
	}, frametest.Attr("record", "off"))
	g.Pause()
	for _, players := range ticks {
		s := g.Scene()
		s.inputs = nil
		for _, p := range players {
			s.inputs = append(s.inputs, seated{p.Input, p.Present})
		}
		g.Step()
		events = slices.AppendSeq(events, s.match.ConfirmedEvents())
	}
	return events
}

// A visitor is a scene that the property test plays.
type visitor struct {
	match             *online.Match[*summed, input]
	toFire            int
	stick             float32
	slides            bool
	fired             []string // the events that its presses must lead to
	down              bool
	shots             *int16 // of all visitors
	events, confirmed []string
}

func (v *visitor) Update(t frameloop.Tick) {
	in := input{Stick: v.stick}
	if v.slides {
		in.Stick = float32(t.Number % 100)
	}
	_, begun := v.match.World()
	if v.down = !v.down && v.toFire > 0 && begun && v.match.Seat() >= 0; v.down {
		v.toFire--
		*v.shots++
		in.Fire, in.Shot = true, *v.shots
		v.fired = append(v.fired, fmt.Sprintf("shot %d %d", v.match.Seat(), in.Shot))
	}
	v.match.Update(t, in)
	v.events = slices.AppendSeq(v.events, v.match.Events())
	v.confirmed = slices.AppendSeq(v.confirmed, v.match.ConfirmedEvents())
}

func (*visitor) Draw(*frameloop.Canvas, frameloop.Frame) {}

func shotsIn(events []string) []string {
	return slices.DeleteFunc(slices.Clone(events), func(event string) bool { return !strings.HasPrefix(event, "shot") })
}

type party struct {
	relay     *frametest.Relay
	seats     int
	shots     int16
	all, here []*frametest.Game[*visitor]
}

func (p *party) add(options ...frametest.Option) {
	g := frametest.New(nil, func(env *frameloop.Env) *visitor {
		room := online.Room{URL: "rooms/a", Seats: p.seats}
		return &visitor{shots: &p.shots, match: online.Join(env, room, func(seed uint64) *summed { return &summed{newArena(seed)} })}
	}, append(options, frametest.Attr("record", "off"))...)
	p.all, p.here = append(p.all, g), append(p.here, g)
}

func (p *party) act(t *rapid.T) {
	upTo := func(most int) time.Duration { return time.Duration(rapid.IntRange(0, most).Draw(t, "ms")) * ms }
	i := rapid.IntRange(0, len(p.here)-1).Draw(t, "who")
	g := p.here[i]
	v := g.Scene()
	switch rapid.SampledFrom([]string{"fire", "fire", "fire", "stick", "slide", "lag", "stall", "cut", "freeze", "hide", "join", "reload", "leave"}).Draw(t, "act") {
	case "fire":
		v.toFire += rapid.IntRange(1, 5).Draw(t, "shots")
	case "stick":
		v.stick = float32(rapid.IntRange(-1, 1).Draw(t, "stick"))
	case "slide":
		v.slides = !v.slides
	case "lag":
		g.SetLag(upTo(500), upTo(100))
	case "stall":
		g.Stall(upTo(6000))
	case "cut":
		if v.match.Stats().Tick > 0 { // before that, it is an error
			g.Cut(upTo(2000))
		}
	case "freeze":
		g.Freeze(upTo(2000))
	case "hide":
		g.SetHidden(g.State() == "running")
	case "join":
		p.add(frametest.Online(p.relay), frametest.Lag(upTo(300), upTo(50)), frametest.Hz(rapid.SampledFrom([]float64{30, 60, 144}).Draw(t, "hz")))
	case "reload":
		p.here = slices.Delete(p.here, i, i+1)
		p.add(g.Reload())
	case "leave":
		if i > 0 && p.here[0].Scene().match.Seat() >= 0 { // or the match would end
			p.here = slices.Delete(p.here, i, i+1)
			v.match.Leave()
		}
	}
	p.relay.Run(upTo(400))
}

func TestExtended_EveryoneConfirmsWhatLocalMakesOfTheRelaysLog(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := &party{relay: frametest.NewRelay(nil), seats: rapid.IntRange(2, 8).Draw(t, "seats")}
		p.add(frametest.Online(p.relay), usualLag)
		p.add(frametest.Online(p.relay))
		p.relay.Run(time.Second)
		for range rapid.IntRange(10, 40).Draw(t, "acts") {
			p.act(t)
		}
		for _, g := range p.here {
			g.SetHidden(false)
		}
		settled := p.relay.RunUntil(time.Minute, func() bool {
			return !slices.ContainsFunc(p.here, func(g *frametest.Game[*visitor]) bool {
				v := g.Scene()
				_, begun := v.match.World()
				return !begun || v.match.Seat() >= 0 && (v.toFire > 0 || len(v.fired) > 0 && !slices.Contains(v.confirmed, v.fired[len(v.fired)-1]))
			})
		})
		if !settled {
			t.Fatal("a player has not begun, or their last press is lost")
		}
		want := eventsOfLocal(p.relay, p.seats)
		shots := shotsIn(want)
		for i, g := range p.all {
			v := g.Scene()
			if len(v.confirmed) > len(want) || !slices.Equal(v.confirmed, want[:len(v.confirmed)]) || v.match.Err() != nil {
				t.Fatalf("visitor %d has confirmed other events than Local, or has the error %v", i, v.match.Err())
			}
			// Only the last presses of one who has gone can be missing.
			own := slices.DeleteFunc(slices.Clone(shots), func(shot string) bool { return !slices.Contains(v.fired, shot) })
			if len(own) > len(v.fired) || !slices.Equal(own, v.fired[:len(own)]) || slices.Contains(p.here, g) && len(own) < len(v.fired) {
				t.Fatalf("visitor %d fired %v, and the match has %v", i, v.fired, own)
			}
			if heard := slices.Sorted(slices.Values(shotsIn(v.events))); len(slices.Compact(slices.Clone(heard))) != len(heard) {
				t.Fatalf("visitor %d heard a shot twice: %v", i, heard)
			}
		}
	})
}

func TestExtended_TenMinutesOfFourPlayersTakeSeconds(t *testing.T) {
	relay := frametest.NewRelay(t)
	var games []*game
	for range 4 {
		games = append(games, frametest.New(t, joining("rooms/a", 4), frametest.Online(relay), usualLag))
	}
	relay.Run(time.Second)
	for second := range 600 {
		games[second%4].Tap(frameloop.KeySpace)
		relay.Run(time.Second)
	}
	for _, g := range games {
		if s := g.Scene(); len(s.events) != 600 || !slices.Equal(s.confirmed, games[0].Scene().events) || statsOf(g).Tick < 36000 {
			t.Errorf("there are %d events and %d confirmed, with %+v", len(s.events), len(s.confirmed), statsOf(g))
		}
	}
}
