package place

import (
	"sync"
	"time"
)

const (
	// maxSilence is far longer than the time between two reports of a page that is seen.
	maxSilence = 5 * time.Second

	// The visit that was heard longest ago is forgotten when there are more.
	maxVisits, maxBytes = 64, 512 << 20
)

// A Keeper holds the places of a server's pages. It is safe for many goroutines.
type Keeper struct {
	// Opening is a recording for the first page to play, or "".
	Opening string

	mu     sync.Mutex
	visits map[string]*visit
}

// Hear takes a report from a client, such as a computer's address. Each client has places of its own.
func (k *Keeper) Hear(client string, r Report, now time.Time) Reply {
	k.mu.Lock()
	defer k.mu.Unlock()
	v := k.visits[r.Visit]
	if v == nil {
		v = &visit{client: client, loop: r.Loop, settings: r.Settings}
	}
	if r.KeptBytes < 0 || r.KeptBytes > len(v.run) {
		return Reply{Resend: true}
	}
	v.run, r.Tail = v.run[:r.KeptBytes]+r.Tail, ""

	before := v.place
	switch {
	case r.Previous != nil:
		v.steps = k.welcome(v, *r.Previous)
	case v.steps != nil && r.Taken <= v.latest.Taken && r.Sought == nil && !r.StartOver:
		r.Taken = v.latest.Taken // the reply was lost, so the same steps are sent again
	default:
		v.steps = v.hear(r)
		if v.place.tick != before.tick || v.place.motion != before.motion || r.StartOver {
			v.movedAt = now
		}
	}
	v.latest, v.heardAt, v.hangs = r, now, false
	k.keep(r.Visit, v)
	return Reply{Steps: v.steps, Note: v.note()}
}

// welcome gives a new visit the place of the one before it in its tab or, in a new tab, the author's latest.
func (k *Keeper) welcome(v *visit, previous string) []Step {
	if k.visits[previous] == nil {
		previous = k.latestLike(v)
	}
	before := k.visits[previous]
	if before == nil {
		if v.loop > 0 || k.Opening == "" {
			return nil
		}
		return []Step{{Do: "replay", Text: k.Opening}}
	}
	if before.latest.Leaving || before.hangs {
		delete(k.visits, previous)
	}
	v.place, v.movedAt = before.place, before.movedAt
	return v.begin()
}

// latestLike returns the same client's visit to the same loop that hangs, or else the one whose place has moved last.
func (k *Keeper) latestLike(v *visit) (found string) {
	for id, other := range k.visits {
		if other.client != v.client || other.loop != v.loop {
			continue
		}
		if best := k.visits[found]; best == nil || other.hangs && !best.hangs || other.hangs == best.hangs && other.movedAt.After(best.movedAt) {
			found = id
		}
	}
	return found
}

func (k *Keeper) keep(id string, v *visit) {
	if k.visits == nil {
		k.visits = map[string]*visit{}
	}
	k.visits[id] = v
	for len(k.visits) > 1 {
		oldest, bytes := id, 0
		for id, other := range k.visits {
			bytes += len(other.run) + len(other.place.run)
			if other.heardAt.Before(k.visits[oldest].heardAt) {
				oldest = id
			}
		}
		if len(k.visits) <= maxVisits && bytes <= maxBytes {
			return
		}
		delete(k.visits, oldest)
	}
}

// Hung returns the tick of the place of each page that has stopped reporting since the last call.
func (k *Keeper) Hung(now time.Time) (ticks []int) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, v := range k.visits {
		if v.hangs || v.latest.Hidden || v.latest.Leaving || now.Sub(v.heardAt) < maxSilence {
			continue
		}
		v.hangs = true
		if v.loop == 0 {
			ticks = append(ticks, v.place.tick)
		}
	}
	return ticks
}
