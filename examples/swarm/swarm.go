package main

import (
	"math"
	"math/rand/v2"

	"github.com/frameloop/frameloop"
)

const (
	bugCount = 2000
	// Bugs circle between these distances from the middle, until they hunt.
	ringInner, ringOuter = 440, arenaRadius - 20
)

// A kind is a species of bug.
type kind struct {
	sprite         int
	health, points int
	radius, speed  float64
	color          frameloop.Color
}

var (
	mite   = kind{sprite: 0, health: 1, points: 1, radius: 7, speed: 88, color: frameloop.RGB(0xff5fb0)}
	beetle = kind{sprite: 1, health: 4, points: 10, radius: 11, speed: 62, color: frameloop.RGB(0x5cf0a8)}
	brute  = kind{sprite: 2, health: 24, points: 100, radius: 19, speed: 44, color: frameloop.RGB(0xffb040)}
)

type bug struct {
	body
	*kind
	wounds       int
	hunts        bool
	orbit        float64 // its distance from the middle, while it circles
	ageSeconds   float64
	flashSeconds float64
}

// A swarm never shrinks: a bug that dies is replaced on the ring.
type swarm struct {
	bugs [bugCount]bug
	rng  *rand.Rand

	// A grid finds the bugs near a place. Each cell is a list that runs through next, with indexes from 1.
	first, crowd [gridSide * gridSide]int16
	next         [bugCount]int16
}

const (
	cellSize = 24
	gridSide = 2*arenaRadius/cellSize + 6
)

// cellOf never returns one at the grid's edge, so each has all its neighbours.
func cellOf(at vec) int {
	index := func(n float64) int { return min(max(int(n/cellSize+gridSide/2), 1), gridSide-2) }
	return index(at.y)*gridSide + index(at.x)
}

func (s *swarm) hatch(b *bug) {
	*b = bug{kind: &mite, orbit: ringInner + (ringOuter-ringInner)*s.rng.Float64()}
	if roll := s.rng.IntN(100); roll < 1 {
		b.kind = &brute
	} else if roll < 13 {
		b.kind = &beetle
	}
	b.body = bodyAt(polar(b.orbit, 2*math.Pi*s.rng.Float64()), vec{})
}

// move returns the bug that is nearest to the prey.
func (s *swarm) move(t frameloop.Tick, prey vec) (nearest *bug) {
	s.fillGrid()
	least := math.Inf(1)
	for i := range s.bugs {
		b := &s.bugs[i]
		at := b.at()
		want := prey.minus(at)
		if distance := want.length(); distance < least && b.harms() {
			nearest, least = b, distance
		}
		if b.hunts {
			// It edges toward the emptier cell, which keeps a crowd apart with no look at each pair.
			cell := cellOf(at)
			room := vec{float64(s.crowd[cell-1] - s.crowd[cell+1]), float64(s.crowd[cell-gridSide] - s.crowd[cell+gridSide])}
			want = want.atMost(b.speed).plus(room.times(9))
		} else {
			out := at.times(1 / max(1, at.length()))
			want = vec{-out.y, out.x}.times(0.7 * b.speed).plus(out.times(b.orbit).minus(at).atMost(b.speed))
		}
		b.steer(t, want, 3)
		b.move(t)
		b.ageSeconds += t.Seconds
		b.flashSeconds -= t.Seconds
	}
	return nearest
}

// harms reports whether the bug has faded in, and so can hit and be hit.
func (b *bug) harms() bool { return b.ageSeconds >= 1 }

func (s *swarm) fillGrid() {
	clear(s.first[:])
	clear(s.crowd[:])
	for i := range s.bugs {
		cell := cellOf(s.bugs[i].at())
		s.next[i], s.first[cell] = s.first[cell], int16(i+1)
		s.crowd[cell]++
	}
}

// touching returns a bug that touches a small circle, or nil.
func (s *swarm) touching(at vec, radius float64) *bug {
	middle := cellOf(at)
	for row := middle - gridSide; row <= middle+gridSide; row += gridSide {
		for _, i := range s.first[row-1 : row+2] {
			for ; i != 0; i = s.next[i-1] {
				if b := &s.bugs[i-1]; b.harms() && b.at().minus(at).length() < b.radius+radius {
					return b
				}
			}
		}
	}
	return nil
}
