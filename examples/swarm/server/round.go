package main

import (
	"context"
	"errors"
	"io/fs"
	"log"
	"strconv"
	"strings"
	"time"

	"github.com/frameloop/frameloop/verify"
)

const (
	maxRoundTicks = 2 * 60 * 60 // a round has 90 s, and may wait a moment for its files
	maxRoundBytes = 4 << 20
)

// cut returns the first ticks of a recording, with no comments. It reports false if the recording does not get that far.
// Each line begins with the number of ticks before it, but for those at the top.
func cut(recording string, ticks int) (start string, ok bool) {
	var kept strings.Builder
	for line := range strings.Lines(recording) {
		line = strings.TrimSpace(line)
		first, _, _ := strings.Cut(line, " ")
		if tick, err := strconv.Atoi(first); err == nil && tick >= ticks {
			return kept.String() + strconv.Itoa(ticks) + " end\n", true
		}
		if line != "" && line[0] != '#' {
			kept.WriteString(line + "\n")
		}
	}
	return "", false
}

// A refusal is a sentence for the player, about a run that will never be accepted.
type refusal string

func (r refusal) Error() string { return string(r) }

// A judge returns a run's score, and the last tick of its round. After any error but a refusal, it may be asked again.
type judge func(context.Context, run) (score, ticks int, err error)

// judge plays a run to the build that it was played on.
func (b *builds) judge(ctx context.Context, r run) (score, ticks int, err error) {
	verifier, err := b.verifier(ctx, r.Build)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, 0, refusal("The server no longer has the version of Swarm that you played.")
	} else if err != nil {
		return 0, 0, err
	}
	result, err := verifier.Run(ctx, strings.NewReader(r.Recording), verify.Rules{
		Params:         map[string]string{"board": "api/"},
		Saved:          map[verify.Key]string{{Game: "frameloop/swarm", Key: "ticket"}: r.Ticket},
		AllowSaved:     []string{"muted"},
		MaxTicks:       maxRoundTicks,
		MaxMemoryBytes: 128 << 20,
		Timeout:        10 * time.Minute,
	})
	_, refused := errors.AsType[*verify.Error](err)
	switch {
	case refused && !errors.Is(err, verify.ErrTimeout): // no round is endless, so the machine was busy
		log.Printf("refused run %d: %q", r.ID, err)
		return 0, 0, refusal("The server could not confirm your run.")
	case err != nil:
		return 0, 0, err
	case result.Values["ended"] == 0:
		return 0, 0, refusal("That round is not over.")
	}
	return int(result.Values["score"]), int(result.Values["ended"]), nil
}
