package main

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/examples/swarm/names"
)

// A board is the game's side of the leaderboard in ./server. With none, the game is played alone.
//
// A round counts if the server has issued a ticket for it, which has the round's seed. Such a round
// is a run of its own, so that its recording has nothing of the title, however long that was shown.
type board struct {
	env     *frameloop.Env
	saves   frameloop.Store
	address string // from the page's data-board
	ticket  string // of this run's round, if that counts

	name   string
	typing bool

	issued, posted *frameloop.Response
}

func newBoard(env *frameloop.Env, saves frameloop.Store) board {
	b := board{env: env, saves: saves, address: env.Param("board", "")}
	if b.address != "" {
		if b.ticket, _ = saves.Get("ticket"); b.ticket != "" {
			_ = saves.Delete("ticket") // here and below, the page is told of an error
		}
	}
	return b
}

// seedOf returns the seed that a ticket begins with.
func seedOf(ticket string) (seed uint64, ok bool) {
	digits, _, _ := strings.Cut(ticket, "-")
	seed, err := strconv.ParseUint(digits, 10, 64)
	return seed, err == nil
}

func (b *board) askForTicket() {
	b.issued = b.env.Fetch(frameloop.Request{Method: "POST", URL: b.address + "tickets"})
}

// restartWithTicket reports whether a ticket has come. A saved value takes it to the next run.
func (b *board) restartWithTicket() bool {
	if _, ok := seedOf(b.issued.Body()); !ok || b.issued.Status() != 200 {
		return false
	}
	_ = b.saves.Set("ticket", b.issued.Body())
	b.env.Restart()
	return true
}

// ticketNews is what to tell a player who has no ticket.
func (b *board) ticketNews() string {
	switch {
	case !b.issued.Done():
		return "Waiting for the leaderboard. If you play now, the round will not count."
	case b.issued.Status() == 410:
		return "Swarm has been updated. Reload the page, or this round will not count."
	}
	return "The leaderboard did not answer, so this round will not count."
}

func (b *board) wantsName() bool { return b.ticket != "" && b.posted == nil }
func (b *board) posting() bool   { return b.posted != nil && !b.posted.Done() }

// hasVerdict reports whether posting again would change nothing.
func (b *board) hasVerdict() bool { return b.posted.Status() == 200 || b.posted.Status() == 422 }

func (b *board) takeName(in frameloop.Input) {
	if !b.typing {
		b.typing = !in.Held(lettersOfTheRound...) // one that is still down would repeat into the name
		b.env.TextEntry(b.typing)
	} else if typed := in.Typed(); typed != "" {
		b.name = names.Edit(b.name, typed)
	}
}

// post sends the run, and may do so again. The server keeps only the ticks of the round.
func (b *board) post(roundTicks int) {
	b.typing = false
	b.env.TextEntry(false)
	_ = b.saves.Set("name", b.name)
	query := url.Values{"name": {b.name}, "ticks": {strconv.Itoa(roundTicks)}}
	b.posted = b.env.PostRecording(b.address + "runs/" + b.ticket + "?" + query.Encode())
}

// news is what to tell the player after a round.
func (b *board) news() string {
	switch {
	case b.address == "":
		return ""
	case b.ticket == "":
		return "This round did not count for the leaderboard."
	case b.posting():
		return "The server is checking your run…"
	case b.hasVerdict(), b.posted.Status() == 202:
		return b.posted.Body()
	}
	return "Your run could not be sent. Check your connection."
}
