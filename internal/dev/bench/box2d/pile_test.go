package main

import (
	"runtime"
	"slices"
	"testing"

	"github.com/ByteArena/box2d"

	"github.com/frameloop/frameloop/internal/snapshot"
)

// play also destroys, adds and joins bodies now and then.
func (p *pile) play(from, to int) {
	for tick := from; tick < to; tick++ {
		if tick%25 == 0 {
			p.world.DestroyBody(p.bodies[0])
			p.bodies = slices.Delete(p.bodies, 0, 1)
			p.add(0, 7)
			joint := box2d.MakeB2DistanceJointDef()
			joint.Initialize(p.bodies[1], p.bodies[2], p.bodies[1].GetPosition(), p.bodies[2].GetPosition())
			p.world.CreateJoint(&joint)
		}
		p.step()
	}
}

func (p *pile) places() (places []box2d.B2Transform) {
	for _, body := range p.bodies {
		places = append(places, body.GetTransform())
	}
	return places
}

func TestAPileThatIsRolledBackEndsAsOneThatIsNot(t *testing.T) {
	straight, rolled := newPile(100), newPile(100)
	var saved snapshot.Snapshot
	for tick := 0; tick < 240; tick += 20 {
		saved.Take(rolled)
		sum := snapshot.Checksum(rolled)
		rolled.bodies[7].SetLinearVelocity(box2d.MakeB2Vec2(9, 9)) // a wrong guess
		rolled.play(tick, tick+30)
		runtime.GC()
		if saved.Restore(); snapshot.Checksum(rolled) != sum {
			t.Fatalf("tick %d was not restored", tick)
		}
		rolled.play(tick, tick+20)
		straight.play(tick, tick+20)
		if !slices.Equal(rolled.places(), straight.places()) {
			t.Fatalf("the bodies are elsewhere after tick %d", tick+20)
		}
	}
	if d, found := snapshot.FirstDifference(snapshot.List(straight), snapshot.List(rolled)); found {
		t.Errorf("they differ at %s", d.Path())
	}
	if snapshot.Checksum(straight) != snapshot.Checksum(rolled) || straight.world.GetContactCount() < 100 {
		t.Errorf("the checksums differ, or %d contacts are no pile", straight.world.GetContactCount())
	}
}
