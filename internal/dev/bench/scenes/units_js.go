package main

import (
	"math"
	"strconv"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/game"
)

var labelStyle = frameloop.TextStyle{Size: 12, Baseline: frameloop.BaselineBottom}

// labelled is sprites that are each followed by their own label.
type labelled struct {
	sprites
	labels []string
}

func newLabelled(env *frameloop.Env) *labelled {
	s := &labelled{sprites: *newSprites(env)}
	for i := range s.movers {
		s.labels = append(s.labels, "unit "+strconv.Itoa(i))
	}
	return s
}

func (s *labelled) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	c.Clear(frameloop.White)
	for i := range s.movers {
		m := &s.movers[i]
		x, y := m.x.At(f), m.y.At(f)
		c.Image(s.cells[m.cell], x, y, spriteSize, spriteSize)
		c.Text(s.labels[i], x, y, labelStyle, frameloop.Black)
	}
}

// numbered is sprites that are each followed by an outlined number, which changes in every tick.
type numbered struct{ retinted }

func newNumbered(env *frameloop.Env) *numbered { return &numbered{retinted{sprites: *newSprites(env)}} }

func (s *numbered) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	c.Clear(frameloop.White)
	for i := range s.movers {
		m := &s.movers[i]
		x, y, number := m.x.At(f), m.y.At(f), strconv.Itoa((37*i+s.tick)%10_000)
		c.Image(s.cells[m.cell], x, y, spriteSize, spriteSize)
		c.StrokeText(number, x, y, 2, labelStyle, frameloop.Black)
		c.Text(number, x, y, labelStyle, frameloop.White)
	}
}

// barred is sprites that are each followed by a rounded health bar of their own length.
type barred struct {
	sprites
	bar frameloop.Path
}

func newBarred(env *frameloop.Env) *barred { return &barred{sprites: *newSprites(env)} }

func (s *barred) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	c.Clear(frameloop.White)
	for i := range s.movers {
		m := &s.movers[i]
		x, y := m.x.At(f), m.y.At(f)
		c.Image(s.cells[m.cell], x, y, spriteSize, spriteSize)
		s.bar.Reset()
		s.bar.RoundRect(x, y-6, 6+20*float64(i)/float64(len(s.movers)), 5, 2)
		c.FillPath(&s.bar, frameloop.RGB(0x208020))
	}
}

// polygons is turned, with polygons of three to eight corners for sprites.
type polygons struct {
	turned
	paths []*frameloop.Path // one for each mover
}

// newPolygons has six shapes.
func newPolygons(env *frameloop.Env) *polygons {
	s := &polygons{turned: *newTurned(env)}
	var shapes [6]*frameloop.Path
	for i := range shapes {
		shapes[i] = polygon(3+i, 0)
	}
	for _, m := range s.movers {
		s.paths = append(s.paths, shapes[m.cell%6])
	}
	return s
}

// newAsteroids gives each polygon a shape of its own.
func newAsteroids(env *frameloop.Env) *polygons {
	s := &polygons{turned: *newTurned(env)}
	for i, m := range s.movers {
		s.paths = append(s.paths, polygon(3+int(m.cell%6), i+1))
	}
	return s
}

func polygon(corners, dents int) *frameloop.Path {
	p := new(frameloop.Path)
	for corner := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(corner) / float64(corners))
		reach := 10 - 3*math.Abs(math.Sin(float64(dents*(corner+1))))
		p.LineTo(reach*cos, reach*sin)
	}
	p.Close()
	return p
}

func (s *polygons) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	c.Clear(frameloop.White)
	for i := range s.movers {
		m, l := &s.movers[i], &s.looks[i]
		c.Save()
		c.Translate(m.x.At(f)+spriteSize/2, m.y.At(f)+spriteSize/2)
		c.Rotate(l.radians.At(f))
		c.FillPath(s.paths[i], l.tint)
		c.Restore()
	}
}

// lit is a layer of data-count lights, which is multiplied over a fifth as many sprites.
type lit struct {
	world  sprites
	lights crowd
	layer  frameloop.Layer
	frame  frameloop.Frame
}

func newLit(env *frameloop.Env) *lit {
	var rng game.RNG
	count := countOf(env)
	s := &lit{world: sprites{scatter(env, &rng, count/5), loadCells(env)}, lights: scatter(env, &rng, count)}
	light := env.Image(battleFiles, "spark.png")
	width, height := env.Size()
	s.layer = env.Layer(int(width), int(height), func(c *frameloop.Canvas) {
		c.Clear(frameloop.RGB(0x404040))
		c.Blend(frameloop.BlendAdd)
		for i := range s.lights.movers {
			m := &s.lights.movers[i]
			c.Image(light, m.x.At(s.frame), m.y.At(s.frame), spriteSize, spriteSize)
		}
	})
	return s
}

func (s *lit) Update(t frameloop.Tick) {
	s.world.Update(t)
	s.lights.Update(t)
}

func (s *lit) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	s.frame = f
	s.layer.Repaint()
	s.world.Draw(c, f)
	c.Blend(frameloop.BlendMultiply)
	c.Image(s.layer.Image(), 0, 0, s.lights.right+spriteSize, s.lights.down+spriteSize)
}
