package names

import (
	"strings"
	"testing"
)

func TestACharacterIsKeptCountedAndDeletedWhole(t *testing.T) {
	for _, c := range []string{"a", "e\u0301", "👨\u200d👩\u200d👧\u200d👦", "👍🏽", "🇧🇷", "❤\ufe0f\u200d🔥", "👩🏻\u200d❤\ufe0f\u200d💋\u200d👨🏼", "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"} {
		full := Edit("", strings.Repeat(c, 20))
		if full != strings.Repeat(c, 16) || Tidy(full) != full || Edit(full, "\b\b") != strings.Repeat(c, 14) {
			t.Errorf("%q gives %q, and then %q", c, full, Edit(full, "\b\b"))
		}
	}
}

func TestWhatCannotBeSeenIsDropped(t *testing.T) {
	for name, want := range map[string]string{
		"a\x00\n\u202eb\u200b <i>": "ab <i>", "\u200d": "", "a" + strings.Repeat("\u0301", 999): "a" + strings.Repeat("\u0301", 9),
	} {
		if got := Tidy(name); got != want {
			t.Errorf("%q gives %q", name, got)
		}
	}
	if got := Edit("Zoe\u0301", "\b\bë"); got != "Zoë" {
		t.Errorf("a replaced letter gives %q", got)
	}
}
