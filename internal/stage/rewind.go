package stage

import (
	"strconv"

	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/world"
)

// After [Stage.KeepHistory], a seek starts from a snapshot and not from a fresh scene.
//
// A snapshot misses some state, such as a closure's variables. So a restored world obeys three rules:
//
//  1. Each tick that has a checksum from the first pass is compared with it. A seek to a tick that has none runs on to the next that has.
//  2. After a difference, the scene is rebuilt, and no more snapshots are taken.
//  3. It runs no tick that the first pass has not, and never goes live. The scene is rebuilt first.

// An Inspector looks into worlds. That takes package reflect, which a Stage must not import.
type Inspector interface {
	Save(*world.World) SavedWorld
	Checksum(*world.World) uint64
	// NoteBefore is given the world before the last tick of a seek, and before each tick of play while Watching.
	NoteBefore(w *world.World, tick int)
	Watching() bool
}

// A SavedWorld is a snapshot.
type SavedWorld struct {
	Restore   func()
	Bytes     int // of memory that it holds
	WorkBytes int // a world of this many bytes of numbers would take as long to sum

	HasChannel bool // so it must not be restored
}

// A Saver is a Service with state that a seek must put back. It may be asked to do so many times.
type Saver interface {
	Save() (restore func())
}

// past is a *rewinder. As an interface, it keeps this file out of the programs that do not call KeepHistory.
type past interface {
	beforeTick(loop.Tick)
	afterTick(loop.Tick)
	review()
	rewind(r *recording.Replayer, tick int) (done bool)
	rebuild()
	atLastTick() bool
	forgetMoments()
	refuse(cause string)
	cut(text string) string
}

type rewinder struct {
	stage     *Stage
	inspector Inspector
	history
	refusal string // why it takes no more snapshots, or ""
	sinceRestore
}

// sinceRestore counts only while the world is a restored one.
type sinceRestore struct {
	lastTick int    // of the first pass
	lastSum  uint64 // of the world as that left it
	lastDue  bool   // lastTick has run again, and has yet to be compared

	divergence, summary string // as the first pass left them
	differs             bool

	target   int     // of the latest seek
	atTarget *moment // while the seek runs on to a checksum
}

// KeepHistory has the Stage keep snapshots of up to about maxBytes. Call it before Open.
// The function that it returns says why seeks no longer use them, or gives "".
func (s *Stage) KeepHistory(inspector Inspector, maxBytes int) (refusal func() string) {
	p := &rewinder{stage: s, inspector: inspector, history: history{maxBytes: maxBytes}}
	s.past, s.services = p, append(s.services, p)
	return func() string { return p.refusal }
}

// Notice implements [Service].
func (p *rewinder) Notice(n Notice) {
	switch n {
	case SceneEnded:
		p.history, p.sinceRestore = history{maxBytes: p.maxBytes}, sinceRestore{}
		if s := p.stage; s.Restored() {
			s.replay.restored = false
		}
	case SceneBuilt:
		p.afterTick(loop.Tick{})
	}
}

func (p *rewinder) forgetMoments() { p.moments = nil }

func (p *rewinder) beforeTick(t loop.Tick) {
	s := p.stage
	if s.seeking() && t.Number == p.seeksTo() || !s.seeking() && p.inspector.Watching() {
		p.inspector.NoteBefore(s.world, t.Number)
	}
}

func (p *rewinder) seeksTo() int {
	if p.stage.Restored() {
		return p.target
	}
	return p.stage.replay.seekTo
}

// afterTick comes before anything else has reached the world, both live and in a replay.
func (p *rewinder) afterTick(t loop.Tick) {
	switch s := p.stage; {
	case s.world.Fault() != "" || p.refusal != "":
	case s.Restored():
		p.compare(t)
	case !s.live() || s.recorder != nil && !s.recorder.Full():
		p.keep(t)
	}
}

func (p *rewinder) keep(t loop.Tick) {
	var m *moment
	if p.wantsMoment(t.Number) {
		m = p.save(t)
	}
	switch {
	case m != nil && m.world.HasChannel:
		p.refuse("the scene holds a channel, which a snapshot cannot restore. If no tick waits for it, tag it `frameloop:\"-\"`.")
	case m != nil && !p.add(m):
		p.refuse("the scene holds too much memory for snapshots. Tag large fields that never change with `frameloop:\"-\"`.")
	case m != nil || p.wantsSum(t.Number):
		p.addSum(t.Number, p.inspector.Checksum(p.stage.world))
	}
}

func (p *rewinder) refuse(cause string) {
	p.refusal, p.moments = "Each seek now replays the run from its start, as "+cause, nil
}

func (p *rewinder) save(t loop.Tick) *moment {
	m := &moment{tick: t, world: p.inspector.Save(p.stage.world)}
	for _, service := range p.stage.services {
		if saver, ok := service.(Saver); ok {
			m.services = append(m.services, saver.Save())
		}
	}
	return m
}

func (p *rewinder) compare(t loop.Tick) {
	r := p.stage.replay
	if p.hasSum(t.Number) && p.sums[t.Number] != shorten(p.inspector.Checksum(p.stage.world)) {
		p.differs = true
	}
	p.lastDue = t.Number == p.lastTick
	if r.seeks && t.Number == p.target && t.Number < r.seekTo {
		p.atTarget = p.save(t)
		p.atTarget.mark = r.Mark()
	}
}

// review follows each piece of work on a restored world.
func (p *rewinder) review() {
	s, r := p.stage, p.stage.replay
	if p.lastDue && !r.waiting {
		p.lastDue, p.differs = false, p.differs || p.inspector.Checksum(s.world) != p.lastSum
	}
	switch {
	case p.differs || s.world.Fault() != "" || r.Divergence != p.divergence:
		p.fallBack()
	case r.waiting:
	case p.atTarget != nil && r.Tick == r.seekTo:
		p.restore(p.atTarget)
		r.seekTo, p.atTarget = p.target, nil
	case p.atLastTick() && !r.seeks && s.cycle.Playing():
		s.rebuildFor(s.Start)
	}
}

func (p *rewinder) fallBack() {
	s, r := p.stage, p.stage.replay
	p.refuse("a snapshot led to another world at tick " + strconv.Itoa(s.loop.Ticks()) + ". " +
		"Keep all state in the scene's fields, and none in a closure or a package variable. Change no field in Draw.")
	r.Divergence, r.Summary = p.divergence, p.summary // the fresh scene shows whether the replay is at fault too
	if s.cycle.Playing() {
		s.rebuildFor(s.Start)
	} else {
		p.rebuild()
	}
}

// atLastTick is also true at the end of a recording that was full before the first pass ended.
func (p *rewinder) atLastTick() bool {
	return p.stage.replay.Tick == p.lastTick || p.stage.replay.Ended()
}

// rewind begins a seek from a snapshot, unless none would help or the result could not be checked.
func (p *rewinder) rewind(r *recording.Replayer, tick int) (done bool) {
	s, lastTick := p.stage, p.lastTick
	if !s.Restored() {
		lastTick = s.loop.Ticks()
		if s.waitsForFiles() || !s.live() && tick == lastTick && !p.inspector.Watching() {
			return false
		}
	}
	checkedAt := tick
	for checkedAt < lastTick && !p.hasSum(checkedAt) {
		checkedAt++
	}
	from := p.momentBefore(tick)
	if from == nil || checkedAt > min(lastTick, r.Ticks) {
		return false
	}

	if !s.Restored() {
		p.endFirstPass(r)
	}
	p.releaseServices()
	if s.live() {
		s.replay = &replay{Replayer: r, stage: s}
	}
	s.replay.restored = true
	s.aimFor(checkedAt)
	p.target, p.atTarget = tick, nil
	p.restore(from)
	return true
}

func (p *rewinder) endFirstPass(r *recording.Replayer) {
	s := p.stage
	p.sinceRestore = sinceRestore{lastTick: s.loop.Ticks(), lastSum: p.inspector.Checksum(s.world), divergence: r.Divergence, summary: r.Summary}
	r.Begin(nil)
	for _, m := range p.moments {
		r.SkipTo(m.tick.Number)
		m.mark = r.Mark()
	}
}

// releaseServices has them end what the scene has begun. As at the end of a scene, they see an empty world meanwhile.
func (p *rewinder) releaseServices() {
	s := p.stage
	kept := s.world
	s.world = s.emptyWorld(s.paramValues())
	s.inbox.DropPosted()
	s.notify(Rewinding)
	s.world, s.pageParams = kept, s.world.Params
}

func (p *rewinder) restore(m *moment) {
	s, r := p.stage, p.stage.replay
	m.world.Restore()
	for _, restore := range m.services {
		restore()
	}
	r.ReturnTo(m.mark)
	r.owesEnd, r.sceneEnded, p.lastDue = false, false, false
	s.loop = s.loop.Fresh(s.options.Pace())
	s.configureLoop()
	s.loop.BeginAfter(m.tick)
	s.vitals.tick = m.tick.Number
	r.follow()
}

// rebuild replaces a restored world with one that is replayed from its start. Commands for the loop wait for that.
func (p *rewinder) rebuild() {
	s, r := p.stage, p.stage.replay
	tick := r.Tick
	if r.seeks {
		tick = p.target
	}
	s.pauseForSeek()
	s.beginReplay(&replay{Replayer: r.Replayer, rebuilds: true}, whileSeeking)
	s.aimFor(tick)
}

// cut takes a text of the recorder, which has stayed at the end of the first pass.
func (p *rewinder) cut(text string) string {
	if p.atLastTick() {
		return text
	}
	return recording.UpTo(text, p.stage.replay.Tick)
}
