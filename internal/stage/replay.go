package stage

import (
	"slices"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
	"github.com/frameloop/frameloop/internal/world"
)

// A replay is what a Stage keeps in every mode but live.
type replay struct {
	*recording.Replayer
	seekTo  int  // the tick, while seeking
	owesEnd bool // it has ended, and the host has not heard
	waiting bool // for files that the recorded scene had by now

	warned, warnedEnded, warnedOutdated bool // of each kind of divergence
	sceneEnded                          bool // it has called Stop or Restart
}

// replayed is the Stage as a recording.World.
type replayed struct{ *Stage }

func (r replayed) Values() map[string]float64 { return r.world.Values() }

func (r replayed) Apply(c *world.Change) world.Impact {
	if r.replay.sceneEnded && (c.Kind == world.Tick || c.Kind == world.Menu) {
		r.goOnAfter("the scene called Stop or Restart", SceneStopped, &r.replay.warnedEnded)
	}
	if r.mode == verifying {
		return r.applyIfPossible(c)
	}
	return r.applyRecorded(c)
}

func (r replayed) applyRecorded(c *world.Change) world.Impact {
	impact := r.apply(c)
	if impact == world.Rebuild {
		r.goOnAfter("something changed that the scene's constructor had read", SceneOutdated, &r.replay.warnedOutdated)
	}
	return impact
}

// goOnAfter reports once that the recording goes on where a live scene would have been replaced.
func (r replayed) goOnAfter(end, cause string, warned *bool) {
	if !*warned {
		*warned, r.replay.warned = true, true
		message, summary := r.replay.Diverge(end + ", and the recorded run went on")
		r.turns.post(Error{Code: Diverged, Message: message, Cause: cause, Summary: summary})
	}
}

// Replaying returns how far a replay has got, and false if there is none.
func (s *Stage) Replaying() (tick, ticks int, found bool) {
	switch {
	case s.opening != nil:
		return 0, s.opening.ClaimedTicks(), true
	case s.mode == live:
		return 0, 0, false
	}
	return s.replay.Tick, s.replay.Ticks, true
}

// Replay builds a scene afresh and plays a recording to it. One that cannot be played is reported,
// and changes nothing. Values may differ from the recorded ones by a share of tolerance.
func (s *Stage) Replay(source recording.Source, tolerance float64) {
	s.command(func() {
		s.open(source, func(r *recording.Replayer) {
			r.Tolerance = tolerance
			s.run.Start()
			s.beginReplay(r, replaying)
		})
	})
}

func (s *Stage) beginReplay(r *recording.Replayer, as mode) {
	s.run.Failed = false
	s.dropScene(s.paramValues())
	s.mode, s.replay, s.scene = as, replay{Replayer: r, warned: r.Divergence != ""}, r.Scene
	s.pageParams = s.world.Params
	s.world = s.newWorld(r.Origin, func(string) {}) // whoever recorded it was told
	s.build()
	s.played = true
	s.followReplay()
}

// replayTick is tick for a replay. The loop has been set to make the very tick that was recorded.
func (s *Stage) replayTick(c *world.Change) {
	c.Input = s.playUpToTick()
	if s.world.Fault() == "" {
		replayed{s}.Apply(c)
		s.replay.AfterTick()
		s.followReplay()
	}
}

func (s *Stage) playUpToTick() input.Snapshot {
	r := &s.replay
	snapshot := r.BeforeTick(replayed{s})
	if !r.warned && r.Divergence != "" && s.world.Fault() == "" {
		r.warned = true
		s.turns.post(Error{Code: Diverged, Message: r.Divergence, Cause: ValuesDiffer, Summary: r.Summary})
	}
	return snapshot
}

// followReplay sets the loop for the next tick or, after the last, ends the replay. If it must wait for files first, react calls it again.
func (s *Stage) followReplay() {
	s.replay.waiting = false
	if !s.world.Built() || s.world.Fault() != "" {
		return
	}
	if !s.replay.PlayLoads(replayed{s}) {
		s.replay.waiting, s.run.Loaded = true, false
		return
	}
	if s.replay.Tick < s.replay.Ticks {
		s.configureLoop()
		return
	}
	s.playUpToTick()
	s.run.Pause(lifecycle.ByPage)
	s.dirty, s.replay.owesEnd = true, true
}

// announceReplayEnd comes after the last picture, which may itself panic.
func (s *Stage) announceReplayEnd() {
	if r := &s.replay; r.owesEnd && s.run.Loaded && s.allows(Pictures) {
		r.owesEnd = false
		s.turns.post(ReplayEnd{Compared: r.Compared, Diverged: r.Divergence != "", Warning: r.Warning()})
	}
}

// configureLoop gives the loop the page's pace, but for the length of a replay's ticks.
func (s *Stage) configureLoop() {
	pace := s.options.Pace()
	if s.mode != live && !s.replay.Ended() {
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
	s.command(func() {
		if s.mode == live || !s.world.Built() {
			return
		}
		s.goLive()
		s.run.Start()
		s.dirty = true // a seek may have been under way
	})
}

// goLiveAtEnd hands a replay that has ended over to the player.
func (s *Stage) goLiveAtEnd() {
	if s.mode != live && s.replay.Ended() && s.world.Built() {
		s.goLive()
	}
}

func (s *Stage) goLive() {
	s.dropReplay()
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

func (s *Stage) dropReplay() { s.mode, s.replay = live, replay{} }
