package capture

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/frameloop/frameloop/internal/text/suggest"
	"github.com/frameloop/frameloop/internal/tool/chrome"
)

const (
	// A key or button is down for this many frames, so that a game which polls sees it. As many follow.
	heldFrames = 4
	// A step waits this many frames for its element to show, or its promise to settle.
	stepFrames = 10 * UsualHz
)

// A Step is something that a player does to get into the game.
type Step struct {
	name  string
	do    func(tab) error
	holds bool // it leaves a key down
}

// Press returns the step that presses and releases a key.
func Press(name string) (Step, error) {
	key, err := findKey(name)
	if err != nil {
		return Step{}, err
	}
	return Step{name: key.Code, do: func(t tab) error {
		return t.pressAndRelease(func(down bool) error { return t.setKey(key, down) })
	}}, nil
}

// Hold returns the step that presses a key and never releases it.
func Hold(name string) (Step, error) {
	key, err := findKey(name)
	if err != nil {
		return Step{}, err
	}
	return holding(key.Code), nil
}

func holding(codes ...string) Step {
	return Step{name: "holding " + strings.Join(codes, " and "), holds: true, do: func(t tab) (err error) {
		for _, code := range codes {
			key, _ := chrome.FindKey(code)
			err = errors.Join(err, t.setKey(key, true))
		}
		return err
	}}
}

func findKey(name string) (chrome.Key, error) {
	key, found := chrome.FindKey(name)
	if !found {
		return key, fmt.Errorf("there is no such key; use a KeyboardEvent's code, such as Space, KeyW or %s", suggest.Nearest(name, chrome.KeyCodes()))
	}
	return key, nil
}

// Click returns the step that clicks the middle of the first element that matches a selector and is shown.
func Click(selector string) (Step, error) {
	if strings.TrimSpace(selector) == "" {
		return Step{}, errors.New(`give a CSS selector, such as "#start" or canvas`)
	}
	return Step{name: "a click on " + selector, do: func(t tab) error { return t.click(selector) }}, nil
}

// Setup returns the step that runs JavaScript, and awaits its value.
func Setup(script string) (Step, error) {
	return Step{name: "a script", do: func(t tab) error { return t.runScript("--setup", script, stepFrames) }}, nil
}

func (t tab) setKey(key chrome.Key, down bool) error {
	if down {
		if err := t.evalf(nil, "frameloopCheck.focus()"); err != nil {
			return err
		}
	}
	return t.SetKey(key, down)
}

func (t tab) pressAndRelease(set func(down bool) error) error {
	if err := set(true); err != nil {
		return err
	}
	if err := t.afterStep(); err != nil {
		return err
	}
	return set(false)
}

// afterStep lets the page act on a step, which may load more, or another page.
func (t tab) afterStep() error {
	if err := t.awaitLoaded(); err != nil {
		return err
	}
	return t.giveFrames(heldFrames)
}

// click clicks the middle of the game if there is no selector.
func (t tab) click(selector string) error {
	for waited := 0; waited < stepFrames; waited += heldFrames {
		var at *[2]float64
		err := t.evalf(&at, "frameloopCheck.clickPoint(%s)", quoted(selector))
		if _, thrown := errors.AsType[*chrome.ScriptError](err); thrown {
			return fmt.Errorf(`--click %q is no CSS selector; give one such as "#start" or canvas`, selector)
		}
		if err != nil {
			return err
		}
		if at != nil {
			return t.clickAt(*at)
		}
		if err := t.giveFrames(heldFrames); err != nil {
			return err
		}
	}
	return t.withFaults(fmt.Errorf("--click %q matches nothing that is shown; check the selector, and the order of the steps", selector))
}

func (t tab) clickAt(at [2]float64) error {
	return t.pressAndRelease(func(down bool) error { return t.SetButton(at[0], at[1], down) })
}

// clickStartButton takes as many frames if the button has gone.
func (t tab) clickStartButton() error {
	var at *[2]float64
	if err := t.evalf(&at, "frameloopCheck.buttonPoint()"); err != nil || at == nil {
		return cmp.Or(err, t.afterStep())
	}
	return t.clickAt(*at)
}

// runScript gives the script's promise some frames to settle.
func (t tab) runScript(flag, script string, frames int) error {
	// A block keeps its names apart from those that the same script declares when it is run again.
	err := t.EvalAsGesture(fmt.Sprintf("frameloopCheck.awaitScript((0, eval)(%s), %d, %d)", quoted("{"+script+"\n}"), UsualHz, frames))
	if thrown, ok := errors.AsType[*chrome.ScriptError](err); ok {
		return fmt.Errorf("%s %q throws %s; give JavaScript that the page's top level can run", flag, script, firstLine(thrown.Description))
	}
	return t.Context.Err() // any other error is from a navigation
}

// quoted returns text as a JavaScript string.
func quoted(text string) string {
	literal, _ := json.Marshal(text)
	return string(literal)
}
