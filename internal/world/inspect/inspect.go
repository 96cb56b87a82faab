// Package inspect is what "frameloop serve" and "frameloop replay --print" build into a game: snapshots
// for its seeks, and its fields as a tree. It needs package reflect, so a published game does not import it.
package inspect

import (
	"github.com/frameloop/frameloop/internal/snapshot"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/world"
	"github.com/frameloop/frameloop/internal/world/state"
)

// MaxBytes is the memory for one loop's snapshots.
const MaxBytes = 256 << 20

// workBytesPerPart is how many bytes of numbers take as long to sum as one object or one entry of a map.
const workBytesPerPart = 256

// An Inspector is a [stage.Inspector]. The zero value is ready.
type Inspector struct {
	// Watch has each tick of play compared, which takes time. The last tick of a seek always is.
	Watch bool

	before     *snapshot.Node
	beforeOf   *world.World
	beforeTick int
}

// Save implements [stage.Inspector].
func (*Inspector) Save(w *world.World) stage.SavedWorld {
	s := new(snapshot.Snapshot)
	s.Take(w)
	// Twice, as it also keeps the objects themselves once the scene has dropped them.
	return stage.SavedWorld{Restore: s.Restore, Bytes: 2 * s.Bytes(), WorkBytes: s.Bytes() + workBytesPerPart*s.Parts(), HasChannel: s.HasChannel()}
}

// Checksum implements [stage.Inspector].
func (*Inspector) Checksum(w *world.World) uint64 { return state.Checksum(w) }

// Watching implements [stage.Inspector].
func (in *Inspector) Watching() bool { return in.Watch }

// NoteBefore implements [stage.Inspector].
func (in *Inspector) NoteBefore(w *world.World, tick int) {
	in.before, in.beforeOf, in.beforeTick = state.List(w), w, tick
}

// Tree returns the fields of a world whose latest tick is this one.
func (in *Inspector) Tree(w *world.World, tick int) Tree {
	t := Tree{now: state.List(w)}
	if in.beforeOf == w && in.beforeTick == tick {
		t.before = in.before
	}
	return t
}
