package main

import (
	_ "embed"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/game"
)

//go:embed tiles.png
var tilesFile []byte

const (
	mapTiles, tileSize = 200, 16
	mapSize            = mapTiles * tileSize
)

// A tileMap is 200 × 200 tiles under a camera that moves by whole pixels.
type tileMap struct {
	kinds   [16]frameloop.Image
	tiles   [mapTiles][mapTiles]uint8
	scrolls bool
	tick    int
	paint   func(*frameloop.Canvas) // draws in the map's own coordinates
}

// newMap draws every tile in every frame, and leaves the culling to Frameloop.
func newMap(env *frameloop.Env) *tileMap {
	m := &tileMap{scrolls: true}
	m.paint = m.paintAll
	sheet := env.ImageFromBytes(tilesFile).Pixelated()
	for i := range m.kinds {
		m.kinds[i] = sheet.Region(i*tileSize, 0, tileSize, tileSize)
	}
	var rng game.RNG
	for row := range m.tiles {
		for column := range m.tiles[row] {
			m.tiles[row][column] = uint8(rng.Float64() * float64(len(m.kinds)))
		}
	}
	return m
}

// newStillMap draws the visible tiles, under a camera that rests.
func newStillMap(env *frameloop.Env) *tileMap {
	m := newMap(env)
	m.scrolls = false
	m.paint = m.paintVisible
	return m
}

// newLayerMap paints the whole map once, and draws that in every frame.
func newLayerMap(env *frameloop.Env) *tileMap {
	m := newMap(env)
	whole := env.Layer(mapSize, mapSize, m.paintAll).Image().Pixelated()
	m.paint = func(c *frameloop.Canvas) { c.Image(whole, 0, 0, mapSize, mapSize) }
	return m
}

func (m *tileMap) Update(frameloop.Tick) {
	if m.scrolls {
		m.tick++
	}
}

func (m *tileMap) Draw(c *frameloop.Canvas, _ frameloop.Frame) {
	left, top := m.camera()
	c.Clear(frameloop.White)
	c.Translate(float64(-left), float64(-top))
	m.paint(c)
}

func (m *tileMap) camera() (left, top int) {
	return (1000 + 3*m.tick) % (mapSize - viewWidth), (1000 + 2*m.tick) % (mapSize - viewHeight)
}

func (m *tileMap) paintAll(c *frameloop.Canvas) { m.paintArea(c, 0, 0, mapSize, mapSize) }

func (m *tileMap) paintVisible(c *frameloop.Canvas) {
	left, top := m.camera()
	m.paintArea(c, left, top, left+viewWidth, top+viewHeight)
}

func (m *tileMap) paintArea(c *frameloop.Canvas, left, top, right, bottom int) {
	for row := top / tileSize; row*tileSize < bottom; row++ {
		for column := left / tileSize; column*tileSize < right; column++ {
			c.Image(m.kinds[m.tiles[row][column]], float64(column*tileSize), float64(row*tileSize), tileSize, tileSize)
		}
	}
}
