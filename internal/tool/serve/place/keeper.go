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
	// Opening is a recording for each page to play at first, or "".
	Opening string

	mu     sync.Mutex
	visits map[string]*visit
}

// Hear takes a report from a client, such as a computer's address. Each client has places of its own, for each address of a page.
func (k *Keeper) Hear(client string, r Report, now time.Time) Reply {
	k.mu.Lock()
	defer k.mu.Unlock()
	v := k.visits[r.Visit]
	if v == nil {
		v = &visit{client: client, loop: r.Loop, settings: r.Settings}
	}
	if r.Number < v.number {
		return v.reply(nil)
	}
	defer k.keep(r.Visit, v)
	v.number, v.address, v.left, v.heardAt, v.hangs = r.Number, r.Address, r.Leaving, now, false
	if r.KeptBytes < 0 || r.KeptBytes > len(v.run) {
		return Reply{Resend: true}
	}
	v.run, r.Tail = v.run[:r.KeptBytes]+r.Tail, ""

	before := v.place
	switch {
	case r.Previous != nil:
		v.steps = k.welcome(v, *r.Previous)
	case !v.reported && k.opens(v): // the page has stayed open since an earlier server
		v.steps = v.open(k.Opening)
	case v.steps != nil && r.Taken <= v.latest.Taken && r.Sought == nil && !r.StartOver && !r.Undo:
		r.Taken = v.latest.Taken // the reply was lost, so the same steps are sent again
	default:
		v.steps = v.hear(r)
		if v.place.tick != before.tick || v.place.motion != before.motion || r.StartOver {
			v.movedAt = now
		}
	}
	v.latest, v.reported = r, true
	return v.reply(v.steps)
}

func (k *Keeper) opens(v *visit) bool { return k.Opening != "" && v.loop == 0 }

// welcome gives a new visit the place of the one before it in its tab or, in a new tab, the author's latest.
func (k *Keeper) welcome(v *visit, previous string) []Step {
	before := k.visits[previous]
	if before != nil {
		before.left = true // its own word of that may be late, or lost
	}
	if before == nil || !before.isLike(v) {
		before = k.latestLike(v)
	}
	switch {
	case before == nil && k.opens(v):
		return v.open(k.Opening)
	case before == nil:
		return nil
	}
	v.place, v.discarded, v.movedAt = before.place, before.discarded, before.movedAt
	if before.latest.Leaving || before.hangs {
		*before = visit{number: before.number, left: true, reported: true} // enough to ignore its late reports
	}
	return v.begin()
}

// latestLike returns the like visit that hangs, or else the one whose place has moved last, or nil.
func (k *Keeper) latestLike(v *visit) (best *visit) {
	for _, other := range k.visits {
		if other.isLike(v) && (best == nil || other.hangs && !best.hangs || other.hangs == best.hangs && other.movedAt.After(best.movedAt)) {
			best = other
		}
	}
	return best
}

func (k *Keeper) keep(id string, v *visit) {
	if k.visits == nil {
		k.visits = map[string]*visit{}
	}
	k.visits[id] = v
	for len(k.visits) > 1 {
		oldest, bytes := id, 0
		for id, other := range k.visits {
			bytes += len(other.run) + len(other.place.run) + len(other.discarded.run)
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

// A Hang is a page that has stopped reporting.
type Hang struct {
	Address string
	Tick    int // of its place
}

// Hung returns those since the last call.
func (k *Keeper) Hung(now time.Time) (hangs []Hang) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, v := range k.visits {
		if v.hangs || v.latest.Hidden || v.left || now.Sub(v.heardAt) < maxSilence {
			continue
		}
		v.hangs = true
		if v.loop == 0 {
			hangs = append(hangs, Hang{v.address, v.place.tick})
		}
	}
	return hangs
}
