package frametest

import (
	"maps"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/novelty"
	"github.com/frameloop/frameloop/internal/snapshot"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

const (
	tripMoves     = 8
	maxGames      = 16 // that are kept for their snapshots
	maxSavedBytes = 128 << 20
	framesASave   = 600 // on the way to a node
)

// A search plays trips. Each returns to a node that was new, and makes some moves from there.
//
// It returns by snapshots, or by playing from the start. Either way it only suspects faults: Explore plays each afresh before it reports one.
type search struct {
	*subject
	*player
	archive novelty.Archive[*node]
	begun   bool // the archive has a node
	sampler snapshot.Sampler
	deepest int // the frames of the longest path

	spent int

	fromStart  bool       // it takes no snapshots
	drifts     bool       // its snapshots are known to miss a part of the game, so a world may come back changed
	games      []*watcher // the one that was last used is last
	saves      []*node
	savedBytes int
}

// A node is the moment after a move. Its path is the moves from the start.
type node struct {
	parent *node
	move   move
	frames int // of its path
	situation
	progress bool // see [novelty.Archive.Add]

	sum       uint64
	restarts  bool // in a rehearsal the scene asked to end during the move, so what follows is yet to be seen
	restarted bool // the move has been seen to end the scene
	saved     *saved
}

func (n *node) path() (moves []move) {
	for ; n != nil; n = n.parent {
		moves = append(moves, n.move)
	}
	slices.Reverse(moves)
	return moves
}

func (n *node) lastMove() *move {
	if n == nil {
		return new(move)
	}
	return &n.move
}

// firstMove gives the files time to arrive, and the scene time to ask about its input.
var firstMove = move{frames: 3}

func (s *search) newGame() *watcher {
	var options []Option
	if s.fromStart {
		s.dropGames(0)
	} else {
		s.dropGames(maxGames - 1)
		options = []Option{Attr("record", "off")}
	}
	w := s.watch(plan{listAt: never}, options...)
	s.games = append(s.games, w)
	w.start(w.settings)
	return w
}

func (s *search) dropGames(keep int) {
	for len(s.games) > keep {
		s.games[0].finish()
		s.games = slices.Delete(s.games, 0, 1)
	}
}

// pick takes a late node less often if the way to it must be played, or one field that only grows would get all the time.
func (s *search) pick() *node {
	const cheapFrames = 300
	for {
		if n := s.archive.Pick(s.random); !s.fromStart || s.chance(cheapFrames/float64(n.frames)) {
			return n
		}
	}
}

// trip returns the node that it ends at, and whether something is wrong there: a fault, or a world that is not as it was.
func (s *search) trip() (end *node, suspect bool) {
	before := s.budget.spent
	defer func() { s.spent += s.budget.spent - before }()
	var w *watcher
	if !s.begun {
		w = s.newGame()
		end = s.extend(w, nil, firstMove)
		s.begun = !w.done
		if !end.restarts {
			s.save(w, end)
		}
	} else if w, end, suspect = s.returnTo(s.pick()); suspect {
		return end, true
	}
	if !w.done && (end.asked.Pointer || end.asked.Text) && (end.sights == nil || s.chance(0.25)) {
		end.sights = w.look()
	}
	moves := tripMoves
	if s.fromStart { // the way here has cost more
		moves += end.frames / 40
	}
	for ; moves > 0 && !w.done && !end.restarts && !s.budget.over(); moves-- {
		if end = s.extend(w, end, s.next(&end.move, &end.situation)); end.progress {
			moves = max(moves, tripMoves)
		}
	}
	if !s.fromStart && !w.done && w.waits() { // its answers would come to another moment's world
		for range firstMove.frames {
			w.frame()
		}
		w.done = w.done || w.waits()
	}
	return end, w.fault != nil
}

// extend makes a new move, and gives the archive the node that it leads to.
func (s *search) extend(w *watcher, from *node, m move) *node {
	n := &node{parent: from, move: m, frames: m.frames}
	if from != nil {
		n.frames, n.sights = from.frames+m.frames, from.sights
	}
	before := w.world
	if w.perform(from.lastMove(), &m); w.done {
		return n
	}
	n.restarts, n.restarted = w.asksToEnd, w.world != before
	s.observe(w, n)
	s.deepest = max(s.deepest, n.frames)

	// What the scene asks about tells its screens apart, and so does whether it is paused.
	readings := append(s.sampler.Sample(w.scene), label(askedField, &n.asked), label(pausedField, &n.paused))
	if n.restarts { // only its saved values reach the next scene
		readings = []snapshot.Reading{label(savedField, &w.page.disk.items)}
	}
	n.progress = s.archive.Add(n, n.frames, readings)
	return n
}

// The fields that a search adds to a scene's own.
const (
	askedField = iota + 1
	pausedField
	savedField
)

func label(field uint64, of any) snapshot.Reading {
	return snapshot.Reading{Field: field, Value: float64(uint32(snapshot.Checksum(of))), Scale: snapshot.Label, Weight: 1}
}

func (s *search) observe(w *watcher, n *node) {
	n.sum, n.asked, n.paused = w.sum(), w.stage.TakeAsked(), w.stage.State() == lifecycle.Paused
	n.width, n.height = w.Size()
	if n.parent != nil && slices.Equal(n.asked.Buttons, n.parent.asked.Buttons) {
		n.asked.Buttons = n.parent.asked.Buttons // for the memory
	} else {
		s.learn(n.asked)
	}
}

// returnTo plays on to a node from the nearest snapshot before it. It stops early at a node where something is wrong.
func (s *search) returnTo(target *node) (w *watcher, at *node, suspect bool) {
	var way []*node
	restarts := false
	for at = target; at != nil && (restarts || at.saved == nil || at.saved.game.done); at = at.parent {
		way, restarts = append(way, at), restarts || at.restarts || at.restarted
	}
	sinceSave := 0
	if at != nil {
		w = at.saved.restore()
		s.games = append(slices.DeleteFunc(s.games, func(other *watcher) bool { return other == w }), w)
	} else {
		w, sinceSave = s.newGame(), framesASave
	}
	// Only a game that has no snapshots yet may restart.
	lastRestart := slices.IndexFunc(way, func(n *node) bool { return n.restarts || n.restarted })
	for i, n := range slices.Backward(way) {
		if w.perform(at.lastMove(), &n.move); w.done {
			return w, n, true
		}
		if at = n; n.restarts {
			n.restarts, n.restarted = false, true
			s.observe(w, n)
		} else if !s.drifts && w.sum() != n.sum || w.done || w.asksToEnd {
			return w, n, true
		}
		if sinceSave += n.move.frames; (i == 0 || sinceSave >= framesASave) && (lastRestart < 0 || i <= lastRestart) && s.save(w, n) {
			sinceSave = 0
		}
	}
	return w, at, false
}

// saved is a moment of a game, with its stage and its page.
type saved struct {
	game     *watcher
	snapshot snapshot.Snapshot
	mark     *stage.Mark

	now          time.Duration
	frames, tick int
	view         stage.View
	mouse        mouse
	fingers      map[int]input.Contact
	pads         map[int]padState
}

// save reports false if the game is waiting for something outside its world, or might once it is restored.
func (s *search) save(w *watcher, n *node) bool {
	if s.fromStart || w.done || w.waits() {
		return false
	}
	w.stage.Rehearse(func() { w.asksToEnd = true })
	v := &saved{game: w, now: w.now, frames: w.frames, tick: w.tick, view: w.page.view, mouse: w.mouse, fingers: maps.Clone(w.fingers), pads: map[int]padState{}}
	for number, pad := range w.page.pads {
		v.pads[number] = *pad
	}
	mark, parts := w.stage.Mark()
	v.mark = mark
	v.snapshot.Take(new(append(parts, w.held, w.page.disk.items)))
	if v.snapshot.HasChannel() {
		s.drifts = true
		return false
	}

	if n.saved == nil {
		s.saves = append(s.saves, n)
	} else {
		s.savedBytes -= n.saved.snapshot.Bytes()
	}
	n.saved, s.savedBytes = v, s.savedBytes+v.snapshot.Bytes()
	for s.savedBytes > maxSavedBytes && len(s.saves) > 1 {
		i, last := 1+s.random.IntN(len(s.saves)-1), len(s.saves)-1 // never the first, which most paths begin with
		s.savedBytes -= s.saves[i].saved.snapshot.Bytes()
		s.saves[i].saved, s.saves[i], s.saves = nil, s.saves[last], s.saves[:last]
	}
	return true
}

func (v *saved) restore() *watcher {
	w := v.game
	v.snapshot.Restore()
	w.now, w.frames, w.tick, w.page.view, w.mouse, w.fingers = v.now, v.frames, v.tick, v.view, v.mouse, maps.Clone(v.fingers)
	w.page.link = link{made: w.page.link.made}
	clear(w.page.stretches)
	clear(w.page.pads)
	for number, pad := range v.pads {
		w.page.pads[number] = &pad
	}
	w.asksToEnd = false
	w.stage.ReturnTo(v.mark)
	return w
}

// waits reports whether a file, an answer, a task or a relay has more to bring.
func (w *watcher) waits() bool {
	pending := &w.world.Pending
	return len(w.page.network.exchanges)+len(pending.Tasks)+len(pending.Connections) > 0 || w.stage.State() == lifecycle.Loading
}

// look draws the scene once more, and returns what is in the picture.
func (w *watcher) look() *sights {
	const shapesATick = 10 // about, in what they cost
	w.draws, w.page.blind = true, false
	w.stage.Redraw()
	w.page.blind = true
	w.budget.spent += len(w.page.picture.Shapes) / shapesATick
	width, height := w.Size()
	return sightsOf(w.page.picture, width, height)
}
