// Package verifier is the main function of a game that is built with --verifier. It plays one recording, with no page.
package verifier

import (
	"io/fs"
	"strconv"

	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/verifier/protocol"
)

// A Reporter has the two functions of package [protocol].
type Reporter interface {
	Tick(number int)
	Report(kind, text string)
}

// Run plays a recording to one of a program's scenes, and reports how that went.
func Run(catalog *stage.Catalog, text string, static fs.FS, out Reporter) {
	out.Report(protocol.Scene, catalog.First())
	if text == "" {
		return
	}
	replayer, err := recording.Open(text)
	if err != nil {
		out.Report(protocol.Refused, err.Error())
		return
	}
	h := &host{files: files{static: static}}
	s := stage.New(catalog, h, nil, h)
	s.Verify(replayer)
	var width, height float64
	for more := true; more && h.failure.Code == ""; more = s.VerifyTick() || h.answerOne() {
		if w, h := s.Size(); w != width || h != height {
			width, height = w, h
			out.Report(protocol.Size, format(width)+" "+format(height))
		}
		out.Tick(min(replayer.Tick+1, replayer.Ticks))
	}

	values := s.Values() // first, as it may panic
	switch {
	case h.failure.Code == stage.UnknownScene:
		out.Report(protocol.Refused, h.failure.Message)
	case h.failure.Code != "":
		out.Report(protocol.Panicked, h.failure.Message)
	case replayer.Divergence != "":
		out.Report(protocol.Diverged, replayer.Divergence)
	case replayer.Ended():
		for name, value := range values {
			out.Report(protocol.Value, format(value)+" "+name)
		}
		for _, name := range s.ParamsRead() {
			out.Report(protocol.Param, name)
		}
		for _, folder := range s.Unfinished() {
			out.Report(protocol.Loading, folder)
		}
		out.Report(protocol.Ended, "")
	}
}

func format(n float64) string { return strconv.FormatFloat(n, 'g', -1, 64) }
