package capture

import (
	"bytes"
	"image"
	"image/png"
)

// Screenshots runs a scenario for real screenshots at some times, which are in order.
func (p *Page) Screenshots(start Start, s Scenario, seconds []float64) (shots []image.Image, err error) {
	err = p.runScenario(start, s, 0, true, func(trial *sampler) error {
		for _, at := range seconds {
			if err := trial.advanceTo(at); err != nil {
				return err
			}
			data, err := trial.tab.Screenshot()
			if err != nil {
				return err
			}
			shot, err := png.Decode(bytes.NewReader(data))
			if err != nil {
				return err
			}
			shots = append(shots, shot)
		}
		return nil
	})
	return shots, err
}
