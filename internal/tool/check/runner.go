package check

import "sync"

// loadsAtOnce keeps two cores busy, as each load waits for Chrome and for us in turn.
const loadsAtOnce = 2

// A studio shoots each take once, in the order in which they are asked for, and ahead of need.
// Only one goroutine may use it.
type studio struct {
	shoot   func(take) (*recording, error)
	results map[take]func() (*recording, error)
	lanes   [loadsAtOnce]chan struct{} // each is closed when the lane's latest take is done
	working sync.WaitGroup
}

// order has takes shot in the background.
func (s *studio) order(takes ...take) {
	for _, k := range takes {
		if s.results[k] != nil {
			continue
		}
		lane := &s.lanes[len(s.results)%loadsAtOnce]
		before, done := *lane, make(chan struct{})
		*lane = done
		result := sync.OnceValues(func() (*recording, error) {
			defer close(done)
			if before != nil {
				<-before
			}
			return s.shoot(k)
		})
		s.results[k] = result
		s.working.Go(func() { _, _ = result() })
	}
}

// record returns what a take shows.
func (s *studio) record(k take) (*recording, error) {
	s.order(k)
	return s.results[k]()
}

func (s *studio) recordAll(takes ...take) (recordings []*recording, err error) {
	s.order(takes...)
	for _, k := range takes {
		r, err := s.record(k)
		if err != nil {
			return nil, err
		}
		recordings = append(recordings, r)
	}
	return recordings, nil
}
