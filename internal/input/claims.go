package input

import "slices"

// Claims are the input that a scene has asked about. The page keeps the rest.
type Claims struct {
	Keys, Pointer, Pads, Text, Wheel bool

	buttons map[string]bool
	anyKey  bool // the latest tick has asked for any key. Unlike the others, this claim ends with the next
}

// Asked reports whether the scene has asked about a key or a button by its name.
func (c *Claims) Asked(name string) bool { return c.buttons[name] }

// Asked is what a scene has asked about, for a test that makes up input.
type Asked struct {
	Buttons                            []string // in order, without the directions of a stick
	AnyKey, Pointer, Pads, Text, Wheel bool
}

// TakeAsked returns the claims, and forgets those of single buttons.
func (c *Claims) TakeAsked() Asked {
	a := Asked{Buttons: make([]string, 0, len(c.buttons)), AnyKey: c.anyKey, Pointer: c.Pointer, Pads: c.Pads, Text: c.Text, Wheel: c.Wheel}
	for name := range c.buttons {
		if !isStickDirection(name) {
			a.Buttons = append(a.Buttons, name)
		}
	}
	slices.Sort(a.Buttons)
	clear(c.buttons)
	return a
}

// NeedFocus reports whether the scene has asked about anything that comes only with the focus.
func (c *Claims) NeedFocus() bool { return c.Keys || c.Pads || c.Text }

// Takes reports whether the browser should leave a button to the scene.
// Tab always moves the focus, and a function key is taken only by its name.
func (c *Claims) Takes(name string) bool {
	return name != "Tab" && (c.Asked(name) || c.anyKey && !isFunctionKey(name))
}

func isFunctionKey(name string) bool { return len(name) > 1 && name[0] == 'F' && name[1] <= '9' }

// Unmodified returns a key event without Ctrl and Alt, where the scene has asked about both that modifier and the key.
// To such a scene they are two keys, and not a shortcut. A text field keeps its shortcuts.
func (c *Claims) Unmodified(e KeyEvent) KeyEvent {
	if c.Asked(e.Code) && !e.InField {
		e.Ctrl = e.Ctrl && !c.Asked("ControlLeft") && !c.Asked("ControlRight")
		e.Alt = e.Alt && !c.Asked("AltLeft") && !c.Asked("AltRight")
	}
	return e
}

func (c *Claims) add(name string) {
	if c.buttons == nil {
		c.buttons = map[string]bool{}
	}
	c.buttons[name] = true
	switch {
	case isPointerButton(name):
		c.Pointer = true
	case isPadButton(name):
		c.Pads = true
	default:
		c.Keys = true
	}
}
