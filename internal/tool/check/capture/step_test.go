package capture

import (
	"strings"
	"testing"
)

func TestKeysGoByCodeOrByWhatTheyType(t *testing.T) {
	for name, want := range map[string]string{"Space": "Space", " ": "Space", "enter": "Enter", "w": "KeyW", "KeyW": "KeyW", "ArrowUp": "ArrowUp", "1": "Digit1"} {
		if step, err := Press(name); err != nil || step.name != want {
			t.Errorf("%q is %q: %v", name, step.name, err)
		}
	}
	if _, err := Press("ArowUp"); err == nil || !strings.Contains(err.Error(), "ArrowUp") {
		t.Errorf("a near miss gives %v", err)
	}
}
