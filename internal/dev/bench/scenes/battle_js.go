package main

import (
	"embed"
	"strconv"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/game"
)

//go:embed enemy?.png spark.png
var battleFiles embed.FS

const enemyPoses, ticksPerPose = 4, 8

// A battle is a game's frame: a map that scrolls, and data-count enemies with health bars.
// For every 40 enemies it has 60 sparks and a text.
type battle struct {
	ground, spark          frameloop.Image
	sheets                 [3]frameloop.Image
	enemies, sparks, texts crowd
	labels                 []string
	tick                   int
}

func newBattle(env *frameloop.Env) *battle {
	var rng game.RNG
	count := countOf(env)
	b := &battle{
		ground:  env.Layer(mapSize, mapSize, newMap(env).paintAll).Image(),
		spark:   env.Image(battleFiles, "spark.png"),
		enemies: scatter(env, &rng, count), sparks: scatter(env, &rng, count*3/2), texts: scatter(env, &rng, count/40),
	}
	for i := range b.sheets {
		b.sheets[i] = env.Image(battleFiles, "enemy"+strconv.Itoa(i)+".png")
	}
	for i := range b.texts.movers {
		b.labels = append(b.labels, "label "+strconv.Itoa(i))
	}
	return b
}

func (b *battle) Update(t frameloop.Tick) {
	b.tick = t.Number
	b.enemies.Update(t)
	b.sparks.Update(t)
	b.texts.Update(t)
}

func (b *battle) Draw(c *frameloop.Canvas, f frameloop.Frame) {
	c.Clear(frameloop.White)
	scrolled := float64(b.tick % 1000)
	c.Image(b.ground, -scrolled, -scrolled, mapSize, mapSize)
	for i := range b.enemies.movers {
		m := &b.enemies.movers[i]
		pose := (i + b.tick/ticksPerPose) % enemyPoses
		c.Image(b.sheets[i%len(b.sheets)].Region(pose*spriteSize, 0, spriteSize, spriteSize), m.x.At(f), m.y.At(f), spriteSize, spriteSize)
	}
	for i := range b.enemies.movers {
		m := &b.enemies.movers[i]
		x, y, health := m.x.At(f), m.y.At(f)-4, float64(1+(i+b.tick/ticksPerPose)%spriteSize)
		c.FillRect(x, y, spriteSize, 3, frameloop.RGB(0x402020))
		c.FillRect(x, y, health, 3, frameloop.RGB(0x40c040))
	}
	c.Save()
	c.Blend(frameloop.BlendAdd)
	for i := range b.sparks.movers {
		m := &b.sparks.movers[i]
		c.Image(b.spark, m.x.At(f), m.y.At(f), spriteSize, spriteSize)
	}
	c.Restore()
	for i := range b.texts.movers {
		m := &b.texts.movers[i]
		c.Text(b.labels[i], m.x.At(f), m.y.At(f), frameloop.TextStyle{Size: 14}, frameloop.Black)
	}
}
