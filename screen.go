package frameloop

import (
	"github.com/frameloop/frameloop/internal/options"
	"github.com/frameloop/frameloop/internal/service/screen"
	"github.com/frameloop/frameloop/internal/world"
)

// DefaultSize gives the scene a size of its own, for each side that the page does not set. Call it
// in the constructor, before Size. It panics at any other time, and for a side that is not from 1 to 8192.
func (e *Env) DefaultSize(width, height float64) { e.setOwnSize("DefaultSize", width, height) }

// Expand is DefaultSize for a scene that takes the shape of its element, with no bars. One side grows
// beyond the size given, and Size follows each resize, rotation and full screen. None of those rebuilds the
// scene, so read Size where you use it.
func (e *Env) Expand(minWidth, minHeight float64) {
	e.setOwnSize("Expand", minWidth, minHeight)
	e.env.Fit(world.Fit{Expand: true, IntegerScale: e.env.World.Fit.IntegerScale})
	screen.Watch(e.env, world.SizePart)
}

// IntegerScale makes one unit a whole number of the screen's pixels, so that all pixels of pixel art are the same size.
// With Expand, both sides may then grow, and Size may have a fraction. Without it, the picture gets a margin.
// A canvas with fewer pixels than the scene has units is scaled as usual.
//
// Call it in the constructor, before Size. It panics at any other time.
func (e *Env) IntegerScale() {
	e.requireConstructor("IntegerScale")
	e.env.Fit(world.Fit{Expand: e.env.World.Fit.Expand, IntegerScale: true})
}

func (e *Env) setOwnSize(method string, width, height float64) {
	e.requireConstructor(method)
	if !(min(width, height) >= 1 && max(width, height) <= options.MaxSize) {
		panic("frameloop: " + method + " needs a width and a height from 1 to 8192")
	}
	e.env.World.SetOwnSize(width, height)
}

func (e *Env) requireConstructor(method string) {
	if e.env.World.Built() {
		panic("frameloop: " + method + " works only in the scene's constructor")
	}
}

// Size returns the scene's width and height: the page's, or else those of DefaultSize, or else 750 and 400.
// With [Env.Expand], those are only the least that it returns.
func (e *Env) Size() (width, height float64) { return e.env.World.Size() }

// SafeArea returns the part of the scene that no notch, rounded corner or home bar covers. Keep text and
// buttons inside it. It is all of the scene unless the page's viewport has viewport-fit=cover.
func (e *Env) SafeArea() (x, y, width, height float64) {
	screen.Watch(e.env, world.SizePart|world.CoveredPart)
	safe := e.env.World.SafeArea()
	return safe.X, safe.Y, safe.Width, safe.Height
}

// Fullscreen enters or leaves full screen. Browsers allow entering only just after a click, a tap or a key,
// so at any other time it waits for the next one. It does nothing where there is no full screen, as on an
// iPhone. Full screen outlasts a restart.
func (e *Env) Fullscreen(on bool) { screen.SetFullscreen(e.env, on) }

// IsFullscreen reports whether the game fills the screen. That changes a moment after a call of
// Fullscreen, and when the player leaves with Escape. So a toggle is Fullscreen(!IsFullscreen()).
func (e *Env) IsFullscreen() bool {
	screen.Watch(e.env, world.FullPart)
	return e.env.World.Screen.Full
}

// Cursor sets the mouse's cursor over the game, until the scene ends. The name is a keyword of CSS, such as
// "none" or "pointer", or "" for the page's own. Any other gives the page a bad-option error.
func (e *Env) Cursor(name string) { screen.SetCursor(e.env, name) }

// LockPointer hides the mouse's cursor and holds it in place, so that [Input.PointerMoved] has no limit.
// Like Fullscreen, it may wait for a click or a key, and one does for both. The lock ends with the scene, or when the player
// presses Escape; call it again then. It is lifted while the scene takes no input, as in a pause with no menu.
func (e *Env) LockPointer(on bool) { screen.LockPointer(e.env, on) }

// IsPointerLocked is IsFullscreen for [Env.LockPointer].
func (e *Env) IsPointerLocked() bool {
	screen.Watch(e.env, world.LockedPart)
	return e.env.World.Screen.Locked
}
