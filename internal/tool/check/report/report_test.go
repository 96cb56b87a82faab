package report

import (
	"strings"
	"testing"
)

func TestTheTableEndsWithTheCounts(t *testing.T) {
	var table strings.Builder
	Report{Checks: []Result{{"speed", Fail, "too fast"}, {"gap", Skipped, "no probe"}}, Observed: new(Observed)}.PrintTable(&table)
	if got := table.String(); !strings.Contains(got, "  speed   FAIL    too fast\n") || !strings.HasSuffix(got, "0 passed, 1 failed, 1 skipped\n") {
		t.Error(got)
	}
}

func TestTheSummarySaysSoIfNoTimingWasChecked(t *testing.T) {
	for checked, want := range map[bool]bool{false: true, true: false} {
		if got := (Report{TimingChecked: checked}).Summary(); strings.Contains(got, "No timing check could be made") != want {
			t.Errorf("with TimingChecked %t: %s", checked, got)
		}
	}
}
