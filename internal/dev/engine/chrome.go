package engine

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/frameloop/frameloop/internal/tool/chrome"
)

// Chrome is a headless Chrome, driven by chromedp.
type Chrome struct {
	*chrome.Browser
	proxy *proxy
}

// StartChrome finds and starts Chrome.
func StartChrome() (*Chrome, error) { return startChrome() }

// StartAcceleratedChrome is StartChrome with the accelerated 2D canvas that most players have. Its GPU is SwiftShader.
func StartAcceleratedChrome() (*Chrome, error) {
	return startChrome(chromedp.Flag("enable-gpu", true), chromedp.Flag("ignore-gpu-blocklist", true),
		chromedp.Flag("enable-gpu-rasterization", true), chromedp.Flag("use-gl", "angle"), chromedp.Flag("use-angle", "swiftshader"))
}

func startChrome(flags ...chromedp.ExecAllocatorOption) (*Chrome, error) {
	proxy := startProxy()
	browser, err := chrome.LaunchWith(context.Background(), append(flags, chromedp.ProxyServer(proxy.address()))...)
	if err != nil {
		proxy.close()
		return nil, err
	}
	return &Chrome{browser, proxy}, nil
}

// Close implements [Browser].
func (c *Chrome) Close() {
	c.Browser.Close()
	c.proxy.close()
}

// NewPage implements [Browser]. The page is a [*ChromePage].
func (c *Chrome) NewPage() (Page, error) {
	tab, err := c.Browser.NewPage()
	if err != nil {
		return nil, err
	}
	return &ChromePage{Page: tab, tabContext: tab.Context, cancel: func() {}, fingers: map[int]*input.TouchPoint{}}, nil
}

// A ChromePage is a [Page] that also offers what only Chrome can do.
type ChromePage struct {
	*chrome.Page
	tabContext context.Context // with no deadline
	cancel     context.CancelFunc

	// The protocol keeps no state: each event must say all that is held.
	modifiers int64
	lastDown  string
	buttons   int64
	fingers   map[int]*input.TouchPoint
}

// SetDeadline implements [Page].
func (p *ChromePage) SetDeadline(at time.Time) {
	p.cancel()
	p.Context, p.cancel = context.WithDeadline(p.tabContext, at)
}

// Resize implements [Page].
func (p *ChromePage) Resize(width, height int, pixelRatio float64) error {
	return chromedp.Do(p.Context, chromedp.EmulateViewport(int64(width), int64(height), chromedp.EmulateScale(pixelRatio)))
}

var modifierBits = map[string]int64{"Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}

// Key implements [Page].
func (p *ChromePage) Key(code string, down bool) error {
	key, err := findKey(code)
	if err != nil {
		return err
	}
	event := input.DispatchKeyEventParams{Code: code, Key: key.name, WindowsVirtualKeyCode: key.keyCode}
	if down {
		event.AutoRepeat = new(p.lastDown == code)
		p.lastDown = code
		p.modifiers |= modifierBits[key.name]
		event.Type = input.DispatchKeyEventTypeKeyDown
	} else {
		p.lastDown = ""
		p.modifiers &^= modifierBits[key.name]
		event.Type = input.DispatchKeyEventTypeKeyUp
	}
	event.Modifiers = p.modifiers
	if down && p.modifiers == 0 {
		event.Text = key.text
	}
	_, err = chromedp.Call(p.Context, input.DispatchKeyEvent, event)
	return err
}

var chromeButtons = map[Button]struct {
	name input.MouseButton
	bit  int64
}{Left: {input.MouseButtonLeft, 1}, Right: {input.MouseButtonRight, 2}, Middle: {input.MouseButtonMiddle, 4}}

// Mouse implements [Page].
func (p *ChromePage) Mouse(phase Phase, at Point, button Button) error {
	event := input.DispatchMouseEventParams{
		Type: input.DispatchMouseEventTypeMouseMoved, X: float64(at.X), Y: float64(at.Y), Modifiers: p.modifiers, Buttons: p.buttons,
	}
	pressed := chromeButtons[button]
	if p.buttons&pressed.bit != 0 {
		event.Button = pressed.name // or Chrome takes the move for the end of a drag
	}
	if _, err := chromedp.Call(p.Context, input.DispatchMouseEvent, event); err != nil || phase == Move {
		return err
	}
	if phase == Down {
		p.buttons |= pressed.bit
		event.Type = input.DispatchMouseEventTypeMousePressed
	} else {
		p.buttons &^= pressed.bit
		event.Type = input.DispatchMouseEventTypeMouseReleased
	}
	event.Button, event.Buttons, event.ClickCount = pressed.name, p.buttons, 1
	_, err := chromedp.Call(p.Context, input.DispatchMouseEvent, event)
	return err
}

// Touch implements [Page].
func (p *ChromePage) Touch(phase Phase, at Point, finger int) error {
	point := &input.TouchPoint{X: float64(at.X), Y: float64(at.Y), ID: new(float64(finger))}
	p.fingers[finger] = point
	event := input.DispatchTouchEventParams{TouchPoints: slices.Collect(maps.Values(p.fingers))}
	switch phase {
	case Down:
		event.Type = input.DispatchTouchEventTypeTouchStart
	case Move:
		event.Type = input.DispatchTouchEventTypeTouchMove
	case Up:
		delete(p.fingers, finger)
		event.Type, event.TouchPoints = input.DispatchTouchEventTypeTouchEnd, []*input.TouchPoint{point}
	}
	_, err := chromedp.Call(p.Context, input.DispatchTouchEvent, event)
	return err
}
