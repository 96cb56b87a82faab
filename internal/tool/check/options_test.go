package check

import (
	"testing"

	"github.com/frameloop/frameloop/internal/tool/cli"
)

func TestBadFlagValuesAreRefused(t *testing.T) {
	var rates Rates
	var seconds cli.Seconds
	for _, text := range []string{"", "60;144", "0", "NaN", "60,,144", "1e9"} {
		if rates.Set(text) == nil || seconds.Set(text) == nil {
			t.Errorf("%q was taken", text)
		}
	}
	if rates.Set("144, 59.94,144") != nil || rates.String() != "59.94,144" || seconds.Set("1m30s") != nil || seconds != 90 {
		t.Errorf("got %v and %v", rates, seconds)
	}
}
