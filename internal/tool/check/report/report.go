// Package report prints the results of frameloop check: as a table, as JSON, or as an HTML file with pictures.
package report

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/loop"
)

// A Status is how a check came out.
type Status string

// The statuses. A check that could not be made is skipped, and never passed.
const (
	Pass    Status = "pass"
	Fail    Status = "fail"
	Skipped Status = "skipped"
)

// A Result is the outcome of one check.
type Result struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
}

// A Report is the outcome of the command. Scripts rely on its JSON.
type Report struct {
	Target        string    `json:"target"`
	Checks        []Result  `json:"checks"`
	Observed      *Observed `json:"observed,omitempty"`
	TimingChecked bool      `json:"timingChecked"`       // some check besides errors passed or failed
	StartedBy     string    `json:"startedBy,omitempty"` // the input that was guessed
	Error         string    `json:"error,omitempty"`     // why it could not run
	Judged        string    `json:"judged,omitempty"`    // what the timing checks saw, in words
}

// Observed describes a trial on Chrome's own frames. It depends on the machine, so it is not judged.
type Observed struct {
	FPS     float64 `json:"fps"`
	FrameMs struct {
		P50 float64 `json:"p50"`
		P95 float64 `json:"p95"`
		P99 float64 `json:"p99"`
		Max float64 `json:"max"`
	} `json:"frameMs"`
	ScriptMsPerFrame float64 `json:"scriptMsPerFrame"`

	frameTimes []time.Duration
}

// NewObserved takes the timestamps of two or more frames, and the time that scripts took in all of them.
func NewObserved(stampsMs []float64, scriptMs float64) *Observed {
	last := len(stampsMs) - 1
	o := &Observed{
		FPS:              float64(last) * 1000 / (stampsMs[last] - stampsMs[0]),
		ScriptMsPerFrame: scriptMs / float64(len(stampsMs)),
	}
	for i := range last {
		o.frameTimes = append(o.frameTimes, loop.FromMs(stampsMs[i+1]-stampsMs[i]))
	}
	p := loop.PercentilesOf(slices.Clone(o.frameTimes))
	o.FrameMs.P50, o.FrameMs.P95, o.FrameMs.P99, o.FrameMs.Max = loop.Ms(p.P50), loop.Ms(p.P95), loop.Ms(p.P99), loop.Ms(p.Max)
	return o
}

// Failed reports whether any check failed.
func (r Report) Failed() bool {
	return slices.ContainsFunc(r.Checks, func(c Result) bool { return c.Status == Fail })
}

// PrintJSON prints the report as one JSON object.
func (r Report) PrintJSON(w io.Writer) {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(r) // only a closed pipe can fail, and the exit code still tells
}

// PrintTable prints the report for a person.
func (r Report) PrintTable(w io.Writer) {
	const indent = "\n                  "
	fmt.Fprintf(w, "%s\n\n", r.Target)
	for _, c := range r.Checks {
		status := string(c.Status)
		if c.Status == Fail {
			status = "FAIL"
		}
		fmt.Fprintf(w, "  %-7s %-7s %s\n", c.Name, status, strings.Join(wrap(c.Detail, 80), indent))
	}
	o := r.Observed
	fmt.Fprintf(w, "\nOn Chrome's own frames, not judged: %.1f fps, %.2f ms of script a frame,\n", o.FPS, o.ScriptMsPerFrame)
	fmt.Fprintf(w, "frame times p50 %.1f, p95 %.1f, p99 %.1f, max %.1f ms.\n\n", o.FrameMs.P50, o.FrameMs.P95, o.FrameMs.P99, o.FrameMs.Max)
	fmt.Fprintln(w, r.Summary())
}

// Summary says what was judged, and counts the results.
func (r Report) Summary() string {
	counts := map[Status]int{}
	for _, c := range r.Checks {
		counts[c.Status]++
	}
	summary := fmt.Sprintf("%d passed, %d failed, %d skipped", counts[Pass], counts[Fail], counts[Skipped])
	if !r.TimingChecked {
		summary = "No timing check could be made, so this says nothing of the game's timing.\n" + summary
	}
	return strings.Join(append(wrap(r.Judged, 100), summary), "\n")
}

func wrap(text string, width int) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		if n := len(lines) - 1; n >= 0 && len(lines[n])+len(word) < width {
			lines[n] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
