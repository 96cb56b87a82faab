package lab

import "testing"

func TestWaitingDelaysYourOwnTurnAndRollbackCorrectsTheFriend(t *testing.T) {
	open(t, "rollback", "lag", "0").watch(6).near("waitingMs", 0, 0).near("rollbacks", 0, 0).near("correction", 0, 0)
	// The friend is guessed to go on for 6 ticks, at 2 px a tick, and has gone as far the other way.
	open(t, "rollback", "lag", "200").watch(2).near("waitingMs", 100, 0.1).near("rollbackMs", 0, 0).near("correction", 24, 0).near("rollbacks", 3, 0)

	v := open(t, "rollback", "lag", "400").watch(12.3).near("rollbackMs", 0, 0).between("waitingMs", 199, 601)
	if e := v.Scene().experiment.(*rollback); e.guessing != e.keys || e.waiting.x == e.keys.x {
		t.Errorf("long after a turn, the inputs lead to %v; rollback shows %v, and waiting %v", e.keys, e.guessing, e.waiting)
	}
}
