package bench

import (
	"encoding/json"
	"errors"
	"io"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/profiler"
	"github.com/chromedp/chromedp"
)

// Profile writes a profile of one of ./scenes on the GPU, for Chrome's developer tools.
// It samples by the wall clock, so a WebGL call or drawImage is also charged for its waiting.
func (r *Runner) Profile(w io.Writer, scene string, count int) error {
	r.tools.Names = true
	page, err := r.open("", onGPU(scene, count))
	if err != nil {
		return err
	}
	defer page.Close()
	if err := warmUp(page, crowded.warmUp); err != nil {
		return err
	}
	_, errEnable := chromedp.Call(page.Context, profiler.Enable, cdp.Empty{})
	_, errInterval := chromedp.Call(page.Context, profiler.SetSamplingInterval, profiler.SetSamplingIntervalParams{Interval: 200})
	_, errStart := chromedp.Call(page.Context, profiler.Start, cdp.Empty{})
	errPlay := page.Eval("stopwatch.play(100)", nil)
	stopped, errStop := chromedp.Call(page.Context, profiler.Stop, cdp.Empty{})
	if err := errors.Join(errEnable, errInterval, errStart, errPlay, errStop); err != nil {
		return err
	}
	return json.NewEncoder(w).Encode(stopped.Profile)
}
