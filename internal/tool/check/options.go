package check

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/tool/check/capture"
	"github.com/frameloop/frameloop/internal/tool/chrome"
	"github.com/frameloop/frameloop/internal/tool/cli"
)

// Options say how to check a page.
type Options struct {
	capture.Config // with no Probe, pictures are judged

	Steps      []capture.Step // taken after each load; with none, some are guessed
	Root       string         // the folder to serve a file from; empty for its own
	Rates      Rates
	Length     cli.Seconds
	Timeout    cli.Seconds // for the whole command; 0 to give up only when nothing advances
	ReportFile string      // where to write the HTML report; empty for nowhere
	Strict     bool        // makes it an error if no timing check can be made

	Launch func(context.Context) (*chrome.Browser, error) // tests share one Chrome
}

// DefaultOptions are those of the command with no flags.
func DefaultOptions() Options {
	return Options{
		Config: capture.Config{WaitLimit: 10 * time.Second},
		Rates:  Rates{30, 60, 75, 120, 144, 240},
		Length: 2,
		Launch: chrome.Launch,
	}
}

// Rates are refresh rates in Hz, lowest first. As a flag they are joined by commas.
type Rates []float64

// Set implements flag.Value.
func (r *Rates) Set(text string) error {
	var rates Rates
	for field := range strings.SplitSeq(text, ",") {
		hz, err := strconv.ParseFloat(strings.TrimSpace(field), 64)
		if err != nil || !(1 <= hz && hz <= 1000) {
			return errors.New("use numbers from 1 to 1000 with commas between them, such as 60,144")
		}
		rates = append(rates, hz)
	}
	slices.Sort(rates)
	*r = slices.Compact(rates)
	return nil
}

func (r Rates) String() string {
	texts := make([]string, len(r))
	for i, hz := range r {
		texts[i] = strconv.FormatFloat(hz, 'f', -1, 64)
	}
	return strings.Join(texts, ",")
}
