package frametest

import (
	"cmp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/canvas/images"
	"github.com/frameloop/frameloop/internal/service/storage"
	"github.com/frameloop/frameloop/internal/stage"
)

// A page stands in for the browser: it is the stage's host and its renderer.
type page struct {
	stage  *stage.Stage
	view   stage.View
	cursor string
	layout map[frameloop.Key]string

	now   *time.Duration
	needs stage.Needs
	fault string // the first error that has not yet failed the test

	replayWarning string // of the latest replay
	tooLong       string // why the recording is not whole

	// For Explore and Deterministic.
	watched    bool   // a divergence is no fault
	divergence string // how the first one showed
	blind      bool   // it keeps no pictures

	seeds     uint32 // how many it has given
	disk      *disk
	storage   storage.Storage
	messages  []Message
	announced []string
	speakers  speakers
	pads      map[int]*padState // those that are plugged in
	textEntry bool

	address, clipboard string

	stretches map[any]*stretch // by their shared worlds; nil but in Explore and Deterministic
	budget    *budget          // likewise

	network network
	link    link
	tasks   tasks

	reader  canvas.Reader
	picture Picture
	images  map[images.ImageID]source // those that can be drawn
}

func (p *page) Sync(needs stage.Needs) { p.needs = needs }
func (p *page) Resize(_, _ int)        {}
func (p *page) ReducedMotion() bool    { return false }

// Now stands still during a frame, so that a slow machine drops no ticks.
func (p *page) Now() time.Duration { return *p.now }

func (p *page) Emit(event stage.Event) {
	switch e := event.(type) {
	case stage.Message:
		p.messages = append(p.messages, Message(e))
	case stage.ReplayEnd:
		p.replayWarning = e.Warning
	case stage.Error:
		p.noteError(e)
	}
}

func (p *page) noteError(e stage.Error) {
	switch {
	case e.Code == stage.Storage: // it fails only where the test has asked it to
	case e.Code == stage.BadAsset && len(p.network.failing) > 0: // likewise
	case e.Code == stage.Diverged && p.watched:
		p.divergence = cmp.Or(p.divergence, e.Summary)
	case e.Cause == stage.RecordingFull:
		p.tooLong = e.Message // every test is recorded, so only Recording fails for this
	default:
		p.fault = cmp.Or(p.fault, e.Message)
	}
}

// FreshSeed gives each run of a test another seed, and the same ones every time.
func (p *page) FreshSeed() uint32 {
	p.seeds++
	return p.seeds
}

func (p *page) Play(words []float64) {
	if !p.blind {
		p.picture = p.paint(&p.reader, words)
	}
}

// glyphWidth is a typical letter's width, as a share of the font's size. There are no fonts here to ask.
const glyphWidth = 0.55

func (p *page) Measure(font, text string) float64 {
	return glyphWidth * fontSize(font) * float64(utf8.RuneCountInString(text))
}

func fontSize(font string) float64 {
	before, _, _ := strings.Cut(font, "px")
	size, _ := strconv.ParseFloat(before[strings.LastIndex(before, " ")+1:], 64)
	return size
}
