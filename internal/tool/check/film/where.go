package film

import (
	"cmp"
	"image"
	"slices"
)

// A Where says which part of the picture goes at another pace.
type Where struct {
	Largest       image.Rectangle // of its parts, at a typical moment; empty if it cannot be told
	All           image.Rectangle // around all of its parts then
	RestKeepsTime bool
}

// Where finds the parts of a trial that are out of place, and that the reference shows where a line says.
func (r Reference) Where(trial *Film, line Line) Where {
	var moments []Where
	onTime := 0
	for _, shot := range trial.Shots[1:] {
		if line.at(shot.Seconds) > r.seconds() {
			break
		}
		now, then := r.At(shot.Seconds).Picture, r.At(line.at(shot.Seconds)).Picture
		var w Where
		for _, part := range partsOf(r.around(shot.Seconds).outliers(shot.Picture)) {
			if part.size >= FewPixels && 2*part.distance(shot.Picture, then) < part.distance(shot.Picture, now) {
				w.Largest, w.All = cmp.Or(w.Largest, part.bounds), w.All.Union(part.bounds)
			}
		}
		if w.Largest.Empty() {
			continue
		}
		moments = append(moments, w)
		for _, part := range partsOf(r.around(line.at(shot.Seconds)).outliers(shot.Picture)) {
			if part.size >= FewPixels && 2*part.distance(shot.Picture, now) < part.distance(shot.Picture, then) {
				onTime++
				break
			}
		}
	}
	if len(moments) == 0 {
		return Where{}
	}
	area := func(w Where) int { return w.Largest.Dx() * w.Largest.Dy() }
	slices.SortStableFunc(moments, func(a, b Where) int { return area(a) - area(b) })
	w := moments[len(moments)*3/4]
	w.RestKeepsTime = 2*onTime >= len(moments)
	return w
}

// InWindow turns a box of a picture into one of a window of some size.
func InWindow(box image.Rectangle, window image.Point) image.Rectangle {
	w, h := window.X, window.Y
	return image.Rect(box.Min.X*w/Width, box.Min.Y*h/Height, box.Max.X*w/Width, box.Max.Y*h/Height)
}
