package textentry_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/frameloop/frameloop/internal/dev/seeded"
	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/service/textentry"
)

// A game claims every key, and edits its text as the documentation says to.
type game struct {
	text    []rune
	presses []string
}

func (g *game) Key(e input.KeyEvent) bool {
	if e.Down {
		g.presses = append(g.presses, e.Code)
	}
	return e.Down
}

func (g *game) Type(text string) {
	for _, r := range text {
		if r == '\b' {
			g.text = g.text[:max(0, len(g.text)-1)]
		} else {
			g.text = append(g.text, r)
		}
	}
}

func TestTheGamesTextFollowsTheField(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := &game{text: []rune("from before")}
		field, value, want := textentry.NewField(g), []rune(textentry.Blank), slices.Clone(g.text)
		// A keyboard takes back some of what it finds, and adds some more.
		edit := func(back int, added string) {
			value = append(value[:len(value)-back], []rune(added)...)
			want = append(want[:max(0, len(want)-back)], []rune(strings.ReplaceAll(added, "\t", " "))...)
		}
		texts := rapid.StringOfN(rapid.SampledFrom([]rune("a éè한하😀\t\n")), 0, 600, -1)
		t.Repeat(map[string]func(*rapid.T){
			"type":      func(t *rapid.T) { edit(0, texts.Draw(t, "text")) },
			"paste":     func(*rapid.T) { edit(0, strings.Repeat("é", 600)) },
			"backspace": func(*rapid.T) { edit(1, "") },
			"replace": func(t *rapid.T) {
				edit(rapid.IntRange(0, min(len(value)-1, len(want))).Draw(t, "back"), texts.Draw(t, "text"))
			},
			"": func(t *rapid.T) {
				for range rapid.IntRange(1, 2).Draw(t, "events") { // compositionend, and input too in some browsers
					if field.Changed(string(value)) {
						value = []rune(textentry.Blank)
					}
				}
				if !slices.Equal(g.text, want) || len(value) == 0 || len(value) > 1024 {
					t.Fatalf("the game has %q, want %q; the field has %q", string(g.text), string(want), string(value))
				}
			},
		})
	})
}

func TestTheGameGetsItsKeysAndTheFieldThoseThatEdit(t *testing.T) {
	for _, c := range []struct {
		code, key      string
		composing      bool
		pressed, typed string
		taken          bool
	}{
		{code: "KeyW", key: "z", pressed: "KeyW"},
		{code: "Backspace", key: "Backspace", pressed: "Backspace"},
		{code: "BracketLeft", key: "Dead", pressed: "BracketLeft"},
		{code: "ArrowUp", key: "ArrowUp", pressed: "ArrowUp", taken: true},
		{code: "Escape", key: "Escape", pressed: "Escape", taken: true},
		{code: "Enter", key: "Enter", pressed: "Enter", typed: "\n", taken: true},
		{key: "Enter", pressed: "Enter", typed: "\n", taken: true},
		{key: "Unidentified"},
		{code: "Enter", key: "Enter", composing: true},
		{code: "Escape", key: "Escape", composing: true},
	} {
		g := new(game)
		taken := textentry.NewField(g).Key(input.KeyEvent{Code: c.code, Down: true}, c.key, c.composing)
		if strings.Join(g.presses, " ") != c.pressed || string(g.text) != c.typed || taken != c.taken {
			t.Errorf("%+v: pressed %q, typed %q, taken %v", c, g.presses, string(g.text), taken)
		}
	}

	g := new(game)
	textentry.NewField(g).Changed(textentry.Blank + "\n")
	if !slices.Equal(g.presses, []string{"Enter"}) {
		t.Errorf("a line break with no key pressed %q", g.presses)
	}
}

func TestOneBackspaceDeletesOneRune(t *testing.T) {
	for _, emoji := range []string{"👨\u200d👩\u200d👧", "👍🏽", "🇧🇷", "❤️", "e\u0301"} {
		g := new(game)
		field := textentry.NewField(g)
		field.Changed(textentry.Blank + emoji)
		g.text = []rune("Wilhelmina") // it has refused the emoji
		if field.Changed(textentry.Blank); string(g.text) != "Wilhelmin" {
			t.Errorf("after %q, the game has %q", emoji, string(g.text))
		}
	}
}
