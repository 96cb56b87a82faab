// Box2d tests and times snapshots of a physics library that knows nothing of them. It is a module of its own, so that no game needs that library.
package main

import "github.com/ByteArena/box2d"

// A pile is boxes and balls in a drum that turns, so that none comes to rest.
type pile struct {
	world  box2d.B2World
	bodies []*box2d.B2Body
}

func newPile(bodies int) *pile {
	p := &pile{world: box2d.MakeB2World(box2d.MakeB2Vec2(0, -10))}
	const half = 10
	def := box2d.MakeB2BodyDef()
	def.Type, def.AngularVelocity = box2d.B2BodyType.B2_kinematicBody, 0.2
	drum := p.world.CreateBody(&def)
	for _, wall := range [][4]float64{{half, 0.5, 0, -half}, {half, 0.5, 0, half}, {0.5, half, -half, 0}, {0.5, half, half, 0}} {
		shape := box2d.MakeB2PolygonShape()
		shape.SetAsBoxFromCenterAndAngle(wall[0], wall[1], box2d.MakeB2Vec2(wall[2], wall[3]), 0)
		drum.CreateFixture(&shape, 0)
	}
	for i := range bodies {
		p.add(1.2*float64(i%10)-6, 1.2*float64(i/10)-6)
	}
	return p
}

func (p *pile) add(x, y float64) {
	def := box2d.MakeB2BodyDef()
	def.Type, def.Position = box2d.B2BodyType.B2_dynamicBody, box2d.MakeB2Vec2(x, y)
	body := p.world.CreateBody(&def)
	if len(p.bodies)%5 == 0 {
		ball := box2d.MakeB2CircleShape()
		ball.M_radius = 0.5
		body.CreateFixture(&ball, 1)
	} else {
		box := box2d.MakeB2PolygonShape()
		box.SetAsBox(0.5, 0.5)
		body.CreateFixture(&box, 1)
	}
	p.bodies = append(p.bodies, body)
}

func (p *pile) step() { p.world.Step(1.0/60, 8, 3) }
