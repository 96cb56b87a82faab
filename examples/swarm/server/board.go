package main

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"net/http"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/frameloop/frameloop/verify"
)

const (
	seedLife     = time.Hour
	maxSeeds     = 100_000
	maxEntries   = 100
	maxNameRunes = 16
	maxRunBytes  = 4 << 20
)

// A board issues seeds, and ranks the runs that were played with them.
type board struct {
	verifier *verify.Verifier
	cores    chan struct{} // holds a token for each run that is being verified

	mu      sync.Mutex
	seeds   map[string]time.Time // when each expires
	entries []entry              // from the best
}

type entry struct {
	ID, Name     string
	Score, Began int
	Recording    string
}

func newBoard(verifier *verify.Verifier) *board {
	return &board{verifier: verifier, cores: make(chan struct{}, runtime.NumCPU()), seeds: map[string]time.Time{}}
}

func (b *board) issue(now time.Time) (seed string, ok bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.seeds) >= maxSeeds {
		maps.DeleteFunc(b.seeds, func(_ string, expires time.Time) bool { return now.After(expires) })
	}
	if len(b.seeds) >= maxSeeds {
		return "", false
	}
	seed = strconv.FormatUint(rand.Uint64(), 10)
	b.seeds[seed] = now.Add(seedLife)
	return seed, true
}

// spend reports whether a seed is good. Each is good once, so nobody can post a run that they have watched.
func (b *board) spend(seed string, now time.Time) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	expires := b.seeds[seed]
	delete(b.seeds, seed)
	return now.Before(expires)
}

// check returns the entry that a recording has earned, with no name.
func (b *board) check(ctx context.Context, seed, recording string) (entry, error) {
	select {
	case b.cores <- struct{}{}:
		defer func() { <-b.cores }()
	case <-ctx.Done():
		return entry{}, ctx.Err()
	}
	result, err := b.verifier.Run(ctx, strings.NewReader(recording), verify.Rules{
		Params:     map[string]string{"board": "api/"},
		Answers:    []verify.Answer{{Request: 1, Status: http.StatusOK, Body: seed}},
		AllowSaved: []string{"best", "name"},
	})
	if err == nil && result.Values["over"] != 1 {
		err = errors.New("its round is not over")
	}
	return entry{ID: seed, Score: int(result.Values["score"]), Began: int(result.Values["began"]), Recording: recording}, err
}

// add returns an entry's rank, from 1. Of equal scores, the earlier is the better.
func (b *board) add(e entry) (rank int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for rank < len(b.entries) && b.entries[rank].Score >= e.Score {
		rank++
	}
	b.entries = slices.Insert(b.entries, rank, e)
	b.entries = b.entries[:min(len(b.entries), maxEntries)]
	return rank + 1
}

func (b *board) top() []entry {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.entries)
}

// tidy drops what cannot be seen from a name. Markup stays as text, as the templates escape it.
func tidy(name string) string {
	runes := slices.DeleteFunc([]rune(name), func(r rune) bool { return !unicode.IsPrint(r) })
	return cmp.Or(strings.TrimSpace(string(runes[:min(len(runes), maxNameRunes)])), "Anonymous")
}
