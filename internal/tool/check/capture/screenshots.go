package capture

import (
	"bytes"
	"image"
	"image/png"
	"math"
)

// Screenshots runs a scenario for real screenshots at some times, which are in order.
// It also returns where the game's canvas is in them, if it has one.
func (p *Page) Screenshots(start Start, s Scenario, seconds []float64) (shots []image.Image, game image.Rectangle, err error) {
	var shares [4]float64
	err = p.runScenario(start, s, 0, true, func(run *sampler) error {
		for _, at := range seconds {
			if err := run.advanceTo(at); err != nil {
				return err
			}
			data, err := run.tab.Screenshot()
			if err != nil {
				return err
			}
			shot, err := png.Decode(bytes.NewReader(data))
			if err != nil {
				return err
			}
			shots = append(shots, shot)
		}
		return run.tab.evalf(&shares, "frameloopCheck.gameBox()")
	})
	if err != nil {
		return nil, game, err
	}
	size := shots[0].Bounds().Size()
	of := func(share float64, pixels int) int { return int(math.Round(share * float64(pixels))) }
	return shots, image.Rect(of(shares[0], size.X), of(shares[1], size.Y), of(shares[2], size.X), of(shares[3], size.Y)), nil
}
