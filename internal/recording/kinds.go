package recording

import (
	"math"
	"slices"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/options"
	"github.com/frameloop/frameloop/internal/world"
)

// A kind is one kind of line that gives a world something: a change, or a part of a tick's input.
// The other lines describe the recording itself, and lines.go reads them.
type kind struct {
	verb  string
	since int // the version of the format that it came with, if not the first
	rule  Rule
	// words both writes and reads what follows the verb.
	words func(w words, c *world.Change)

	// A change has these.
	change world.Kind
	when   func(c *world.Change) bool // picks this line, if the change has several
	atTop  bool                       // it may come before the scene is built

	// A part of the input has this instead. It brings known one line closer to the input that the
	// scene has asked about, and reports false if no line is needed. words is then given known.
	catchUp func(in *input.Reader, known *world.Change) bool
}

// A Rule says how package verify judges a kind of line. It refuses a kind that has none.
type Rule uint8

// The rules.
const (
	NoRule     Rule = iota
	ByPlayer        // it may be anything that a player's device or window gives
	AsMessage       // see Rules.Messages
	AsPause         // only while the scene is not paused
	AsResume        // only while it is
	AsMenu          // likewise
	AsSize          // see Rules.Size
	AsSeed          // see Rules.Seed
	AsParam         // see Rules.Params
	AsSaved         // see Rules.Saved
	AsRefusal       // see Rules.AllowSaved
	AsLoad          // see Rules.AllowFailedLoads
	AsAnswer        // see Rules.Answers
	AsTasksEnd      // always: the scene does not hear of it
	AsQuery         // see Rules.AllowQuery
	AsRelayed       // never: anyone can make up what a relay has said
)

const (
	highestStatus = 999
	highestNumber = math.MaxInt32 // of a save, a request, a task or a connection
)

// kinds has a row for each kind. The parts of one tick's input are written in this order.
// The kinds that make up most of a run have signs as their verbs.
var kinds = [...]kind{
	buttonKind("-", input.Button{Released: true}),
	buttonKind("+", input.Button{Held: true, Pressed: true}),
	buttonKind("tap", input.Button{Held: true, Pressed: true, Released: true}),
	buttonKind("hold", input.Button{Held: true}),
	buttonKind("rehold", input.Button{Held: true, Released: true}),
	buttonKind("forget", input.Button{}),
	{
		verb: "at", since: 3, rule: ByPlayer, words: lastTiming,
		catchUp: func(in *input.Reader, known *world.Change) bool { return followTiming(&known.Input, in) },
	},
	{verb: "*", since: 3, rule: ByPlayer, words: motion, catchUp: followMotion},
	{
		verb: "pointer", rule: ByPlayer,
		words: func(w words, c *world.Change) { w.numbers(&c.Input.X, &c.Input.Y) },
		catchUp: func(in *input.Reader, known *world.Change) bool {
			return in.Claims.Pointer && followPoint(&known.Input.X, &known.Input.Y, in.Now.X, in.Now.Y)
		},
	},
	{
		verb: "touches", rule: ByPlayer,
		words: func(w words, c *world.Change) { w.fingers(&c.Input.Fingers) },
		catchUp: func(in *input.Reader, known *world.Change) bool {
			return in.Claims.Pointer && followFingers(&known.Input.Fingers, in.Now.Fingers)
		},
	},
	{
		verb: "lifted", since: 2, rule: ByPlayer,
		words: func(w words, c *world.Change) { w.fingers(&c.Input.Lifted) },
		catchUp: func(in *input.Reader, known *world.Change) bool {
			return in.Read.Lifted && followFingers(&known.Input.Lifted, in.Now.Lifted)
		},
	},
	{
		verb: "moved", since: 2, rule: ByPlayer,
		words: func(w words, c *world.Change) { w.numbers(&c.Input.MovedX, &c.Input.MovedY) },
		catchUp: func(in *input.Reader, known *world.Change) bool {
			return in.Read.Moved && followPoint(&known.Input.MovedX, &known.Input.MovedY, in.Now.MovedX, in.Now.MovedY)
		},
	},
	{
		verb: "device", since: 2, rule: ByPlayer,
		words: func(w words, c *world.Change) { w.device(&c.Input.Device) },
		catchUp: func(in *input.Reader, known *world.Change) bool {
			return in.Read.Device && follow(&known.Input.Device, in.Now.Device)
		},
	},
	{verb: "~", since: 3, rule: ByPlayer, words: padAxes, catchUp: followAxes},
	{
		// This is written only for a run that was replayed from such lines.
		verb: "sticks", rule: ByPlayer,
		words: func(w words, c *world.Change) {
			w.whole(&c.Number, 0, input.MaxPads-1)
			sticks := &c.Input.Sticks[c.Number]
			w.numbers(&sticks[0], &sticks[1], &sticks[2], &sticks[3])
		},
		catchUp: func(in *input.Reader, known *world.Change) bool {
			return in.Claims.Pads && followPad(known, &known.Input.Sticks, &in.Now.Sticks)
		},
	},
	{
		verb: "triggers", since: 3, rule: ByPlayer,
		words: func(w words, c *world.Change) {
			w.whole(&c.Number, 0, input.MaxPads-1)
			w.pull(&c.Input.Triggers[c.Number][0])
			w.pull(&c.Input.Triggers[c.Number][1])
		},
		catchUp: func(in *input.Reader, known *world.Change) bool {
			return in.Read.Triggers && followPad(known, &known.Input.Triggers, &in.Now.Triggers)
		},
	},
	{
		verb: "connected", since: 3, rule: ByPlayer,
		words: func(w words, c *world.Change) {
			w.whole(&c.Number, 0, input.MaxPads-1)
			w.flag(&c.Input.Connected[c.Number])
		},
		catchUp: func(in *input.Reader, known *world.Change) bool {
			return in.Read.Connected && followPad(known, &known.Input.Connected, &in.Now.Connected)
		},
	},
	{
		verb: "wheel", rule: ByPlayer,
		words: func(w words, c *world.Change) { w.numbers(&c.Input.WheelX, &c.Input.WheelY) },
		catchUp: func(in *input.Reader, known *world.Change) bool {
			return in.Claims.Wheel && followPoint(&known.Input.WheelX, &known.Input.WheelY, in.Now.WheelX, in.Now.WheelY)
		},
	},
	{
		verb: typeVerb, rule: ByPlayer,
		words: func(w words, c *world.Change) { w.text(&c.Input.Typed) },
		catchUp: func(in *input.Reader, known *world.Change) bool {
			return in.Read.Text && follow(&known.Input.Typed, in.Now.Typed)
		},
	},
	{
		verb: "message", rule: AsMessage,
		words: func(w words, c *world.Change) {
			if w.reading() {
				c.Input.Messages = append(c.Input.Messages, input.Message{})
			}
			last := &c.Input.Messages[len(c.Input.Messages)-1]
			w.text(&last.Name)
			w.text(&last.Data)
		},
		catchUp: func(in *input.Reader, known *world.Change) bool {
			written := len(known.Input.Messages)
			due := in.Read.Messages && written < len(in.Now.Messages)
			if due {
				known.Input.Messages = in.Now.Messages[:written+1]
			}
			return due
		},
	},

	{verb: "menu", change: world.Menu, rule: AsMenu, words: noWords},
	{verb: "pause", change: world.Pause, rule: AsPause, words: noWords},
	{verb: "resume", change: world.Resume, rule: AsResume, words: noWords},
	{verb: "size", change: world.Resize, rule: AsSize, words: func(w words, c *world.Change) {
		w.side(&c.Width)
		w.side(&c.Height)
	}},
	{verb: "seed", change: world.Reseed, rule: AsSeed, words: func(w words, c *world.Change) { w.seed(&c.Seed) }},
	{verb: paramVerb, change: world.Param, rule: AsParam, words: func(w words, c *world.Change) {
		w.name(&c.Name)
		w.optionalText(&c.Text)
	}},
	{verb: "saved", change: world.Stored, atTop: true, rule: AsSaved, words: func(w words, c *world.Change) {
		w.name(&c.Name)
		if c.Saved.Found = w.more(c.Saved.Found); c.Saved.Found {
			w.text(&c.Saved.Text)
		}
	}},
	{verb: "query", since: 3, change: world.Queried, atTop: true, rule: AsQuery, words: func(w words, c *world.Change) {
		w.name(&c.Name)
		w.text(&c.Body)
	}},
	{verb: "refused", change: world.Refused, atTop: true, rule: AsRefusal, words: numberAndReason},

	{verb: "screen", since: 2, change: world.Shown, atTop: true, rule: ByPlayer, words: func(w words, c *world.Change) {
		w.pixels(&c.Width)
		w.pixels(&c.Height)
	}},
	{verb: "safe", since: 2, change: world.Covered, atTop: true, rule: ByPlayer, words: func(w words, c *world.Change) {
		for _, inset := range [...]*float64{&c.Insets.Left, &c.Insets.Top, &c.Insets.Right, &c.Insets.Bottom} {
			w.between(inset, 0, options.MaxPixelsASide)
		}
	}},
	{verb: "fullscreen", since: 2, change: world.Fullscreen, atTop: true, rule: ByPlayer, words: onOrOff},
	{verb: "locked", since: 2, change: world.Locked, atTop: true, rule: ByPlayer, words: onOrOff},

	{verb: loadedVerb, since: 2, change: world.Loaded, rule: AsLoad, words: func(w words, c *world.Change) {
		w.name(&c.Name)
		w.optionalText(&c.Text)
	}},
	{verb: "unanswered", since: 2, change: world.Answered, when: failed, rule: AsAnswer, words: numberAndReason},
	{verb: answerVerb, since: 2, change: world.Answered, rule: AsAnswer, words: func(w words, c *world.Change) {
		w.whole(&c.Number, 1, highestNumber)
		w.whole(&c.Status, 1, highestStatus)
		w.body(&c.Body)
	}},
	{verb: ":", since: 3, change: world.Heard, rule: AsRelayed, words: func(w words, c *world.Change) {
		w.name(&c.Body)
		w.optionalWhole(&c.Number, 1, highestNumber)
	}},
	{verb: "returned", since: 2, change: world.Returned, rule: AsTasksEnd, words: func(w words, c *world.Change) {
		w.whole(&c.Number, 1, highestNumber)
	}},
}

// The verbs that other files look for.
const (
	typeVerb   = "type"
	paramVerb  = "param"
	loadedVerb = "loaded"
	answerVerb = "answer"
)

func noWords(words, *world.Change) {}

func onOrOff(w words, c *world.Change) { w.flag(&c.On) }

func numberAndReason(w words, c *world.Change) {
	w.whole(&c.Number, 1, highestNumber)
	if w.reading() {
		c.Text = new(string)
	}
	w.text(c.Text)
}

func failed(c *world.Change) bool { return c.Text != nil }

var kindByVerb = func() map[string]*kind {
	byVerb := map[string]*kind{}
	for i := range kinds {
		byVerb[kinds[i].verb] = &kinds[i]
	}
	return byVerb
}()

// kindOf returns the first kind that fits a change other than a tick.
func kindOf(c *world.Change) *kind {
	return &kinds[slices.IndexFunc(kinds[:], func(k kind) bool { return k.change == c.Kind && (k.when == nil || k.when(c)) })]
}
