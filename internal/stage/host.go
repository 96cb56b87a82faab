package stage

import (
	"time"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/service/transfer"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

// A Host is what a Stage stands in: a page, or a test.
type Host interface {
	transfer.Network
	// Log writes a warning in the console.
	Log(message string)

	// Emit delivers an event. It may call the Stage.
	Emit(Event)
	// Sync is called when the Stage's Needs have changed. It may call the Stage.
	Sync(Needs)
	// Resize gives the canvas this many pixels. It is called before every picture.
	Resize(width, height int)
	// Now reads a real clock. It times a frame's work, and keeps the time while a loop runs in the background.
	// It counts from the same moment as the timestamps of frames.
	Now() time.Duration
	// ReducedMotion reports whether the visitor has asked for less of it.
	ReducedMotion() bool
	// FreshSeed returns a seed for a scene whose page gives none.
	FreshSeed() uint32
	// ReadPads fills an empty reading, and reports whether any standard gamepad is plugged in.
	ReadPads(into *input.Pads) (found bool)
	// TakeFreeKeys gives the canvas the focus, unless something else has it. It may call the Stage.
	TakeFreeKeys()
}

// Needs are what a Stage asks of its host.
type Needs struct {
	Frame         bool    // call Frame at the next refresh
	Wakes         bool    // call Wake from time to time, also in a hidden tab
	Hurry         bool    // call Wake as soon as the page has had a turn, and again while this holds
	Keys, Pointer bool    // the scene uses them
	Fonts         bool    // call Redraw when the page's fonts change
	Width, Height float64 // the scene's, before it expands: the layout goes by them
	Fill          bool    // the canvas is to cover its element, whatever the shape of that
}

// An Event is a StateChange, a Ready, a Message, a ReplayEnd or an Error.
type Event interface{ event() }

// StateChange reports a new state.
type StateChange struct{ State, Previous lifecycle.State }

// Ready reports that a scene's first picture is drawn.
type Ready struct{}

// Message is what a scene has to tell its page.
type Message struct{ Name, Data string }

// ReplayEnd reports that a replay has played its last tick.
type ReplayEnd struct {
	Compared int // how many values were checked against the recording
	Diverged bool
	Warning  string // about what could not be compared, or empty
}

// Error reports a fault. After a fatal one the Stage has failed.
type Error struct {
	Code, Message string
	Fatal         bool
	// Cause tells apart some faults that have one code, and Summary says in a few words how a replay has diverged.
	Cause, Summary string
}

func (StateChange) event() {}
func (Ready) event()       {}
func (Message) event()     {}
func (ReplayEnd) event()   {}
func (Error) event()       {}

// The codes of an Error. Pages rely on them.
const (
	BadOption    = "bad-option"
	BadImage     = "bad-image"
	BadSound     = "bad-sound"
	BadFont      = "bad-font"
	BadAsset     = "bad-asset"
	BadRecording = "bad-recording"
	Diverged     = "diverged"
	Storage      = "storage"
	UnknownScene = "unknown-scene"
	Panic        = "panic"
)

// The causes of an Error. Pages rely on them too.
const (
	ValuesDiffer  = "values"         // Diverged: a value is not the recorded one
	SceneStopped  = "scene-stopped"  // Diverged: the scene called Stop or Restart, and the recording goes on
	SceneOutdated = "scene-outdated" // Diverged: something changed that the constructor had read
	SceneMissing  = "scene-missing"  // BadRecording: the program lacks its scene
	RecordingFull = "full"           // BadRecording: the recorder has reached its limit
)
