package params_test

import (
	"testing"

	"github.com/frameloop/frameloop/internal/options"
	"github.com/frameloop/frameloop/internal/world/params"
)

func TestARefusedNumberIsReportedOnceAndTheLastGoodOneStays(t *testing.T) {
	reports := 0
	report := func(string) { reports++ }
	narrow, wide := options.Range{Max: 10}, options.Range{Max: 100}
	s := params.New(params.Values{"count": {Text: "5"}}, report)
	s.Number("count", 1, narrow)
	s.Built()
	if changed, stale := s.Put("count", new("50")); changed || stale || s.Number("count", 1, narrow) != 5 {
		t.Errorf("changed %v, stale %v, and it reads %v", changed, stale, s.Number("count", 1, narrow))
	}

	restarted := params.New(s.Values(), report)
	if got := restarted.Number("count", 1, narrow); got != 5 || reports != 1 {
		t.Errorf("after a restart it reads %v, with %d reports", got, reports)
	}
	if got := restarted.Number("count", 1, wide); got != 50 {
		t.Errorf("with a wider range it reads %v", got)
	}
	if changed, stale := s.Put("count", nil); !changed || !stale || s.Number("count", 1, narrow) != 1 {
		t.Errorf("once removed: changed %v, stale %v, and it reads %v", changed, stale, s.Number("count", 1, narrow))
	}
}

func TestANameWithCapitalsFindsEachFormThatHTMLGivesIt(t *testing.T) {
	for _, given := range []string{"start-level", "startlevel", "startLevel"} {
		s := params.New(nil, nil)
		s.Text("startLevel")
		_, stale := s.Put(given, new("3"))
		if text, _ := s.Text("startLevel"); text != "3" || !stale {
			t.Errorf("data-%s: reads %q, stale %v", given, text, stale)
		}
	}
}
