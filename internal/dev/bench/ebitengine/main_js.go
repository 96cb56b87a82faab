// Command ebitengine draws the benchmark's sprites in Ebitengine.
// It is a module of its own, so that Frameloop's users do not depend on Ebitengine.
package main

import (
	"image"
	"image/color"
	_ "image/png"
	"log"
	"strconv"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
)

const width, height, spriteSize = 1280, 720, 16

type sprites struct {
	movers      []mover
	stopwatch   js.Value
	lastSeconds float64
}

type mover struct {
	x, y  axis
	image *ebiten.Image
}

// An axis is a position that bounces between 0 and a limit.
type axis struct{ at, perSecond float64 }

func (a *axis) move(seconds, limit float64) {
	a.at += a.perSecond * seconds
	if a.at < 0 || a.at > limit {
		a.at, a.perSecond = 2*max(0, min(a.at, limit))-a.at, -a.perSecond
	}
}

// Update keeps to the moment that Frameloop draws: 5/8 of a tick ago.
func (s *sprites) Update() error {
	seconds := max(0, s.stopwatch.Get("nowMs").Float()/1000-5.0/8/60)
	for i := range s.movers {
		m := &s.movers[i]
		m.x.move(seconds-s.lastSeconds, width-spriteSize)
		m.y.move(seconds-s.lastSeconds, height-spriteSize)
	}
	s.lastSeconds = seconds
	return nil
}

func (s *sprites) Draw(screen *ebiten.Image) {
	screen.Fill(color.White)
	options := &ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
	for i := range s.movers {
		m := &s.movers[i]
		options.GeoM.Reset()
		options.GeoM.Translate(m.x.at, m.y.at)
		screen.DrawImage(m.image, options)
	}
}

func (*sprites) Layout(int, int) (int, int) { return width, height }

var seed uint32

// random gives the same numbers as game.RNG.
func random() float64 {
	seed = seed*1664525 + 1013904223
	return float64(seed) / (1 << 32)
}

func randomSpeed() float64 {
	perSecond := 20 + random()*100
	if random() < 0.5 {
		return -perSecond
	}
	return perSecond
}

// loadCells returns the 64 cells, which are on three sheets in turn.
func loadCells() (cells [64]*ebiten.Image) {
	for first := range 3 {
		sheet, err := ebitenutil.NewImageFromURL("cells" + strconv.Itoa(first) + ".png")
		if err != nil {
			log.Fatal(err)
		}
		for i := first; i < len(cells); i += 3 {
			cells[i] = sheet.SubImage(image.Rect(i/3*spriteSize, 0, (i/3+1)*spriteSize, spriteSize)).(*ebiten.Image)
		}
	}
	return cells
}

// cellOf gives the same order as in ../scenes.
func cellOf(member int) uint32 {
	mixed := uint32(member+1) * 0x9e3779b1
	return (mixed ^ mixed>>15) * 0x85ebca6b >> 26
}

func main() {
	cells := loadCells()
	s := &sprites{movers: make([]mover, js.Global().Get("count").Int()), stopwatch: js.Global().Get("stopwatch")}
	for i := range s.movers {
		x, y := random()*(width-spriteSize), random()*(height-spriteSize)
		s.movers[i] = mover{axis{x, randomSpeed()}, axis{y, randomSpeed()}, cells[cellOf(i)]}
	}
	ebiten.SetTPS(ebiten.SyncWithFPS) // one update a frame, whatever the wall clock says
	if err := ebiten.RunGame(s); err != nil {
		log.Fatal(err)
	}
}
