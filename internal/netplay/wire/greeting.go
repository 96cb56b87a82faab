package wire

import (
	"hash/fnv"
	"math"
)

// A Token is a secret that a game makes up. Whoever has it can come back to the seat that it got.
type Token string

const maxTokenBytes = 64

// Rules are what all who play one match must agree on.
type Rules struct {
	Seats    int
	TickRate float64
	Layout   uint64 // sums the type of the input
}

// A Greeting is the first thing that a game says.
type Greeting struct {
	Rules
	Build uint64 // sums the program
	Token Token
	// HasLeft is whether the game has given up the Token's seat. Its Leave went by another socket, and may come later.
	HasLeft bool

	Match    uint64 // the ID of the one to come back to, or 0 for any
	LogBytes int    // how much of its log the game has
}

// Record returns it as a Hello.
func (g Greeting) Record() Record {
	var left uint64
	if g.HasLeft {
		left = 1
	}
	numbers := Pack(uint64(g.Seats), math.Float64bits(g.TickRate), g.Layout, g.Build, left, g.Match, uint64(g.LogBytes))
	return Record{Kind: Hello, Number: Version, Data: numbers + string(g.Token)}
}

// ParseGreeting reads the Data of a Hello.
func ParseGreeting(data string) (g Greeting, ok bool) {
	var seats, rate, left, logBytes uint64
	token, ok := unpack([]byte(data), &seats, &rate, &g.Layout, &g.Build, &left, &g.Match, &logBytes)
	g.Token = Token(token)
	g.Seats, g.TickRate, g.HasLeft, g.LogBytes = int(seats), math.Float64frombits(rate), left != 0, int(logBytes)
	return g, ok && 1 <= seats && seats <= MaxSeats && 1 <= g.TickRate && g.TickRate <= MaxTickRate &&
		logBytes <= MaxNumber && 0 < len(token) && len(token) <= maxTokenBytes
}

// NoSeat is the seat of a watcher.
const NoSeat = -1

// A Place is what a relay gives a game that has greeted it.
type Place struct {
	Match, Seed uint64
	Seat        int
	// A recording may be played by a build whose rules are other than these.
	Seats  int
	Layout uint64
}

// Record returns it as a Welcome.
func (p Place) Record() Record {
	return Record{Kind: Welcome, Data: Pack(p.Match, p.Seed, uint64(p.Seat-NoSeat), uint64(p.Seats), p.Layout)}
}

// ParsePlace reads the Data of a Welcome.
func ParsePlace(data string) (p Place, ok bool) {
	var seat, seats uint64
	ok = Unpack(data, &p.Match, &p.Seed, &seat, &seats, &p.Layout)
	p.Seat, p.Seats = int(seat)+NoSeat, int(seats)
	return p, ok && p.Match != 0 && seat <= seats && seats <= MaxSeats
}

// A Reason is why a match has ended for one game, or never began.
type Reason int

// The reasons.
const (
	Unreachable     Reason = iota + 1 // the game's own connection says this
	Full                              // of rooms or of watchers
	TooManyFromHere                   // connections, rooms or downloads from one address
	Closing                           // the relay is shutting down
	OtherBuild
	OtherTickRate
	Gone     // the match to come back to
	TooLong  // in time or in bytes
	Diverged // at a tick
	Replaced // by another connection with the same token
	Broken   // the other side has broken the protocol
	TooFast
	Slow // to greet, as a tab is that freezes. It may try again
)

// Record returns it as an Ended.
func (r Reason) Record(tick int) Record {
	return Record{Kind: Ended, Number: int(r), Data: Pack(uint64(tick))}
}

// Hash sums a text, for a Greeting's Build or Layout.
func Hash(text string) uint64 {
	sum := fnv.New64a()
	sum.Write([]byte(text))
	return sum.Sum64()
}
