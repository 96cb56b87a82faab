package check

import (
	"bytes"
	"encoding/base64"
	"html/template"
	"image"
	"image/draw"
	"image/png"
	"math"

	"github.com/frameloop/frameloop/internal/tool/check/film"
)

// An exhibit is two takes to show side by side, at some times.
type exhibit struct {
	left, right take
	seconds     []float64
}

// shownSeconds are times at which even a take with sparse shots has one.
var shownSeconds = []float64{0.3, 0.8, 1.5}

// A gallery is an exhibit with its screenshots.
type gallery struct {
	Check, Left, Right string
	Box                image.Rectangle // the part of the window that is shown
	Moments            []moment
}

type moment struct {
	Seconds float64
	Sides   [2]template.URL
	Marks   []image.Rectangle
}

// photograph loads both takes again, for real screenshots.
func (c *checker) photograph(name string, e exhibit) (gallery, error) {
	g := gallery{Check: name, Left: e.left.String(), Right: e.right.String(), Moments: make([]moment, len(e.seconds))}
	takes, err := c.recordAll(e.left, e.right)
	if err != nil {
		return g, err
	}
	left, right := &takes[0].Film, &takes[1].Film
	for side, k := range []take{e.left, e.right} {
		shots, stage, err := c.screenshots(k, e.seconds)
		if err != nil {
			return g, err
		}
		window := shots[0].Bounds()
		if side == 0 {
			g.Box = enlarged(left.Motion().Union(right.Motion()), window).Inset(-24).Union(stage).Intersect(window)
		}
		for i, seconds := range e.seconds {
			m := &g.Moments[i]
			m.Seconds, m.Marks = seconds, nil
			for _, box := range film.Differences(left, right, seconds) {
				m.Marks = append(m.Marks, enlarged(box, window).Inset(-4))
			}
			if m.Sides[side], err = dataURL(shots[i], g.Box); err != nil {
				return g, err
			}
		}
	}
	return g, nil
}

// screenshots also returns where the game's canvas is in them, if it has one.
func (c *checker) screenshots(k take, times []float64) (shots []image.Image, stage image.Rectangle, err error) {
	var shares [4]float64
	err = c.perform(k, 0, true, func(p *performance) error {
		for _, seconds := range times {
			if err := p.playTo(seconds); err != nil {
				return err
			}
			data, err := p.tab.Screenshot()
			if err != nil {
				return err
			}
			shot, err := png.Decode(bytes.NewReader(data))
			if err != nil {
				return err
			}
			shots = append(shots, shot)
		}
		return p.tab.ask(&shares, "frameloopCheck.stageBox()")
	})
	if err != nil {
		return nil, stage, err
	}
	size := shots[0].Bounds().Size()
	of := func(share float64, pixels int) int { return int(math.Round(share * float64(pixels))) }
	return shots, image.Rect(of(shares[0], size.X), of(shares[1], size.Y), of(shares[2], size.X), of(shares[3], size.Y)), nil
}

// enlarged turns a box of a film's picture into one of the window.
func enlarged(box, window image.Rectangle) image.Rectangle {
	w, h := window.Dx(), window.Dy()
	return image.Rect(box.Min.X*w/film.Width, box.Min.Y*h/film.Height, box.Max.X*w/film.Width, box.Max.Y*h/film.Height)
}

func dataURL(shot image.Image, box image.Rectangle) (template.URL, error) {
	part := image.NewRGBA(box)
	draw.Draw(part, box, shot, box.Min, draw.Src)
	var file bytes.Buffer
	err := png.Encode(&file, part)
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes())), err
}
