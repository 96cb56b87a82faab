package report

import (
	"bytes"
	"encoding/base64"
	"html/template"
	"image"
	"image/draw"
	"image/png"

	"github.com/frameloop/frameloop/internal/tool/check/film"
)

// A Side is one of two runs that are shown side by side.
type Side struct {
	Label       string
	Film        *film.Film
	Screenshots []image.Image   // one for each time that is shown
	Game        image.Rectangle // where its canvas is in them, if it has one
}

// A Comparison is two runs at some times, laid out for the template.
type Comparison struct {
	Check, Left, Right string
	Box                image.Rectangle // the part of the window that is shown
	Moments            []moment
}

type moment struct {
	Seconds float64
	Sides   [2]template.URL
	Marks   []image.Rectangle
}

// Compare crops the screenshots to the game and to all that moves, and marks where the two films differ.
func Compare(check string, left, right Side, seconds []float64) (c Comparison, err error) {
	window := left.Screenshots[0].Bounds()
	moving := enlarged(left.Film.Motion().Union(right.Film.Motion()), window)
	c = Comparison{Check: check, Left: left.Label, Right: right.Label, Box: moving.Inset(-24).Union(left.Game).Intersect(window)}
	for i, at := range seconds {
		m := moment{Seconds: at}
		for _, box := range film.Differences(left.Film, right.Film, at) {
			m.Marks = append(m.Marks, enlarged(box, window).Inset(-4))
		}
		for n, side := range []Side{left, right} {
			if m.Sides[n], err = dataURL(side.Screenshots[i], c.Box); err != nil {
				return c, err
			}
		}
		c.Moments = append(c.Moments, m)
	}
	return c, nil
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
