package replay

import (
	"fmt"
	"io"

	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/tool/bundle"
	"github.com/frameloop/frameloop/internal/tool/cli"
)

// A Result is how a replay went. driver.ts fills it in.
type Result struct {
	Tick, Ticks  int
	Compared     int
	Values       [][2]string // names and numbers, in order
	Picture      []byte      // a PNG, if one was asked for
	StoppedEarly bool        // at the tick that was asked for

	Printed, BadPath string // the fields that were asked for, or why there are none
	wantsFields      bool

	Game       bundle.Package `json:"-"`
	DivergedBy int            // a tick at or soon after the divergence

	Divergence, Panic string
	Refusal           string // why it could not be played
}

// Failed reports whether the game panicked, or diverged from the recording.
func (r Result) Failed() bool { return r.Divergence != "" || r.Panic != "" }

// Print describes the result.
func (r Result) Print(w io.Writer) {
	if r.Divergence != "" {
		fmt.Fprintln(w, cli.Printable(r.Divergence))
	}
	leftOut := r.leftOut()
	switch {
	case r.Panic != "":
		fmt.Fprintf(w, "The game failed at tick %d of %d.\n%s\n", r.Tick, r.Ticks, cli.Printable(r.Panic))
		if r.wantsFields && r.Tick > 0 {
			fmt.Fprintf(w, "For its fields before that, add --tick %d.\n", r.Tick-1)
		}
		return
	case r.Divergence != "" || r.StoppedEarly:
		fmt.Fprintf(w, "Played %d ticks.\n", r.Ticks)
	case r.Compared == 0 && leftOut == "":
		fmt.Fprintf(w, "Played %d ticks. %s\n", r.Ticks, recording.NothingCompared)
	default:
		fmt.Fprintf(w, "Played %d ticks as recorded, and compared %d values.\n", r.Ticks, r.Compared)
	}
	if leftOut != "" {
		fmt.Fprintln(w, leftOut)
	}
	if r.wantsFields {
		fmt.Fprint(w, cli.Printable(r.Printed))
		return
	}
	for _, value := range r.Values {
		fmt.Fprintf(w, "  %s = %s\n", cli.Printable(value[0]), value[1])
	}
}

func (r Result) leftOut() string {
	names := map[string]float64{}
	for _, value := range r.Values {
		names[value[0]] = 0
	}
	return recording.LeftOut(names)
}
