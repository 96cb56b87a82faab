package bench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/frameloop/frameloop/internal/tool/bundle"
	"github.com/frameloop/frameloop/internal/tool/chrome"
)

// A job is a JavaScript expression that does something so many times. Package snapshots has the names.
type job struct {
	format string
	times  int
}

func goJob(name string, times int) job { return job{`work("` + name + `", %d)`, times} }

var cloneSwarm = job{`{ window.data ??= mirror("swarm"); for (let i = 0; i < %d; i++) structuredClone(data); }`, 10}

func (r *Runner) openWorlds(program string) (*chrome.Page, error) {
	doc := stock(program)
	doc.realFrames = true
	page, err := r.open("", doc)
	if err != nil {
		return nil, err
	}
	err = errors.Join(useThreadClock(page), page.Eval(`(async () => { while (!window.work) await new Promise((done) => setTimeout(done, 10)); })()`, nil))
	if err != nil {
		page.Close()
		return nil, err
	}
	return page, nil
}

// compareJobs has two jobs take turns in one page.
func compareJobs(measure string, want target, program string, jobs ...job) measurement {
	const warmUp, rounds = 4, 11
	return func(r *Runner) (row, error) {
		page, err := r.openWorlds(program)
		if err != nil {
			return row{}, err
		}
		defer page.Close()
		var timesMs [2]series
		for range warmUp + rounds {
			for i, j := range jobs {
				// In a task of its own, as the time of our own command does not count.
				spent, err := workFor(page, "scheduler.postTask(() => { "+fmt.Sprintf(j.format, j.times)+" })")
				if err != nil {
					return row{}, err
				}
				timesMs[i] = append(timesMs[i], spent.wholeMs/float64(j.times))
			}
		}
		return ratioRow(measure, want, timesMs[0][warmUp:], timesMs[1][warmUp:]), nil
	}
}

func snapshotAllocations(r *Runner) (row, error) {
	page, err := r.openWorlds("swarm-worlds.wasm")
	if err != nil {
		return row{}, err
	}
	defer page.Close()
	var count int
	err = page.Eval(`work("swarm snapshot", 4), work("swarm snapshot", 100)`, &count)
	return row{measure: "Go allocations in taking and restoring Swarm's world 100 times", target: "0", missed: count > 0, result: fmt.Sprint(count)}, err
}

// buildSwarmWorlds builds Swarm with another main. The copy must lie in this module, and its name keeps it out of "./...".
func (r *Runner) buildSwarmWorlds(ctx context.Context) ([]byte, error) {
	dir, err := os.MkdirTemp(r.repository, "_bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	main, err := os.ReadFile(filepath.Join(r.repository, "internal", "dev", "bench", "snapshots", "swarm.go.txt"))
	err = errors.Join(err, os.CopyFS(dir, os.DirFS(filepath.Join(r.repository, "examples", "swarm"))), os.WriteFile(filepath.Join(dir, "main.go"), main, 0o666))
	if err != nil {
		return nil, err
	}
	files, err := r.tools.Program(ctx, bundle.Module+"/"+filepath.Base(dir))
	return files["main.wasm"], err
}
