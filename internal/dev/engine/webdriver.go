package engine

import (
	"encoding/json"
	"errors"
	"fmt"
)

// This file holds what WebDriver and WebDriver BiDi have in common.

// An object is a JSON object.
type object = map[string]any

// A protocolError is the error in a reply.
type protocolError struct {
	Code    string `json:"error"`
	Message string `json:"message"`
}

func (e protocolError) Error() string { return e.Code + ": " + e.Message }

// actions gives a page its input methods. It is the function that performs the actions of one input source.
type actions func(source object) error

func (perform actions) Key(code string, down bool) error {
	key, err := findKey(code)
	if err != nil {
		return err
	}
	kind := "keyUp"
	if down {
		kind = "keyDown"
	}
	return perform(object{"type": "key", "id": "keyboard", "actions": []object{{"type": kind, "value": key.webDriver}}})
}

func (perform actions) Mouse(phase Phase, at Point, button Button) error {
	return perform(pointer("mouse", "mouse", phase, at, button))
}

func (perform actions) Touch(phase Phase, at Point, finger int) error {
	return perform(pointer("touch", fmt.Sprint("finger", finger), phase, at, Left))
}

func pointer(kind, id string, phase Phase, at Point, button Button) object {
	steps := []object{{"type": "pointerMove", "x": at.X, "y": at.Y, "duration": 0}}
	switch phase {
	case Down:
		steps = append(steps, object{"type": "pointerDown", "button": button})
	case Up:
		steps = append(steps, object{"type": "pointerUp", "button": button})
	case Move:
	}
	return object{"type": "pointer", "id": id, "parameters": object{"pointerType": kind}, "actions": steps}
}

// outcomeOf wraps an expression in one that promises text for decodeOutcome.
// Each protocol has its own form for values and exceptions, and text avoids both.
func outcomeOf(expression string, wantValue bool) string {
	return fmt.Sprintf(`(async () => (%s
	))().then((value) => JSON.stringify(%t ? { value } : {}))
		.catch((error) => JSON.stringify({ thrown: error + "\n" + (error?.stack ?? "") }))`, expression, wantValue)
}

func decodeOutcome(text string, result any) error {
	var outcome struct {
		Value  json.RawMessage
		Thrown string
	}
	if err := json.Unmarshal([]byte(text), &outcome); err != nil {
		return fmt.Errorf("the script was cut off, as by a navigation: %w", err)
	}
	if outcome.Thrown != "" {
		return errors.New(outcome.Thrown)
	}
	return decode(outcome.Value, result)
}

// decode is json.Unmarshal where the value may be missing, or not wanted.
func decode(value json.RawMessage, result any) error {
	if result == nil || len(value) == 0 {
		return nil
	}
	return json.Unmarshal(value, result)
}
