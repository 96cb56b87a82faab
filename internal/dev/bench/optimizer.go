package bench

import (
	"fmt"

	"github.com/frameloop/frameloop/internal/tool/chrome"
)

// optimizerSpeed times a seek, which is nearly all Go: it reads a recording and runs the game's updates.
func optimizerSpeed(r *Runner) (row, error) {
	const loads, rounds = 3, 5
	var timesMs [2]series
	for range loads {
		if err := r.timeSeeks([2]string{linkedPrefix + "lantern.wasm", "lantern.wasm"}, rounds, &timesMs); err != nil {
			return row{}, err
		}
	}
	return ratioRow("Seeking through Lantern with `--no-optimize`, against optimized", above(1), timesMs[0], timesMs[1]), nil
}

// timeSeeks opens two builds of Lantern, and adds the processor time of their seeks, which take turns.
func (r *Runner) timeSeeks(builds [2]string, rounds int, timesMs *[2]series) (err error) {
	var pages [2]*chrome.Page
	for i, build := range builds {
		if pages[i], err = r.openTenMinutes(build); err != nil {
			return err
		}
		defer pages[i].Close()
	}
	for round := range rounds {
		for _, i := range []int{round % 2, 1 - round%2} {
			spent, err := workFor(pages[i], "seekToEnd()")
			if err != nil {
				return err
			}
			timesMs[i] = append(timesMs[i], spent.wholeMs)
		}
	}
	return nil
}

func optimizerSize(r *Runner) (row, error) {
	kb, err := r.gzippedKB(linkedPrefix+"main.wasm", "main.wasm", linkedPrefix+"minimal.wasm")
	if err != nil {
		return row{}, err
	}
	return row{
		measure: "What the optimizer takes off `main.wasm`, gzipped", target: "> 0 KB", missed: kb[0] <= kb[1],
		result: fmt.Sprintf("%.0f KB", kb[0]-kb[1]),
		detail: fmt.Sprintf("without it, `main.wasm` is %.0f KB and the minimal program %.0f KB", kb[0], kb[2]),
	}, nil
}
