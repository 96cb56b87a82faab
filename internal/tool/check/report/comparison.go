package report

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"html/template"
	"image"
	"image/draw"
	"image/png"

	"github.com/frameloop/frameloop/internal/tool/check/film"
)

// A Side is one of two trials that are shown side by side.
type Side struct {
	Label       string
	Film        *film.Film
	Screenshots []image.Image // one for each time that is shown
}

// A Comparison is two trials at some times, laid out for the template.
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

// Compare crops the screenshots to the game's canvas or, if nothing moves there, to all that moves. It marks where the two films differ.
func Compare(check string, left, right Side, game image.Rectangle, seconds []float64) (c Comparison, err error) {
	window := left.Screenshots[0].Bounds()
	if moving := film.InWindow(left.Film.Motion().Union(right.Film.Motion()), window.Size()); !moving.Empty() && !moving.Overlaps(game) {
		game = moving.Inset(-24)
	}
	c = Comparison{Check: check, Left: left.Label, Right: right.Label, Box: cmp.Or(game.Intersect(window), window)}
	for i, at := range seconds {
		m := moment{Seconds: at}
		for _, box := range film.Differences(left.Film, right.Film, at) {
			m.Marks = append(m.Marks, film.InWindow(box, window.Size()).Inset(-4))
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

func dataURL(shot image.Image, box image.Rectangle) (template.URL, error) {
	part := image.NewRGBA(box)
	draw.Draw(part, box, shot, box.Min, draw.Src)
	var file bytes.Buffer
	err := png.Encode(&file, part)
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes())), err
}
