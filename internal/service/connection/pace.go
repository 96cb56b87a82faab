package connection

import (
	"math"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/netplay/wire"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/world"
)

const (
	pingEvery = 250 * time.Millisecond
	samples   = 24 // six seconds' worth
	// maxJitter is the most that a match runs further ahead for the sake of its slowest messages.
	maxJitter = 40 * time.Millisecond

	// slack is the error that the loop leaves alone.
	slack = 8 * time.Millisecond
	// margin is how early an input aims to reach the relay. It covers the slack, and the wait for a frame.
	margin = 20 * time.Millisecond
	// far is the error past which a match leaps or waits. Below it, the loop's pace bends.
	far = 150 * time.Millisecond

	// A match catches up by slices, one a tick, of about this much real time.
	sliceTime  = 10 * time.Millisecond
	firstSlice = 16
)

// A pace keeps a match just so far ahead of the relay that each input gets there before its tick closes.
type pace struct {
	leader loop.Leader
	shift  int // the scene's tick less the match's, as the leader was last told

	match   uint64 // that the socket has been welcomed to, or 0
	current bool   // the socket has brought all of the log

	opened, pingedAt time.Duration
	measureFrom      time.Duration   // a ping that was sent before this gives no sample
	leads, trips     []time.Duration // the match's time at which a ping came, less the host's at which it left; and its round trip
	lead             time.Duration
	toldTripAt       time.Duration

	catchingUp bool
	slice      int // ticks
}

// restart is for a new socket, which may go another way, or follow a sleep in which the host's clock stood still.
func (p *pace) restart(now time.Duration) {
	p.opened, p.measureFrom, p.leads, p.trips = now, now, nil, nil
}

func (p *pace) pingIsDue(now time.Duration) bool { return now-p.pingedAt >= pingEvery }

func (p *pace) ping(now time.Duration) wire.Record {
	p.pingedAt = now
	return wire.Record{Kind: wire.Ping, Number: int((now - p.opened).Milliseconds())}
}

// pong takes one sample for each round trip, so that all the pings of one stall count as one.
func (p *pace) pong(now time.Duration, r wire.Record) {
	var sentMs uint64
	wire.Unpack(r.Data, &sentMs)
	sent := p.opened + time.Duration(sentMs)*time.Millisecond
	if sent+time.Millisecond < p.measureFrom {
		return
	}
	p.measureFrom = now
	p.leads = appendSample(p.leads, time.Duration(r.Number)*time.Millisecond-sent)
	p.trips = appendSample(p.trips, now-sent)
	p.lead = min(quantile(p.leads, 0.9), quantile(p.leads, 0.5)+maxJitter) + margin
}

func appendSample(recent []time.Duration, sample time.Duration) []time.Duration {
	return append(recent[max(0, len(recent)+1-samples):], sample)
}

func quantile(values []time.Duration, share float64) time.Duration {
	return slices.Sorted(slices.Values(values))[int(share*float64(len(values)-1))]
}

// steer adds the records that bring a match level with the relay, and leaves small errors to the loop.
func (p *pace) steer(heard []byte, link stage.Link, now time.Duration, tick *world.Change, at Progress) []byte {
	if !p.current || len(p.leads) == 0 || at.Match != p.match {
		p.leader.Reset()
		p.catchingUp = false
		return heard
	}
	if now-p.toldTripAt >= time.Second || !at.Begun {
		p.toldTripAt = now
		heard = wire.Record{Kind: wire.RoundTrip, Number: int(quantile(p.trips, 0.5).Milliseconds())}.Append(heard)
	}
	next := at.Head + 1
	// The frame may have more ticks to run, and the game time includes them.
	gameTime := link.GameTime()
	behind := now + p.lead - (time.Duration(next)*tick.Tick.Length + gameTime - tick.Tick.End)
	if at.Begun && !p.catchingUp && behind.Abs() <= far {
		p.follow(link, now, gameTime+behind, tick.Tick.Number-next)
		return heard
	}

	p.leader.Reset()
	level := min(next+int(math.Round(behind.Seconds()*tick.TickRate)), at.Closed+wire.MaxAhead(tick.TickRate))
	if !p.catchingUp {
		p.slice = firstSlice
	}
	target := max(at.Head, min(level, at.Head+p.slice))
	p.catchingUp = target < level
	heard = wire.Record{Kind: wire.RunTo, Number: target}.Append(heard)
	if !at.Begun && !p.catchingUp {
		heard = wire.Record{Kind: wire.Begin}.Append(heard)
	}
	return heard
}

// follow tells the loop what its game time should be now.
func (p *pace) follow(link stage.Link, now, shows time.Duration, shift int) {
	if shift != p.shift {
		p.shift = shift
		p.leader.Reset()
	}
	p.leader.Slack, p.leader.Far, p.leader.Shared = slack, 2*far, true
	p.leader.Runs(now, shows, 1)
	link.Follow(&p.leader)
}

// sliceTook sizes the next slice.
func (p *pace) sliceTook(took time.Duration) {
	fitting := float64(p.slice) * float64(sliceTime) / float64(max(took, 1))
	p.slice = max(2, int(min(fitting, float64(2*p.slice), wire.MaxSlice)))
}
