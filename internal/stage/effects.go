package stage

import (
	"time"

	"github.com/frameloop/frameloop/internal/canvas/images"
	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/service/sound"
	"github.com/frameloop/frameloop/internal/service/storage"
	"github.com/frameloop/frameloop/internal/service/transfer"
)

// effects are a set of the kinds of thing that a scene does to anything but its own world.
type effects uint8

const (
	commands effects = 1 << iota // starting, pausing and stopping the loop
	messages                     // to the page
	saves                        // reading and writing the browser's storage
	screen                       // see [Screen]
	requests                     // to a server or a relay, and tasks
	media                        // see [Media]
	sounds
	pictures
)

// What a Stage allows.
const (
	whileVerifying effects = 0
	whileSeeking           = media
	whileWatching          = whileSeeking | sounds | pictures
	whileLive              = whileWatching | commands | messages | saves | screen | requests
)

func (s *Stage) allows(e effects) bool { return s.allowed&e != 0 }

// Devices are all that the services need of a host. A service gets a part of them only from a gate, which is one
// of the methods in this file. It may keep that part to finish or to undo what it began, and for nothing else.
//
// The linker keeps a device's method only if a service that the game uses calls it.
type Devices interface {
	input.Source
	Screen
	Media
	Goroutines
	transfer.Relays
	// Storage returns the same Storage for every loop of a program.
	Storage() *storage.Storage
}

// A Screen is how a game is shown to a player who plays it.
type Screen interface {
	// WatchCovered has the stage's view say what covers the canvas, now and from now on. It may be called again.
	WatchCovered()
	// ShowCursor takes a CSS keyword, or "" for the page's own cursor.
	ShowCursor(name string)

	// Announce has a screen reader speak.
	Announce(text string)
	// Rumble shakes a pad, if it is there and can, in place of any earlier shake. A strength of 0 stops it.
	Rumble(pad int, strength float64, d time.Duration)

	// OnGesture calls f during each click, tap or key press on the game that the browser counts as a gesture.
	OnGesture(f func())
	// EnterFullscreen and LockPointer ask the browser, and call refused, now or later, if that needs another gesture.
	// Where the browser lacks the feature, they do nothing. Full screen uses up the gesture.
	EnterFullscreen(refused func())
	LockPointer(refused func())
	// LeaveFullscreen and UnlockPointer do nothing unless it is this game that has the screen or the pointer.
	LeaveFullscreen()
	UnlockPointer()

	// Query returns a value from the page's address, or "". Link returns that address with one value set.
	Query(name string) string
	Link(name, value string) string
	// Copy writes to the clipboard, and calls refused as EnterFullscreen does.
	Copy(text string, refused func())

	// OpenField has a hidden text field hold the focus in the canvas's place, now and whenever the canvas gets it.
	OpenField()
	// CloseField removes the field, and gives the canvas the focus if the field had it.
	CloseField()
}

// Media prepare what is seen and heard. No tick depends on them. Each done is called now or later, with "" or a reason.
type Media interface {
	// DecodeImage gives the renderer an image, as [images.Decoder] does.
	DecodeImage(id images.ImageID, name string, file transfer.Blob, done func(fault string))
	// DecodeSound gives the samples in the form that the sound output takes.
	DecodeSound(file transfer.Blob, done func(samples any, fault string))
	// Collect frees the blobs and the samples that Go no longer refers to.
	Collect()
	// NewOutput and NewFontSet are each called at most once.
	NewOutput() sound.Output
	NewFontSet() FontSet
	// WatchLayout calls learn, now or later, with each KeyboardEvent.code whose KeyboardEvent.key it comes to know.
	WatchLayout(learn func(code, key string))
}

// A FontSet holds fonts by family, for a loop's text to be drawn in.
type FontSet interface {
	// Add decodes a font and calls done, now or later, with "" or the reason that it could not.
	Add(family string, data []byte, done func(fault string))
	// Remove releases a font, if it has it. If that is still being decoded, done is not called.
	Remove(family string)
}

// Goroutines run beside a stage.
type Goroutines interface {
	// Go calls f in a new goroutine.
	Go(f func())
	// Call calls f, now or later, where it may use the stage. Any goroutine may call it.
	Call(f func())
}

// gate returns a device, or its zero value and false if the Stage does not allow an effect.
func gate[Device any](l Link, e effects, device Device) (_ Device, open bool) {
	if !l.stage.allows(e) {
		return *new(Device), false
	}
	return device, true
}

// Screen is a gate.
func (l Link) Screen() (_ Screen, open bool) { return gate[Screen](l, screen, l.stage.devices) }

// Media is a gate.
func (l Link) Media() (_ Media, open bool) { return gate[Media](l, media, l.stage.devices) }

// Goroutines is a gate.
func (l Link) Goroutines() (_ Goroutines, open bool) {
	return gate[Goroutines](l, requests, l.stage.devices)
}

// Network is a gate.
func (l Link) Network() (_ transfer.Network, open bool) {
	return gate[transfer.Network](l, requests, l.stage.host)
}

// Relays is a gate.
func (l Link) Relays() (_ transfer.Relays, open bool) {
	return gate[transfer.Relays](l, requests, l.stage.devices)
}

// A MatchProbe is a test's view into the shared worlds of matches. Each root points to one.
type MatchProbe interface {
	// RunMatchTick calls run, which runs one tick. It may restore the world and call it again.
	RunMatchTick(root any, tick int, run func())
	// SumMatch is told of each tick whose checksum is taken. ConfirmMatch follows the call that counts.
	SumMatch(root any, match uint64, tick int)
	ConfirmMatch(match uint64, tick int)
	// MatchDiverged returns where the players' worlds differ after such a tick, or "".
	MatchDiverged(match uint64, tick int) string
}

// MatchProbe returns that of a test's devices, or nil. It has no effect, so it is always allowed.
func (l Link) MatchProbe() MatchProbe {
	probe, _ := l.stage.devices.(MatchProbe)
	return probe
}

// Storage is a gate.
func (l Link) Storage() (_ *storage.Storage, open bool) {
	if !l.stage.allows(saves) {
		return nil, false
	}
	return l.stage.devices.Storage(), true
}

// Download sends a request as a GET. It is always allowed, as a replay needs the game's files too.
func (l Link) Download(r transfer.Request, progress func(bytes int), done func(transfer.Answer)) (cancel func()) {
	r.Method = "GET"
	return l.stage.host.Send(r, progress, done)
}
