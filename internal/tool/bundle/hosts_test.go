package bundle

import (
	"strings"
	"testing"
)

func TestEachOfItchsLimitsIsWarnedOfOnlyOnceItIsPassed(t *testing.T) {
	for want, files := range map[string]contents{
		"":                    {strings.Repeat("é", 240): {sizeBytes: 200e6}, "b": {sizeBytes: 200e6}, "c": {sizeBytes: 100e6}},
		"has 241 characters":  {"a/" + strings.Repeat("b", 239): {}},
		"a.ogg has 200.1 MB":  {"a.ogg": {sizeBytes: 200.1e6}},
		"unpacks to 501.0 MB": {"a": {sizeBytes: 200e6}, "b": {sizeBytes: 200e6}, "c": {sizeBytes: 101e6}},
	} {
		var out strings.Builder
		warnOfItchLimits(&out, files)
		if got := out.String(); !strings.Contains(got, want) || strings.Count(got, "Warning") != min(1, len(want)) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
