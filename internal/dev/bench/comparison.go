package bench

import (
	"errors"
	"fmt"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"

	"github.com/frameloop/frameloop/internal/tool/chrome"
)

// A comparison times pages in turn. The one that goes first changes each round.
type comparison struct {
	documents []document // the one to measure, and those that it is measured against
	plan
	pictures tolerance
}

func compare(p plan, pictures tolerance, documents ...document) comparison {
	return comparison{documents, p, pictures}
}

// A plan is how long a comparison lasts.
type plan struct {
	loads  int // how often the pages are opened afresh: one process can be a tenth slower than the next
	warmUp int // frames before a load's first round
	rounds int // in a load
	frames int // in a round
}

// A side is how one page did in a comparison: the main thread's processor time for a frame, in each round.
type side struct {
	scriptMs series // in the frame's callback
	wholeMs  series // in all, with turning the drawing into pixels
}

func (r *Runner) run(c comparison) ([]side, error) {
	sides := make([]side, len(c.documents))
	for range c.loads {
		if err := r.load(c, sides); err != nil {
			return nil, err
		}
	}
	return sides, nil
}

// comparePictures checks that pages draw the same picture after a few frames.
func (r *Runner) comparePictures(pictures tolerance, documents ...document) error {
	_, err := r.run(compare(plan{loads: 1}, pictures, documents...))
	return err
}

func (r *Runner) load(c comparison, sides []side) (err error) {
	pages := make([]*chrome.Page, len(c.documents))
	for i, doc := range c.documents {
		if pages[i], err = r.open("", doc); err != nil {
			return err
		}
		defer pages[i].Close()
		if err := warmUp(pages[i], c.warmUp); err != nil {
			return err
		}
	}
	for range c.rounds {
		first := len(sides[0].wholeMs)
		for turn := range pages {
			i := (first + turn) % len(pages)
			if err := sides[i].time(pages[i], c.frames); err != nil {
				return err
			}
		}
	}
	for i, page := range pages {
		if faults := page.Faults(); len(faults) > 0 {
			return errors.New(faults[0])
		}
		if err := checkGPUShapes(page, c.documents[i]); err != nil {
			return err
		}
	}
	return c.checkPictures(pages)
}

// useThreadClock makes a page's times those of its thread, whose clock stands still while it waits, or another program runs.
func useThreadClock(page *chrome.Page) error {
	_, err := chromedp.Call(page.Context, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"})
	return err
}

func warmUp(page *chrome.Page, frames int) error {
	if err := useThreadClock(page); err != nil {
		return err
	}
	return page.Eval(fmt.Sprintf("stopwatch.warmUp(%d)", frames), nil)
}

func (s *side) time(page *chrome.Page, frames int) error {
	spent, err := workFor(page, fmt.Sprintf("stopwatch.play(%d)", frames))
	s.scriptMs = append(s.scriptMs, spent.scriptMs/float64(frames))
	s.wholeMs = append(s.wholeMs, spent.wholeMs/float64(frames))
	return err
}

type work struct{ scriptMs, wholeMs float64 }

// workFor returns the processor time that a page's main thread takes to evaluate an expression.
func workFor(page *chrome.Page, expression string) (work, error) {
	before, err := workOf(page)
	if err != nil {
		return work{}, err
	}
	if err := page.Eval(expression, nil); err != nil {
		return work{}, err
	}
	after, err := workOf(page)
	return work{after.scriptMs - before.scriptMs, after.wholeMs - before.wholeMs}, err
}

// workOf returns the processor time that a page's main thread has used, less what it spent on answering us.
func workOf(page *chrome.Page) (work, error) {
	reply, err := chromedp.Call(page.Context, performance.GetMetrics, cdp.Empty{})
	if err != nil {
		return work{}, err
	}
	ms := map[string]float64{}
	for _, metric := range reply.Metrics {
		ms[metric.Name] = 1000 * metric.Value
	}
	if ms["ThreadTime"] == 0 {
		return work{}, errors.New("this Chrome does not report its main thread's processor time")
	}
	return work{ms["ScriptDuration"], ms["ThreadTime"] - ms["DevToolsCommandDuration"]}, nil
}
