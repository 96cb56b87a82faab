// Package wire is what a game and a relay say to each other.
//
// A message is some records in a row. A game sends one record a message. Recordings hold what a game has heard,
// so a change to the meaning of a record needs a new [Version] and a new version of their format.
package wire

import "encoding/binary"

// Version is that of the protocol.
const Version = 1

// The limits that both sides rely on.
const (
	MaxSeats        = 8
	MaxTickRate     = 240
	MaxInputBytes   = 256
	MaxMessageBytes = 512 // from a game
	MaxUnanswered   = 256 // inputs that a game has sent, and has yet to find in the log
	MaxNumber       = 1<<31 - 1

	// CheckTicks is how far apart the ticks are whose checksums are compared.
	CheckTicks = 60
	// MaxSlice is the most ticks that a match runs for one RunTo.
	MaxSlice = 1000
)

// MaxAhead returns how many ticks a match may run past the closed one: two thirds of a second. That bounds a rollback.
func MaxAhead(tickRate float64) int { return int(tickRate*2/3) + 2 }

// A Kind is a kind of Record.
type Kind uint8

// The kinds.
const (
	// A match's log is made of these. Each changes a Seat from the tick Number on. A seat has at most one for each tick, in order.
	// The Number 0 is the first tick that the seat can have: see [Ticks].

	Input    Kind = iota // its player holds Data. A game sends this too, with the tick that it wishes for
	Released             // its player is not at the keys, and holds nothing
	Joined               // it has a player
	Left                 // it has none

	// From a game.

	Hello // Number is the Version, and Data a [Greeting]
	Ping  // Number is the game's clock, in ms
	Sum   // Data has the checksum of the tick Number
	Away  // asks for a Released
	Leave // gives up the seat

	// From a relay.

	Welcome // Data is a [Place]. The log follows
	Current // all that was in the log at the Welcome has been sent
	Closed  // the log has all that it will ever have up to the tick Number
	Pong    // the Ping whose number is in Data came at Number, in ms of the match
	Ended   // for the [Reason] in Number. Data has a tick

	// From a game's own connection, to its match.

	Cut        // the relay is out of reach for now
	RunTo      // the tick Number, in place of the next
	Begin      // the match has caught up
	RoundTrip  // takes Number ms
	ClosedMore // is Closed for Number ticks after the last, which takes fewer bytes in a recording

	kinds
)

// InLog reports whether a log has records of this kind.
func (k Kind) InLog() bool { return k <= Left }

// A Record is one statement. Its Kind says what the other fields mean.
type Record struct {
	Kind   Kind
	Seat   int
	Number int
	Data   string
}

// Ticks has the tick of each seat's latest record. A stick changes in every tick, so a record of the next tick leaves that out.
type Ticks [MaxSeats]int

// Omit takes the next record of a log, and returns it with the Number 0 if that is enough.
func (t *Ticks) Omit(r Record) Record {
	next := t[r.Seat] + 1
	if t[r.Seat] = r.Number; r.Number == next {
		r.Number = 0
	}
	return r
}

// Fill undoes Omit.
func (t *Ticks) Fill(r Record) Record {
	if r.Number == 0 {
		r.Number = t[r.Seat] + 1
	}
	t[r.Seat] = r.Number
	return r
}

// A record is a byte with its Kind and its Seat, then its Number and the length of its Data as varints, and then its Data.
// A short Input with the Number 0 has no varints: its length is added to shortInput, in place of its Kind.
const shortInput, shortLengths = kinds, 256/MaxSeats - int(kinds)

// Append adds the record to a message. A copy of it at each call would add to every online game's download.
//
//go:noinline
func (r Record) Append(message []byte) []byte {
	if r.Kind == Input && r.Number == 0 && len(r.Data) < shortLengths {
		return append(append(message, byte((int(shortInput)+len(r.Data))*MaxSeats+r.Seat)), r.Data...)
	}
	message = append(message, byte(int(r.Kind)*MaxSeats+r.Seat))
	message = binary.AppendUvarint(message, uint64(r.Number))
	message = binary.AppendUvarint(message, uint64(len(r.Data)))
	return append(message, r.Data...)
}

// Parse returns the first record of a message and its size, which is 0 if there is no valid one.
func Parse(message []byte) (r Record, size int) {
	if len(message) == 0 {
		return Record{}, 0
	}
	var number, length uint64
	kind, rest, ok := Kind(message[0]/MaxSeats), message[1:], true
	if kind >= shortInput {
		kind, length = Input, uint64(kind-shortInput)
	} else {
		rest, ok = unpack(rest, &number, &length)
	}
	if !ok || number > MaxNumber || length > MaxInputBytes || int(length) > len(rest) {
		return Record{}, 0
	}
	r = Record{Kind: kind, Seat: int(message[0] % MaxSeats), Number: int(number), Data: string(rest[:length])}
	return r, len(message) - len(rest) + int(length)
}

// Pack returns numbers as the Data of a record.
func Pack(numbers ...uint64) string {
	var data []byte
	for _, n := range numbers {
		data = binary.AppendUvarint(data, n)
	}
	return string(data)
}

// Unpack undoes Pack, and reports false if the data is anything else.
func Unpack(data string, numbers ...*uint64) bool {
	rest, ok := unpack([]byte(data), numbers...)
	return ok && len(rest) == 0
}

func unpack(data []byte, numbers ...*uint64) (rest []byte, ok bool) {
	for _, n := range numbers {
		value, size := binary.Uvarint(data)
		if size <= 0 {
			return nil, false
		}
		*n, data = value, data[size:]
	}
	return data, true
}
