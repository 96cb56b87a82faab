package serve_test

import (
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/dev/testmodule"
	"github.com/frameloop/frameloop/internal/dev/testplayer"
	"github.com/frameloop/frameloop/internal/netplay/wire"
	"github.com/frameloop/frameloop/internal/tool/serve"
)

func TestTheRelayAddsItsLagAndHidesNoStaticFile(t *testing.T) {
	var o serve.Options
	for _, bad := range []string{"150", "-1ms", "1h", "slow"} {
		if o.SetLag(bad) == nil {
			t.Errorf("%q is taken for a lag", bad)
		}
	}
	must(t, o.SetLag("60ms"))
	testmodule.Write(t, testmodule.Enter(t), texts{"static/rooms/a": "a level"})
	s := startWith(t, o)
	if got := s.get("rooms/a", "").body; got != "a level" {
		t.Errorf("the file has %q", got)
	}

	a, err := testplayer.Join(t.Context(), s.address+"rooms/a", nil, nil)
	must(t, err)
	defer a.Close()
	b, err := testplayer.Join(t.Context(), s.address+"rooms/a", nil, nil)
	must(t, err)
	defer b.Close()
	sent := time.Now()
	must(t, a.Press("jump"))
	if input, err := b.Await(wire.Input); err != nil || input.Data != "jump" || time.Since(sent) < o.Lag {
		t.Errorf("after %v, the other player got %+v, %v", time.Since(sent), input, err)
	}
}
