package stage

import (
	"strconv"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
	"github.com/frameloop/frameloop/internal/world"
	"github.com/frameloop/frameloop/internal/world/params"
)

// RecordingFull begins the message of a recorder that has reached its limit.
const RecordingFull = "The recording is full, and ends here"

// tape is all that a Stage has to record and to replay.
type tape struct {
	recorder *recording.Recorder // of the current scene, or of the one that failed
	replay   *recording.Replayer // while it is set, the scene hears from this alone

	// pageParams follows the page while the world has a recording's parameters.
	pageParams *params.Set

	seeking bool
	seekTo  int
}

// send is the one place where anything from outside reaches the scene. A replay shuts it.
func (s *Stage) send(c world.Change) world.Impact {
	if s.pageParams != nil && c.Kind == world.Param {
		s.pageParams.Put(c.Name, c.Text)
	}
	if s.replay != nil && s.world.Built() {
		return world.NoImpact
	}
	return s.apply(&c)
}

// apply is where a recorder copies each change, be it live or replayed.
func (s *Stage) apply(c *world.Change) world.Impact {
	effect := s.world.Apply(c)
	if s.world.Built() && s.recorder.Add(c, s.world) {
		s.warn(BadRecording, RecordingFull+": it holds up to "+strconv.Itoa(recording.MaxBytes>>20)+" MB and "+
			strconv.Itoa(recording.MaxTicks)+" ticks. The game goes on. Stop and start it for a new recording.")
	}
	return effect
}

// replayed is the Stage as a recording.World.
type replayed struct{ *Stage }

func (r replayed) Apply(c *world.Change) world.Impact { return r.apply(c) }
func (r replayed) Values() map[string]float64         { return r.world.Values() }

// Recording returns the run so far, and false if it is not recorded.
func (s *Stage) Recording() (text string, recorded bool) {
	values := s.Values()
	if s.recorder == nil {
		return "", false
	}
	return s.recorder.Text(values), true
}

// Replaying returns how far a replay has got, and false if there is none.
func (s *Stage) Replaying() (tick, ticks int, replaying bool) {
	if s.replay == nil {
		return 0, 0, false
	}
	return s.replay.Tick, s.replay.Ticks, true
}

// Replay builds a scene afresh and plays a recording to it. One that cannot be played is reported,
// and changes nothing. Values may differ from the recorded ones by a share of tolerance.
func (s *Stage) Replay(text string, tolerance float64) {
	s.turns.do(func() {
		if player := s.openRecording(text); player != nil {
			player.Tolerance = tolerance
			s.run.Start()
			s.beginReplay(player)
		}
	})
}

func (s *Stage) openRecording(text string) *recording.Replayer {
	player, err := recording.Open(text)
	if err != nil {
		s.warn(BadRecording, err.Error())
		return nil
	}
	if _, _, fault := s.catalog.find(player.Scene); fault != "" {
		s.warn(BadRecording, recording.Refusal(player.SceneLine, fault).Error())
		return nil
	}
	return player
}

func (s *Stage) beginReplay(player *recording.Replayer) {
	s.run.Failed = false
	s.dropScene(s.paramValues())
	player.Rewind()
	s.replay, s.scene = player, player.Scene
	s.pageParams = s.world.Params
	s.world = s.newWorld(player.Origin, func(string) {}) // whoever recorded it was told
	s.build()
	s.played = true
	s.followReplay()
}

// replayTick is tick for a replay. The loop has been set to make the very tick that was recorded.
func (s *Stage) replayTick(c *world.Change) {
	c.Input = s.playUpToTick()
	if s.world.Fault() == "" {
		s.apply(c)
		s.replay.AfterTick()
		s.followReplay()
	}
}

func (s *Stage) playUpToTick() input.Snapshot {
	diverged := s.replay.Divergence != ""
	snapshot := s.replay.BeforeTick(replayed{s})
	if !diverged && s.replay.Divergence != "" && s.world.Fault() == "" {
		s.warn(Diverged, s.replay.Divergence)
	}
	return snapshot
}

// followReplay sets the loop for the next tick or, after the last, ends the replay.
func (s *Stage) followReplay() {
	if !s.world.Built() || s.world.Fault() != "" {
		return
	}
	if s.replay.Tick < s.replay.Ticks {
		s.configureLoop()
		return
	}
	s.playUpToTick()
	s.run.Pause(lifecycle.ByPage)
	s.dirty, s.owesReplayEnd = true, true
}

// configureLoop gives the loop the page's pace, but for the length of a replay's ticks.
func (s *Stage) configureLoop() {
	pace := s.options.Pace()
	if s.replay != nil && !s.replay.Ended() {
		if tickRate, length := s.replay.Pace(); tickRate > 0 || length > 0 {
			pace.TickRate, pace.Length, pace.Variable = max(1, tickRate), length, false
		}
	}
	if pace != s.loop.Config() {
		s.loop.Configure(pace)
	}
}

// goLive hands a replay that has ended over to the player.
func (s *Stage) goLive() {
	if s.replay != nil && s.replay.Ended() && s.world.Built() {
		s.replay, s.seeking, s.owesReplayEnd = nil, false, false
		s.configureLoop()
	}
}

// Seek pauses, and aims for the world as it was after a tick. Call SeekOn until it has arrived.
// A run that is being recorded becomes a replay of itself. Seek reports false if there is neither.
func (s *Stage) Seek(tick int) (possible bool) {
	if s.replay == nil && s.recorder == nil {
		return false
	}
	s.turns.do(func() {
		player := s.replay
		if player == nil && s.recorder != nil {
			player = s.openRecording(s.recorder.Text(s.world.Values()))
		}
		if player == nil {
			return
		}
		s.run.Start()
		s.run.Pause(lifecycle.ByPage)
		if player != s.replay || tick < player.Tick || s.run.Failed {
			s.beginReplay(player)
		}
		s.seeking, s.seekTo = true, min(tick, player.Ticks)
	})
	return true
}

// SeekOn runs ticks for a moment, with no drawing and no sound, and reports whether the seek is over.
func (s *Stage) SeekOn() (over bool) {
	if !s.turns.begin() {
		return s.turns.closed
	}
	deadline := s.host.Now() + workSlice
	onTheWay := func() bool { return s.seeking && s.world.Built() && s.replay.Tick < s.seekTo }
	for onTheWay() && s.host.Now() < deadline {
		s.tick(s.loop.Skip())
		s.turns.catchUp()
	}
	arrived := !onTheWay()
	s.turns.end()
	if arrived { // in a turn of its own, so that the sounds of the last ticks have been dropped
		s.turns.do(func() { s.seeking, s.dirty = s.seeking && onTheWay(), true })
	}
	return !s.seeking && s.state != lifecycle.Loading
}

// tickRate is that of the loop's fixed step, or 0 if each tick has a length of its own.
func tickRate(c loop.Config) float64 {
	if c.Variable || c.Length > 0 {
		return 0
	}
	return c.TickRate
}
