package main

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"log"
	"net/http"
	"sync"
	"time"
)

const (
	maxUnchecked = 500
	retryAfter   = 5 * time.Second
)

var (
	unchecked = verdict{http.StatusAccepted, "Your run is saved. It will be ranked once the server has checked it."}
	busy      = verdict{http.StatusServiceUnavailable, "The server is busy. Try again in a minute."}
)

func refused(sentence string) verdict { return verdict{http.StatusUnprocessableEntity, sentence} }

// A board saves each run that is posted, and then checks it, whatever becomes of the client or of this process.
type board struct {
	store *store
	judge judge
	queue chan int // the IDs of the runs to check

	mu     sync.Mutex
	judged chan struct{} // closed and replaced at each verdict
}

func newBoard(s *store, j judge) (*board, error) {
	left, err := s.unchecked()
	b := &board{store: s, judge: j, queue: make(chan int, len(left)+maxUnchecked), judged: make(chan struct{})}
	for _, r := range left {
		b.queue <- r.ID
	}
	return b, err
}

// post saves a run, unless its ticket has one already. It returns that run's verdict so far. Calls must not overlap.
func (b *board) post(r run) (verdict, error) {
	r.Checksum = fmt.Sprintf("%x", sha256.Sum256([]byte(r.Recording)))
	switch earlier, err := b.store.byTicket(r.Ticket); {
	case err == nil && earlier.Checksum != r.Checksum:
		return refused("Another run of this round has been posted before."), nil
	case err == nil:
		return earlier.soFar(), nil
	case !errors.Is(err, sql.ErrNoRows):
		return verdict{}, err
	case !isValid(r.Ticket, b.store.secret, r.Build, time.Now()):
		return refused("This round has expired."), nil
	}
	if others, err := b.store.unchecked(); err != nil || len(others) >= maxUnchecked { // so the queue always has room
		return busy, err
	}
	id, err := b.store.add(r)
	if err != nil {
		return verdict{}, err
	}
	b.queue <- id
	return unchecked, nil
}

func (r run) soFar() verdict {
	if r.status == 0 {
		return unchecked
	}
	return r.verdict
}

// await returns the verdict on a ticket's run, or that there is none when the context ends.
func (b *board) await(ctx context.Context, ticket string) (verdict, error) {
	for {
		b.mu.Lock()
		judged := b.judged
		b.mu.Unlock()
		if r, err := b.store.byTicket(ticket); err != nil || r.status != 0 {
			return r.verdict, err
		}
		select {
		case <-judged:
		case <-ctx.Done():
			return unchecked, nil
		}
	}
}

// work checks one run after another, until the context ends.
func (b *board) work(ctx context.Context) {
	for {
		select {
		case id := <-b.queue:
			if err := b.check(ctx, id); err != nil && ctx.Err() == nil {
				log.Printf("run %d will be checked again: %v", id, err)
				time.AfterFunc(retryAfter, func() { b.queue <- id })
			}
		case <-ctx.Done():
			return
		}
	}
}

func (b *board) check(ctx context.Context, id int) error {
	r, err := b.store.byID(id)
	if err != nil {
		return err
	}
	defer b.announce()
	score, ticks, err := b.judge(ctx, r)
	if why, ok := errors.AsType[refusal](err); ok {
		return b.store.refuse(id, refused(string(why)))
	} else if err != nil {
		return err
	}
	r.Score = score
	r.Recording, _ = cut(r.Recording, ticks) // the client may have claimed a longer round
	return b.store.accept(r)
}

func (b *board) announce() {
	b.mu.Lock()
	defer b.mu.Unlock()
	close(b.judged)
	b.judged = make(chan struct{})
}
