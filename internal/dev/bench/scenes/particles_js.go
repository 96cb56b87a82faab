package main

import "github.com/frameloop/frameloop"

// particles is turned as PixiJS's scene has it: plain numbers, with no interpolation.
type particles struct {
	cells       *cells
	all         []particle
	right, down float64
}

type particle struct {
	x, y, radians                            float64
	xPerSecond, yPerSecond, radiansPerSecond float64
	tint                                     frameloop.Color
	cell                                     uint8
}

// newParticles takes 16 cells of the first sheet, as a ParticleContainer has one texture.
func newParticles(env *frameloop.Env) *particles {
	s := scatterParticles(env)
	for i := range s.all {
		s.all[i].cell = s.all[i].cell % 16 * sheets
	}
	return s
}

func scatterParticles(env *frameloop.Env) *particles {
	from := newTurned(env)
	s := &particles{cells: from.cells, right: from.right, down: from.down}
	for i, m := range from.movers {
		s.all = append(s.all, particle{m.x.Value(), m.y.Value(), 0, m.x.perSecond, m.y.perSecond, from.looks[i].radiansPerSecond, from.looks[i].tint, m.cell})
	}
	return s
}

func (s *particles) Update(t frameloop.Tick) {
	seconds := t.Seconds
	if t.Number == 1 {
		seconds *= 3.0 / 8 // to the moment that the other scenes draw
	}
	for i := range s.all {
		p := &s.all[i]
		p.x, p.y, p.radians = p.x+p.xPerSecond*seconds, p.y+p.yPerSecond*seconds, p.radians+p.radiansPerSecond*seconds
		if p.x < 0 || p.x > s.right {
			p.x, p.xPerSecond = 2*max(0, min(p.x, s.right))-p.x, -p.xPerSecond
		}
		if p.y < 0 || p.y > s.down {
			p.y, p.yPerSecond = 2*max(0, min(p.y, s.down))-p.y, -p.yPerSecond
		}
	}
}

func (s *particles) Draw(c *frameloop.Canvas, _ frameloop.Frame) {
	c.Clear(frameloop.White)
	for i := range s.all {
		p := &s.all[i]
		c.Sprite(s.cells[p.cell].Tinted(p.tint), p.x+spriteSize/2, p.y+spriteSize/2, 1, 1, p.radians)
	}
}

// plainSprites is sprites as the peers' scenes have it: plain numbers, with no interpolation.
type plainSprites struct{ particles }

func newPlainSprites(env *frameloop.Env) *plainSprites { return &plainSprites{*scatterParticles(env)} }

func (s *plainSprites) Draw(c *frameloop.Canvas, _ frameloop.Frame) {
	c.Clear(frameloop.White)
	for i := range s.all {
		p := &s.all[i]
		c.Image(s.cells[p.cell], p.x, p.y, spriteSize, spriteSize)
	}
}
