// Package film measures from small pictures of a page how fast it moves, and whether it leaps.
//
// It looks for positive evidence: a part of one picture that another film shows at another time.
// Parts that are merely different, as sparks and integration errors are, prove nothing.
package film

import (
	"encoding/binary"
	"errors"
)

// The size of every picture. A quarter of the window's width keeps a ball of a few pixels, and is quick to compare.
const (
	Width  = 320
	Height = 200
)

const (
	// tolerance is how far a channel may differ, in 255, between pixels that are alike.
	tolerance = 12
	// FewPixels is the least that counts as something to see.
	FewPixels = 3
)

// A Picture is what a page showed at one moment, row by row. It is never changed.
type Picture [Width * Height]pixel

type pixel [3]uint8

// Changed returns the picture with some changes made, or itself if there are none. The changes are stretches of
// pixels: each has its row, its left and its right end, as big-endian uint16, and then red, green and blue for each.
func (p *Picture) Changed(changes []byte) (*Picture, error) {
	if len(changes) == 0 {
		return p, nil
	}
	changed := *p
	for len(changes) >= 6 {
		number := func(i int) int { return int(binary.BigEndian.Uint16(changes[2*i:])) }
		y, left, right := number(0), number(1), number(2)
		if y >= Height || left >= right || right > Width || len(changes) < 6+3*(right-left) {
			break
		}
		changes = changes[6:]
		for x := left; x < right; x++ {
			changed[y*Width+x], changes = pixel(changes), changes[3:]
		}
	}
	if len(changes) > 0 {
		return nil, errors.New("a picture of the page arrived damaged")
	}
	return &changed, nil
}

// difference is the largest difference in any channel.
func (a pixel) difference(b pixel) int {
	of := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	return int(max(of(a[0], b[0]), of(a[1], b[1]), of(a[2], b[2])))
}

func (a pixel) unlike(b pixel) bool { return a != b && a.difference(b) > tolerance }

// Alike reports whether two pictures show the same.
func Alike(a, b *Picture) bool {
	differing := 0
	for i := 0; a != b && i < len(a) && differing < FewPixels; i++ {
		if a[i].unlike(b[i]) {
			differing++
		}
	}
	return differing < FewPixels
}

// Unlike counts the pixels in which two pictures differ.
func Unlike(a, b *Picture) int { return len(changed(b, a, a)) }

// edges counts the pixels that are unlike the one before or the one above. Each thing in a picture adds some, wherever it is.
func (p *Picture) edges() (count int) {
	for i := Width; i < len(p); i++ {
		if p[i].unlike(p[i-1]) || p[i].unlike(p[i-Width]) {
			count++
		}
	}
	return count
}

// distance adds up how far two pictures differ at some places.
func distance(a, b *Picture, places []int) (sum int) {
	for _, i := range places {
		sum += a[i].difference(b[i])
	}
	return sum
}

// An envelope is the range of each pixel over some time, and over the pixels beside it.
// A picture that is a moment early, or a few pixels off, still lies inside it.
type envelope struct{ low, high Picture }

func envelopeOf(shots []Shot) *envelope {
	e := &envelope{*shots[0].Picture, *shots[0].Picture}
	for n, shot := range shots[1:] {
		before := shots[n].Picture
		for i := range shot.Picture {
			if shot.Picture[i] != before[i] {
				e.include(i, shot.Picture[i], shot.Picture[i])
			}
		}
	}
	for _, stride := range []int{1, Width} {
		narrow := *e
		for i := stride; i < len(e.low); i++ {
			if narrow.low[i] != narrow.low[i-stride] || narrow.high[i] != narrow.high[i-stride] {
				e.include(i, narrow.low[i-stride], narrow.high[i-stride])
				e.include(i-stride, narrow.low[i], narrow.high[i])
			}
		}
	}
	return e
}

func (e *envelope) include(i int, low, high pixel) {
	for c := range low {
		e.low[i][c], e.high[i][c] = min(e.low[i][c], low[c]), max(e.high[i][c], high[c])
	}
}

// excludes reports whether a picture lies outside the envelope at one place.
func (e *envelope) excludes(p *Picture, i int) bool {
	if p[i] == e.low[i] {
		return false
	}
	for c, value := range p[i] {
		if int(value) < int(e.low[i][c])-tolerance || int(value) > int(e.high[i][c])+tolerance {
			return true
		}
	}
	return false
}

// outliers returns the places at which a picture lies outside the envelope.
func (e *envelope) outliers(p *Picture) (places []int) {
	for i := range p {
		if e.excludes(p, i) {
			places = append(places, i)
		}
	}
	return places
}
