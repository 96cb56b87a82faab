package online

import (
	"errors"
	"strconv"

	"github.com/frameloop/frameloop/internal/netplay/wire"
)

// The errors that end a match. Each has words that a game can show to its player. Use [errors.Is] to tell them apart.
var (
	// ErrNoServer comes at once if the first try to connect fails, and otherwise a minute after a cut.
	ErrNoServer = errors.New("the server could not be reached")
	// ErrFull is for the relay's limits on rooms, on watchers, and on what one address may have.
	ErrFull = errors.New("the server is full; try again later")
	// ErrClosing is for a relay that is shutting down.
	ErrClosing = errors.New("the server is shutting down; try again in a moment")
	// ErrOtherBuild is for a match whose first player has another program, number of seats or tick rate.
	ErrOtherBuild = errors.New("the other players have another version of the game; everyone should reload the page")
	// ErrGone is for a match that was no longer there after a cut.
	ErrGone = errors.New("the match is over: the server has restarted, or everyone had left")
	// ErrTooLong is for the relay's limits on a match's length and on its log.
	ErrTooLong = errors.New("the match has reached the server's limit on its length")
	// ErrDiverged means that the World breaks its rules. The error's text gives the first tick whose checksums
	// differed. Every 60th tick is compared.
	ErrDiverged = errors.New("the players' worlds differ")
	// ErrReplaced means that another page has come back to this seat.
	ErrReplaced = errors.New("this seat is now played from another page")
	// ErrRefused is for a message that was too frequent, or that the other side did not understand.
	ErrRefused = errors.New("the game and the server do not understand each other")
)

// A detailed error is one of the above, in other words.
type detailed struct {
	kind error
	text string
}

func (e *detailed) Error() string { return e.text }
func (e *detailed) Unwrap() error { return e.kind }

func errorFor(why wire.Reason) error {
	switch why {
	case wire.Unreachable:
		return ErrNoServer
	case wire.Full:
		return ErrFull
	case wire.TooManyFromHere:
		return &detailed{ErrFull, "the server has too many games from this address; close some, or try again later"}
	case wire.Closing:
		return ErrClosing
	case wire.OtherBuild:
		return ErrOtherBuild
	case wire.OtherTickRate:
		return &detailed{ErrOtherBuild, "the other players' pages have another tick rate; everyone should reload the page"}
	case wire.Gone:
		return ErrGone
	case wire.TooLong:
		return ErrTooLong
	case wire.Replaced:
		return ErrReplaced
	case wire.TooFast:
		return &detailed{ErrRefused, "the game sent more messages than the server allows"}
	}
	return ErrRefused
}

// divergence takes where the worlds differ, if that is known.
func divergence(tick int, where string) error {
	text := ErrDiverged.Error() + " after tick " + strconv.Itoa(tick)
	if where != "" {
		text += ": " + where
	}
	return &detailed{ErrDiverged, text}
}

var errStep = errors.New("an online match needs a fixed step, at one tick rate of up to " + strconv.Itoa(wire.MaxTickRate) +
	"; check the page's timestep and tick-rate")
