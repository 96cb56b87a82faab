package main

import (
	"net/url"
	"strconv"

	"github.com/frameloop/frameloop"
)

const maxNameRunes = 16

// A board is the game's side of the leaderboard in ./server. With none, the game is played alone.
type board struct {
	env     *frameloop.Env
	saves   frameloop.Store
	address string // from the page's data-board
	name    []rune

	issued, posted *frameloop.Response
}

func newBoard(env *frameloop.Env, saves frameloop.Store) board {
	b := board{env: env, saves: saves, address: env.Param("board", "")}
	if b.address != "" {
		b.issued = env.Fetch(frameloop.Request{Method: "POST", URL: b.address + "seeds"})
		name, _ := saves.Get("name")
		b.name = []rune(name)
	}
	return b
}

// seed returns the server's seed, once it has answered. A recording chooses Env.Rand's numbers, so they serve only for a round with no rank.
func (b *board) seed() (seed uint64, ready bool) {
	if !b.ranks() {
		return b.env.Rand().Uint64(), b.issued == nil || b.issued.Done()
	}
	seed, _ = strconv.ParseUint(b.issued.Body(), 10, 64)
	return seed, true
}

func (b *board) ranks() bool     { return b.issued.Status() == 200 }
func (b *board) wantsName() bool { return b.ranks() && b.posted == nil }
func (b *board) posting() bool   { return b.posted != nil && !b.posted.Done() }

// takeName edits the name, and posts the run when the player says so.
func (b *board) takeName(in frameloop.Input, post bool) {
	for _, r := range in.Typed() {
		switch {
		case r == '\n':
			post = true
		case r == '\b':
			b.name = b.name[:max(0, len(b.name)-1)]
		case len(b.name) < maxNameRunes:
			b.name = append(b.name, r)
		}
	}
	post = post || in.Pressed(frameloop.PadA, frameloop.PadStart)
	b.env.TextEntry(!post)
	if post {
		_ = b.saves.Set("name", string(b.name)) // the page is told of an error
		b.posted = b.env.PostRecording(b.address + "runs/" + b.issued.Body() + "?name=" + url.QueryEscape(string(b.name)))
	}
}

// news is what to tell the player after a round, if there is a server.
func (b *board) news() string {
	switch {
	case b.address == "":
		return ""
	case !b.ranks():
		return "The leaderboard did not answer."
	case b.posting():
		return "The server is checking your run…"
	case b.posted.Err() != nil:
		return "Your run could not be sent."
	}
	return b.posted.Body() // the rank, or why there is none
}
