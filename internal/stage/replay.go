package stage

import (
	"slices"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
	"github.com/frameloop/frameloop/internal/world"
)

// A replay is a recording as the source of a Stage's ticks. It is the [recording.World] that the recording plays to.
type replay struct {
	*recording.Replayer
	stage *Stage

	verifies bool // so what no live scene could have had is a divergence
	seeks    bool
	seekTo   int
	restored bool // its world has come from a snapshot
	rebuilds bool // its seek is to the tick of a restored world, which it replaces

	waiting    bool // for files that the recorded scene had by now
	owesEnd    bool // it has ended, and the host has not heard
	sceneEnded bool // the scene has called Stop or Restart

	reported []string // the causes of divergence that the host has heard of
}

func (s *Stage) waitsForFiles() bool { return !s.live() && s.replay.waiting }

func (r *replay) Values() map[string]float64 { return r.stage.world.Values() }

func (r *replay) Apply(c *world.Change) world.Impact {
	if r.sceneEnded && (c.Kind == world.Tick || c.Kind == world.Menu) {
		r.goOnAfter("the scene called Stop or Restart", SceneStopped)
	}
	if r.verifies {
		r.checkPause(c)
	}
	impact := r.stage.apply(c)
	switch {
	case impact == world.Rebuild:
		r.goOnAfter("something changed that the scene's constructor had read", SceneOutdated)
	case impact == world.NoImpact && r.verifies && c.Ends() && r.stage.world.Fault() == "":
		r.Diverge("a load, a request or a task ends that the scene is not waiting for")
	}
	return impact
}

// goOnAfter reports once that the recording goes on where a live scene would have been replaced.
func (r *replay) goOnAfter(end, cause string) {
	if !slices.Contains(r.reported, cause) {
		message, summary := r.Diverge(end + ", and the recorded run went on")
		r.report(cause, message, summary)
	}
}

func (r *replay) report(cause, message, summary string) {
	if r.restored {
		return // the snapshot may be at fault, so the scene is about to be rebuilt
	}
	r.reported = append(r.reported, cause)
	r.stage.turns.post(Error{Code: Diverged, Message: message, Cause: cause, Summary: summary})
}

// Replaying returns how far a replay has got, and false if there is none.
func (s *Stage) Replaying() (tick, ticks int, found bool) {
	switch {
	case s.isOpening():
		return 0, s.opening.ClaimedTicks(), true
	case s.live():
		return 0, 0, false
	}
	return s.replay.Tick, s.replay.Ticks, true
}

// Replay builds a scene afresh and plays a recording to it. One that cannot be played is reported,
// and changes nothing. Values may differ from the recorded ones by a share of tolerance.
func (s *Stage) Replay(source recording.Source, tolerance float64) {
	s.turns.command(func() {
		s.open(source, func(r *recording.Replayer) {
			r.Tolerance = tolerance
			s.cycle.Start()
			s.beginReplay(&replay{Replayer: r}, whileWatching)
		})
	})
}

func (s *Stage) beginReplay(r *replay, allowed effects) {
	r.stage = s
	if r.Divergence != "" { // it has been played before
		r.reported = []string{ValuesDiffer}
	}
	s.cycle.Failed = false
	s.dropScene(s.paramValues())
	s.setSource(r, allowed)
	s.scene, s.pageParams = r.Scene, s.world.Params
	s.world = s.newWorld(r.Origin, func(string) {}) // whoever recorded it was told
	s.build()
	s.played = true
	r.follow()
}

// tick gives a tick its recorded input, and runs it. The loop has been set to make the very tick that was recorded.
func (r *replay) tick(c *world.Change) {
	c.Input = r.playUpToTick()
	if r.stage.world.Fault() == "" {
		r.Apply(c)
		r.AfterTick()
		r.stage.afterTick(c.Tick)
		r.follow()
	}
}

func (r *replay) playUpToTick() input.Snapshot {
	snapshot := r.BeforeTick(r)
	if r.reported == nil && r.Divergence != "" && r.stage.world.Fault() == "" {
		r.report(ValuesDiffer, r.Divergence, r.Summary)
	}
	return snapshot
}

// follow sets the loop for the next tick or, after the last, ends the replay. If it must wait for files first, react calls it again.
func (r *replay) follow() {
	s := r.stage
	r.waiting = false
	switch {
	case !s.world.Built() || s.world.Fault() != "":
	case !r.PlayLoads(r):
		r.waiting, s.cycle.Loaded = true, false
	case r.Tick < r.Ticks:
		s.configureLoop()
	default:
		r.playUpToTick()
		s.cycle.Pause(lifecycle.ByPage)
		s.dirty, r.owesEnd = true, true
	}
}

// announceReplayEnd comes after the last picture, which may itself panic.
func (s *Stage) announceReplayEnd() {
	if r := s.replay; r != nil && r.owesEnd && s.world.Built() && s.cycle.Loaded && s.allows(pictures) {
		r.owesEnd = false
		s.turns.post(ReplayEnd{Compared: r.Compared, Diverged: r.Divergence != "", Warning: r.Warning()})
	}
}

// configureLoop gives the loop the page's pace, but for the length of a replay's ticks.
func (s *Stage) configureLoop() {
	pace := s.options.Pace()
	if !s.live() && !s.replay.Ended() {
		if tickRate, length := s.replay.Pace(); tickRate > 0 || length > 0 {
			pace.TickRate, pace.Length, pace.Variable = max(1, tickRate), length, false
		}
	}
	if pace != s.loop.Config() {
		s.loop.Configure(pace)
	}
}

// TakeOver drops the rest of a replay, and plays on live from this tick.
func (s *Stage) TakeOver() {
	s.turns.command(func() {
		if s.live() || !s.world.Built() {
			return
		}
		if s.Restored() {
			s.rebuildFor(s.TakeOver)
			return
		}
		s.goLive()
		s.cycle.Start()
		s.dirty = true // a seek may have been under way
	})
}

// goLiveAtEnd hands a replay that has ended over to the player.
func (s *Stage) goLiveAtEnd() {
	if !s.live() && s.replay.Ended() && s.world.Built() {
		s.goLive()
	}
}

func (s *Stage) goLive() {
	s.setSource(nil, whileLive)
	s.giveUnreadParams()
	s.configureLoop()
	s.input.Flush()
	s.notify(WentLive)
	if s.state == lifecycle.Running && s.world.Paused() {
		s.send(world.Change{Kind: world.Resume})
	}
}

// giveUnreadParams gives a scene the page's parameters that its recording lacks because it has yet to read them.
func (s *Stage) giveUnreadParams() {
	recorded, read := s.world.Params.Values(), s.world.Params.Read()
	for name, value := range s.paramValues() {
		if _, found := recorded[name]; !found && !slices.Contains(read, name) {
			s.send(world.Change{Kind: world.Param, Name: name, Text: &value.Text})
		}
	}
}
