package frametest

import (
	"github.com/frameloop/frameloop/internal/world"
)

// Window gives the game's element a size in CSS pixels, for [frameloop.Env.Expand] and [frameloop.Env.SafeArea].
// Without it the element has the scene's own size. Pictures and input stay in the scene's units.
func Window(width, height float64) Option {
	return func(s *setup) { s.view.Width, s.view.Height = width, height }
}

// PixelRatio gives the screen this many pixels for each CSS pixel, for [frameloop.Env.IntegerScale]. The default is 1.
func PixelRatio(ratio float64) Option { return func(s *setup) { s.view.PixelRatio = ratio } }

// Insets has a notch or a home bar cover so many CSS pixels at each edge of the Window.
func Insets(left, top, right, bottom float64) Option {
	return func(s *setup) { s.view.Covered = world.Insets{Left: left, Top: top, Right: right, Bottom: bottom} }
}

// SetWindow resizes the game's element. See [Window].
func (g *Game[S]) SetWindow(width, height float64) {
	g.t.Helper()
	g.page.view.Width, g.page.view.Height = width, height
	g.checkDisplay()
	g.showView()
}

// SetInsets changes what is covered. See [Insets].
func (g *Game[S]) SetInsets(left, top, right, bottom float64) {
	g.t.Helper()
	g.page.view.Covered = world.Insets{Left: left, Top: top, Right: right, Bottom: bottom}
	g.showView()
}

// Escape leaves full screen and pointer lock, as a browser does for that key. The scene gets no press.
func (g *Game[S]) Escape() {
	g.t.Helper()
	g.page.view.Fullscreen, g.page.view.Locked = false, false
	g.showView()
}

func (g *Game[S]) showView() {
	g.t.Helper()
	g.page.show()
	g.check()
}

// Size returns the scene's width and height.
func (g *Game[S]) Size() (width, height float64) { return g.stage.Size() }

// Fullscreen reports whether the game has the whole screen. It gets that whenever it asks.
func (g *Game[S]) Fullscreen() bool { return g.page.view.Fullscreen }

// PointerLocked reports whether the game has locked the pointer.
func (g *Game[S]) PointerLocked() bool { return g.page.view.Locked }

// Cursor returns the name of the cursor that the scene has chosen, or "".
func (g *Game[S]) Cursor() string { return g.page.cursor }

func (p *page) show() {
	view := p.view
	view.InUnits = true
	p.stage.SetView(view)
}

func (p *page) switchTo(state *bool, on bool) {
	*state = on
	p.show()
}

func (p *page) EnterFullscreen(func()) { p.switchTo(&p.view.Fullscreen, true) }
func (p *page) LeaveFullscreen()       { p.switchTo(&p.view.Fullscreen, false) }
func (p *page) LockPointer(func())     { p.switchTo(&p.view.Locked, true) }
func (p *page) UnlockPointer()         { p.switchTo(&p.view.Locked, false) }
func (p *page) ShowCursor(name string) { p.cursor = name }
func (p *page) OnGesture(func())       {}
func (p *page) WatchCovered()          {}
