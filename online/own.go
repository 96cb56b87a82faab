package online

import "github.com/frameloop/frameloop/internal/netplay/plain"

// slideTicks is in how many ticks in a row a number must change to count as a stick's or a pointer's.
const slideTicks = 4

// own decides which of this player's inputs to send.
//
// Each change gets a tick to itself, so that no press is lost. After a stall, changes therefore wait in line. A stick
// that moves in every tick would keep that line as long for ever, so its changes are skipped until the line is gone.
type own[I comparable] struct {
	codec    *plain.Codec[I]
	previous I
	streaks  []int // for each field, in how many ticks in a row it has changed, if it is a number
}

func newOwn[I comparable](codec *plain.Codec[I]) own[I] {
	return own[I]{codec: codec, streaks: make([]int, codec.Fields())}
}

// next takes one tick's input, and the latest that the seat has been given.
func (o *own[I]) next(input I, latest string, backedUp bool) (encoded string, send bool) {
	o.codec.Changes(&o.previous, &input, func(field int, differs, isNumber bool) {
		o.streaks[field]++
		if !differs || !isNumber {
			o.streaks[field] = 0
		}
	})
	o.previous = input
	encoded = o.codec.Encode(&input)
	if encoded == latest || !backedUp {
		return encoded, encoded != latest
	}
	given := o.codec.Decode(latest)
	o.codec.Changes(&given, &input, func(field int, differs, _ bool) {
		send = send || differs && o.streaks[field] < slideTicks
	})
	return encoded, send
}
