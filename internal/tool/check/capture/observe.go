package capture

import (
	"time"

	"github.com/frameloop/frameloop/internal/tool/chrome"
)

// Observe runs the page on Chrome's own frames and clock. It returns the timestamps of
// two or more frames, and the time that scripts took in all of them.
func (p *Page) Observe(start Start, length time.Duration) (stampsMs []float64, scriptMs float64, err error) {
	start.leadFrames = 0
	var before, after chrome.Work
	err = p.load(func(*chrome.Page) error { return nil }, func(t tab) (err error) {
		if err := start.apply(t); err != nil {
			return err
		}
		if before, err = t.Work(); err != nil {
			return err
		}
		if stampsMs, err = t.timeFrames(length); err != nil {
			return err
		}
		after, err = t.Work()
		return err
	})
	return stampsMs, after.ScriptMs - before.ScriptMs, err
}

func (t tab) timeFrames(length time.Duration) (stampsMs []float64, err error) {
	err = t.evalf(nil, "frameloopCheck.observe()")
	for err == nil && (len(stampsMs) < 2 || stampsMs[len(stampsMs)-1]-stampsMs[0] < 1000*length.Seconds()) {
		var more []float64
		err = t.evalf(&more, "frameloopCheck.giveFrames(%d, 6).then(frameloopCheck.takeStampsMs)", UsualHz)
		stampsMs = append(stampsMs, more...)
	}
	return stampsMs, err
}
