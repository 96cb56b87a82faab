package store_test

import (
	"testing"

	"github.com/frameloop/frameloop/internal/service/store"
)

// Players have items like these in their browsers. Add to the table, and never change a row.
func TestVersion1IsStillRead(t *testing.T) {
	for _, c := range []struct{ game, key, value, name, text string }{
		{"snake", "best", "120", "frameloop/1/snake/best", "120"},
		{"example.com/snake", "level/2", "é 𝄞\n", "frameloop/1/example.com%2Fsnake/level/2", "é 𝄞\n"},
		{"100%", "", "50%41", "frameloop/1/100%25/", "50%2541"},
		{"\xff", "\uFEFF", "\uFEFFa\xc3\x00\uFFFD", "frameloop/1/%FF/%EF%BB%BF", "%EF%BB%BFa%C3\x00\uFFFD"},
	} {
		if name, text, value := store.Name(c.game, c.key), store.Escape(c.value), store.Unescape(c.text); name != c.name || text != c.text || value != c.value {
			t.Errorf("%q is stored as %q, %q, and read as %q", c, name, text, value)
		}
	}
}

func TestAValueThatWasEditedByHandIsRead(t *testing.T) {
	if got := store.Unescape("5% %zz %c3%a9 %4"); got != "5% %zz é %4" {
		t.Errorf("got %q", got)
	}
}
