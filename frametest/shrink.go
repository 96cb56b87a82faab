package frametest

import "slices"

// shrink returns a fault as the fewest and plainest moves give it, as far as the budget allows.
func (e *explorer) shrink(moves []move, f *fault) *fault {
	if f.kind == builtOtherwise {
		return f
	}
	s := shrinker{subject: e.subject, moves: moves, kind: f.kind, compares: f.kind == twoResults || f.kind == changedByDraw}
	if !s.try(moves) {
		if s.compares = true; !s.try(moves) {
			return f // it does not come every time
		}
	}
	for shrunk := true; shrunk && !s.budget.over(); {
		before := s.size()
		s.dropMoves()
		s.simplifyMoves()
		shrunk = s.size() < before
	}
	// Only a close look has the very tick of a NaN, and the field of a difference.
	s.budget = toExplain()
	if c := s.compareLive(s.moves, suspectPlays, false); c.fault != nil && c.fault.kind == f.kind {
		return c.report()
	}
	if s.fault != nil && s.fault.message != "" {
		return s.fault
	}
	return f
}

type shrinker struct {
	*subject
	kind     string
	compares bool // the fault shows only if each frame is drawn and compared
	moves    []move
	fault    *fault // that they give
}

// try keeps other moves if they give the same kind of fault.
func (s *shrinker) try(moves []move) (kept bool) {
	const plays = 4
	var w *watcher
	var f *fault
	if s.compares {
		c := s.compareLive(moves, plays, false)
		w, f = c.first, c.fault
	} else {
		w = s.live(moves).run(plan{listAt: never}).finish()
		f = w.fault
	}
	if kept = f != nil && f.kind == s.kind; kept {
		s.moves, s.fault = moves[:w.moves], f
	}
	return kept
}

func (s *shrinker) size() (size int) {
	for _, m := range s.moves {
		size += 1 + m.frames + len(m.held)
	}
	return size
}

// dropMoves leaves out ever shorter stretches.
func (s *shrinker) dropMoves() {
	for length := max(1, len(s.moves)/2); length > 0; length /= 2 {
		for end := len(s.moves); end >= length && !s.budget.over(); end = min(end-length, len(s.moves)) {
			s.try(slices.Concat(s.moves[:end-length], s.moves[end:]))
		}
	}
}

// simplifications each make a move plainer, and report whether it was not so already.
var simplifications = []func(m, last *move) bool{
	func(m, _ *move) bool { return replace(&m.event, noEvent) },
	func(m, _ *move) bool { return replace(&m.sticks, [2]point{}) },
	func(m, _ *move) bool { return replace(&m.wheel, point{}) },
	func(m, _ *move) bool { return replace(&m.text, "") },
	func(m, _ *move) bool { return replace(&m.glides, false) },
	func(m, last *move) bool { return replace(&m.mouse, last.mouse) },
	func(m, _ *move) bool { return cut(&m.fingers, 0, len(m.fingers)) },
	func(m, _ *move) bool { return cut(&m.tapped, 0, len(m.tapped)) },
	func(m, _ *move) bool { return cut(&m.held, 0, 1) },
	func(m, _ *move) bool { return cut(&m.held, 1, 2) },
	func(m, _ *move) bool { return cut(&m.held, 2, 3) },
	func(m, _ *move) bool { return replace(&m.frames, (m.frames+1)/2) },
	func(m, _ *move) bool { return replace(&m.frames, m.frames-m.frames/4) },
}

func replace[T comparable](value *T, with T) (changed bool) {
	changed, *value = *value != with, with
	return changed
}

func cut[T any](items *[]T, from, to int) (changed bool) {
	if changed = from < to && to <= len(*items); changed {
		*items = slices.Concat((*items)[:from], (*items)[to:])
	}
	return changed
}

func (s *shrinker) simplifyMoves() {
	for _, simplify := range simplifications {
		// All at once first, as most of a kind of input is mostly of no use.
		s.simplify(simplify, 0, len(s.moves))
	}
	for i := 0; i < len(s.moves); i++ {
		for _, simplify := range simplifications {
			for s.simplify(simplify, i, i+1) {
				continue
			}
		}
	}
}

func (s *shrinker) simplify(simplify func(m, last *move) bool, from, to int) (kept bool) {
	if to > len(s.moves) || s.budget.over() {
		return false
	}
	moves, changed := slices.Clone(s.moves), false
	for i := from; i < to; i++ {
		last := new(move)
		if i > 0 {
			last = &moves[i-1]
		}
		changed = simplify(&moves[i], last) || changed
	}
	return changed && s.try(moves)
}
