package place

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/text/suggest"
)

// A visit is one loop in one load of a page. Only the author moves its place: nothing that a build does can.
type visit struct {
	client   string
	address  string
	loop     int
	settings Settings

	place     place
	discarded place // by Start over
	movedAt   time.Time
	phase     phase
	shown     string // the place's run, as changed to fit this page
	rewritten bool   // it has this page's settings from its start
	renamed   bool   // it has this page's scene

	latest   Report // with no Tail
	run      string // the whole, as of the latest report
	steps    []Step // in the reply to it
	reported bool   // there is a latest

	// These follow each report, also one that has to be sent again.
	number      int
	heardAt     time.Time
	left, hangs bool

	stopNote string // lasts until the author moves
	runNote  string // lasts until a new run begins
}

type phase int

const (
	atPlace     phase = iota // the loop is at the place, which follows it
	catchingUp               // it is on its way to the place
	tryingScene              // the page names another scene than the run's, which may have been renamed
	fallingBack              // it cannot get to the place, and is on its way to an earlier tick or a new run
	offPlace                 // it has fallen back or failed; the place stays until the author plays on or seeks
)

// undoTicks is how far into a new run Start over can be undone: a minute, at the usual rate.
const undoTicks = 3600

// isLike reports whether a visit has a place for another: one to the same loop, at the same address, by the same client.
func (v *visit) isLike(other *visit) bool {
	return v.reported && v.client == other.client && v.address == other.address && v.loop == other.loop
}

// open returns the steps that show a recording from its start.
func (v *visit) open(run string) []Step {
	v.place = place{run: run, motion: watching, settings: v.settings}
	return v.catchUp(run)
}

// begin returns the steps that take a new page to the place.
func (v *visit) begin() []Step {
	if v.place.run == "" {
		return nil
	}
	run := v.place.changedHere(v.place.changes(v.settings))
	if v.place.motion != watching {
		run = recording.WithLoadsRetried(run) // the author may have mended a file
	}
	steps := v.catchUp(run)
	if suggest.Fold(v.settings["scene"]) != suggest.Fold(v.place.settings["scene"]) {
		v.phase, steps = tryingScene, v.goTo(0)
	}
	return steps
}

func (v *visit) catchUp(run string) []Step {
	v.phase, v.shown = catchingUp, run
	return v.goTo(v.place.tick)
}

func (v *visit) goTo(tick int) []Step {
	return []Step{{Do: "replay", Text: v.shown}, {Do: "seek", Tick: tick}}
}

// hear returns the steps that follow from a report. v.latest is still the one before.
func (v *visit) hear(r Report) []Step {
	switch {
	case r.StartOver:
		v.startOver(r)
		return nil
	case r.Undo && v.discarded.run != "":
		v.place, v.discarded, v.stopNote, v.runNote = v.discarded, place{}, "", ""
		return v.begin()
	}
	if r.Sought != nil {
		v.moveTo(*r.Sought, held)
		v.phase, v.shown = catchingUp, v.run
	}
	switch {
	case r.Busy || r.State == "loading":
		return nil
	case r.State == "failed":
		return v.failed(r)
	}
	for _, e := range r.Errors {
		if steps := v.answer(e); steps != nil {
			return steps
		}
	}
	switch v.phase {
	case catchingUp:
		if v.phase = atPlace; v.place.motion != held {
			return v.place.motion.resume()
		}
		v.follow(r) // the author may have taken over already
	case tryingScene:
		return v.restart("The page now shows another scene, so this is a new run.")
	case fallingBack:
		v.phase = offPlace
	case offPlace, atPlace:
		if v.phase == atPlace || r.Tick != v.latest.Tick {
			v.follow(r)
		}
	}
	return nil
}

// startOver keeps the longer run for an undo, so that a second press loses nothing.
func (v *visit) startOver(r Report) {
	if inPlay := r.State != "loading" && r.State != "failed"; inPlay && !r.Busy && (v.phase == atPlace || v.phase == catchingUp) {
		v.follow(r) // or an undo would lack the play since the report before
	}
	if ticksIn(v.place.run) > ticksIn(v.discarded.run) {
		v.discarded = v.place
	}
	v.place = place{}
}

// follow moves the place to where the loop is.
func (v *visit) follow(r Report) {
	if r.State == "stopped" || !r.Replaying && !v.latest.Replaying && r.Tick < v.latest.Tick {
		v.runNote = ""
	}
	if r.Tick > undoTicks {
		v.discarded = place{}
	}
	v.phase = atPlace
	switch {
	case r.State == "stopped":
		v.place, v.stopNote = place{}, ""
	case r.State != "paused":
		v.moveTo(r.Tick, playing)
	case r.Held || r.Replaying:
		v.moveTo(r.Tick, held)
	default:
		v.moveTo(r.Tick, paused)
	}
}

func (v *visit) moveTo(tick int, m motion) {
	v.place = place{run: v.run, tick: min(tick, ticksIn(v.run)), motion: m, settings: v.settings}
	v.stopNote = ""
}

func (v *visit) failed(r Report) []Step {
	var fault Error
	for _, e := range r.Errors {
		if e.Fatal {
			fault = e
		}
	}
	switch {
	case v.phase == atPlace && r.Tick > 0:
		v.moveTo(r.Tick, v.place.motion)
	case v.phase == catchingUp && r.Tick > 0 && fault.Code == stage.Panic:
		v.phase, v.stopNote = fallingBack, fmt.Sprintf("Stopped before tick %d, which fails. %s", r.Tick, fault.Message)
		return v.goTo(r.Tick - 1)
	case v.phase != atPlace && v.phase != offPlace:
		v.phase, v.stopNote = offPlace, fmt.Sprintf("This build fails. Your place, at tick %d, is kept for the next.", v.place.tick)
	}
	return nil
}

// answer notes an error that the loop has survived, and returns steps if the run cannot go on as it is.
func (v *visit) answer(e Error) []Step {
	switch {
	case e.Code == stage.Diverged:
		return v.diverged(e)
	case e.Code != stage.BadRecording:
		return nil
	case v.phase != catchingUp && v.phase != tryingScene:
		v.runNote = e.Message
		return nil
	}
	if e.Cause != stage.SceneMissing || v.renamed {
		return v.restart("This build cannot play your run, so this is a new one.")
	}
	v.runNote = "This run's scene has been renamed or removed, so the run goes on in the page's scene."
	v.renamed = true
	return v.catchUp(recording.WithScene(v.shown, v.settings["scene"]))
}

func (v *visit) diverged(e Error) []Step {
	if e.Cause == stage.SceneStopped {
		return v.restart("Changed code calls Restart or Stop where your run went on, so this is a new run.")
	}
	if e.Cause == stage.SceneOutdated && v.phase == catchingUp {
		// The constructor has read a setting that has changed, so it cannot change in the middle of a run.
		if changes := v.place.changes(v.settings); len(changes) > 0 && !v.rewritten {
			v.rewritten = true
			return v.catchUp(recording.ChangedFromStart(v.shown, changes))
		}
	}
	v.runNote = cmp.Or(v.runNote, "Changed code, files or settings play this run differently: "+e.Summary)
	return nil
}

func (v *visit) restart(note string) []Step {
	v.phase, v.stopNote, v.runNote = fallingBack, "", note
	return append([]Step{{Do: "stop"}}, v.place.motion.resume()...)
}

func (v *visit) reply(steps []Step) Reply {
	return Reply{Steps: steps, Note: strings.TrimSpace(v.stopNote + "\n" + v.runNote), CanUndo: v.discarded.run != ""}
}
