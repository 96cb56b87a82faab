package canvas

import (
	"slices"
	"testing"
)

func TestARegionIsCroppedToItsImage(t *testing.T) {
	whole := Region{W: 10, H: 8}
	for name, c := range map[string]struct {
		region []float64
		part   Region
		place  [4]float64
	}{
		"inside":              {[]float64{2, 2, 4, 4}, Region{2, 2, 4, 4}, [4]float64{100, 200, 40, 80}},
		"negative":            {[]float64{6, 6, -4, -4}, Region{2, 2, 4, 4}, [4]float64{100, 200, 40, 80}},
		"over the top left":   {[]float64{-1, -2, 4, 4}, Region{0, 0, 3, 2}, [4]float64{110, 240, 30, 40}},
		"over the far corner": {[]float64{8, 7, 4, 4}, Region{8, 7, 2, 1}, [4]float64{100, 200, 20, 20}},
	} {
		part, x, y, w, h := whole.crop(c.region, 100, 200, 40, 80)
		if place := [4]float64{x, y, w, h}; part != c.part || place != c.place {
			t.Errorf("%s: got %v at %v, want %v at %v", name, part, place, c.part, c.place)
		}
	}
}

func TestPixelForPixelNeedsTheSameSizeOnWholePixels(t *testing.T) {
	for name, c := range map[string]struct {
		transform Matrix
		want      bool
	}{
		"the same size": {Matrix{A: 2, D: 2}, true},
		"mirrored":      {Matrix{A: -2, D: 2, E: 9}, true},
		"smaller":       {Identity, false},
		"between":       {Matrix{A: 2, D: 2, F: 0.5}, false},
		"skewed":        {Matrix{A: 2, C: 1, D: 2}, false},
	} {
		if got := c.transform.pixelForPixel(Region{W: 8, H: 6}, 1, 1, 4, 3); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestRecoloringLeavesAlpha(t *testing.T) {
	orange := Color{R: 255, G: 128, A: 64}
	for style, want := range map[Style][]byte{
		Style(0).Tinted(orange):     {200, 50, 0, 99},
		Style(0).Silhouette(orange): {255, 128, 0, 99},
	} {
		pixel := []byte{200, 100, 50, 99}
		if style.recolor(pixel); !slices.Equal(pixel, want) {
			t.Errorf("style %x: got %v, want %v", style, pixel, want)
		}
	}
}
