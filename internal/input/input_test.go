package input_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/frameloop/frameloop/internal/dev/seeded"
	"github.com/frameloop/frameloop/internal/input"
)

func next(q *input.Queue) *input.Reader {
	return &input.Reader{Now: q.Next(), Claims: new(input.Claims)}
}

func TestARepeatOrAShortcutIsNoPress(t *testing.T) {
	for event, want := range map[input.KeyEvent]bool{
		{Code: "Space"}: true, {Code: "Tab"}: true, {Code: "ControlLeft", Ctrl: true}: true,
		{Code: "Space", Repeat: true}: false, {Code: "KeyS", Ctrl: true}: false, {Code: "KeyS", Meta: true}: false,
	} {
		var q input.Queue
		event.Down = true
		q.Key(event)
		if got := next(&q).Button(event.Code); got.Pressed != want {
			t.Errorf("%+v is seen as %+v", event, got)
		}
	}
}

func TestAKeyThatComesUpUnderCmdIsReleased(t *testing.T) {
	var q input.Queue
	q.Key(input.KeyEvent{Code: "KeyA", Down: true})
	q.Next()
	q.Key(input.KeyEvent{Code: "MetaLeft", Down: true, Meta: true})
	q.Key(input.KeyEvent{Code: "MetaLeft"})
	if got := next(&q).Button("KeyA"); got.Held || !got.Released {
		t.Errorf("%+v", got)
	}
}

func TestADragFromElsewhereIsNoPress(t *testing.T) {
	var q input.Queue
	q.Pointer(input.Contact{X: 5, Buttons: 1}, input.Changed)
	in := next(&q)
	if x, _ := in.Position(); x != 5 || in.Button(input.Primary).Held {
		t.Errorf("at %v, %+v", x, in.Button(input.Primary))
	}
}

func TestAFloodOfTapsLeavesAShortBacklogThatEndsWithTheLast(t *testing.T) {
	var q input.Queue
	for i := range 5000 {
		q.Pointer(input.Contact{X: float64(i), Buttons: 1}, input.Began)
		q.Pointer(input.Contact{X: -1}, input.Changed)
	}
	presses, releases, lastX := 0, 0, 0.0
	for q.Waiting() {
		in := next(&q)
		if in.Button(input.Primary).Pressed {
			presses++
			lastX, _ = in.Position()
		}
		if in.Button(input.Primary).Released {
			releases++
		}
	}
	if left := q.Next().Buttons; presses != 8 || releases != 8 || lastX != 4999 || len(left) > 0 {
		t.Errorf("%d presses, the last at %v, and %d releases; then %+v", presses, lastX, releases, left)
	}
}

func TestWhatAKeyTypes(t *testing.T) {
	plain, altGr := input.KeyEvent{}, input.KeyEvent{Ctrl: true, Alt: true}
	for _, c := range []struct {
		event     input.KeyEvent
		key, want string
	}{
		{input.KeyEvent{Code: "Semicolon"}, "m", "m"}, {input.KeyEvent{Repeat: true}, "A", "A"},
		{plain, " ", " "}, {plain, "É", "É"}, {plain, "لا", "لا"}, {plain, "J̌", "J̌"}, {plain, "Enter", "\n"}, {plain, "Backspace", "\b"},
		{plain, "Dead", ""}, {plain, "F5", ""}, {plain, "Tab", ""}, {plain, "", ""},
		{altGr, "@", "@"}, {altGr, "ą", "ą"}, {altGr, "t", ""}, {altGr, "Backspace", ""},
		{input.KeyEvent{Alt: true}, "€", "€"}, {input.KeyEvent{Alt: true}, "D", ""}, {input.KeyEvent{Alt: true}, "Enter", ""},
		{input.KeyEvent{Ctrl: true}, "+", ""}, {input.KeyEvent{Meta: true}, "c", ""},
	} {
		if got := c.event.Text(c.key); got != c.want {
			t.Errorf("%q with %+v types %q, want %q", c.key, c.event, got, c.want)
		}
	}
}

func TestAPadKeepsItsNumberAndANewOneGetsTheLowest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var numbers input.PadNumbers
		var plugged [12]bool
		var want [input.MaxPads]uint32 // each pad holds its index plus 1, as buttons
		for _, index := range rapid.SliceOf(rapid.IntRange(0, len(plugged)-1)).Draw(t, "plugged in or out") {
			free := slices.Index(want[:], 0)
			switch {
			case plugged[index]:
				want[slices.Index(want[:], uint32(index+1))] = 0
			case free < 0:
				continue
			default:
				want[free] = uint32(index + 1)
			}
			plugged[index] = !plugged[index]

			var list []input.Listed
			for i, is := range plugged {
				if is {
					list = append(list, input.Listed{Index: float64(i), Down: float64(i + 1)})
				}
			}
			var got input.Pads
			numbers.Assign(list, &got)
			if got.Down != want {
				t.Fatalf("got %v, want %v", got.Down, want)
			}
		}
	})
}

func TestClaimsTellWhatWasAskedAbout(t *testing.T) {
	type kinds struct{ keys, pads, text, wheel, pointer bool }
	for want, ask := range map[kinds]func(*input.Reader){
		{keys: true}:    func(r *input.Reader) { r.Button("KeyA") },
		{pads: true}:    func(r *input.Reader) { r.Button("PadA") },
		{text: true}:    func(r *input.Reader) { r.Typed() },
		{wheel: true}:   func(r *input.Reader) { r.Wheel() },
		{pointer: true}: func(r *input.Reader) { r.Position() },
		{}:              func(r *input.Reader) { r.Merge(new(input.Button), 1, "KeyA") },
	} {
		r := next(new(input.Queue))
		ask(r)
		c := r.Claims
		if got := (kinds{c.Keys, c.Pads, c.Text, c.Wheel, c.Pointer}); got != want || c.Asked("KeyA") != want.keys {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestThePointerFallsBackToAFingerThatIsStillDown(t *testing.T) {
	var q input.Queue
	q.Pointer(input.Contact{ID: 1, X: 10, Buttons: 1, Finger: true}, input.Began)
	q.Pointer(input.Contact{ID: 2, X: 20, Buttons: 1, Finger: true}, input.Began)
	q.Next()
	q.Next()
	q.Pointer(input.Contact{ID: 2, X: 20, Finger: true}, input.Changed)
	if got := q.Next(); got.X != 10 {
		t.Errorf("the pointer is at %v", got.X)
	}
}
