package bench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/tool/bundle"
	"github.com/frameloop/frameloop/verify"
)

const (
	minuteInTicks = 60 * 60
	verifyRounds  = 7
)

// A verifyTimer verifies some runs of Lantern at once, and returns the time that took by the wall clock.
type verifyTimer func(runs, ticks int) (ms float64, err error)

func withVerifier(measure func(verifyTimer) (row, error)) measurement {
	return func(r *Runner) (row, error) {
		program, err := r.tools.Verifier(r.ctx, programs["lantern.wasm"])
		if err != nil {
			return row{}, err
		}
		v, err := verify.New(r.ctx, program)
		if err != nil {
			return row{}, err
		}
		defer v.Close()
		return measure(func(runs, ticks int) (float64, error) {
			ctx, cancel := context.WithTimeout(r.ctx, time.Minute)
			defer cancel()
			text, errs := lanternRun(ticks), make([]error, runs)
			var all sync.WaitGroup
			began := time.Now()
			for i := range runs {
				all.Go(func() { _, errs[i] = v.Run(ctx, strings.NewReader(text), verify.Rules{}) })
			}
			all.Wait()
			return loop.Ms(time.Since(began)), errors.Join(errs...)
		})
	}
}

// A verifyLoad is the arguments of a verifyTimer.
type verifyLoad struct{ runs, ticks int }

// inTurn times each load in each round.
func (timer verifyTimer) inTurn(loads ...verifyLoad) ([]series, error) {
	times := make([]series, len(loads))
	for range verifyRounds {
		for i, load := range loads {
			ms, err := timer(load.runs, load.ticks)
			if err != nil {
				return nil, err
			}
			times[i] = append(times[i], ms)
		}
	}
	return times, nil
}

func verifySpeed(timer verifyTimer) (row, error) {
	times, err := timer.inTurn(verifyLoad{1, tenMinutesInTicks})
	if err != nil {
		return row{}, err
	}
	playMs := slices.Repeat(series{tenMinutesInTicks * 1000 / 60}, verifyRounds)
	return ratioRow("Playing ten minutes of Lantern, against verifying them", atLeast(100), playMs, times[0]), nil
}

func verifyTwo(timer verifyTimer) (row, error) {
	times, err := timer.inTurn(verifyLoad{2, tenMinutesInTicks}, verifyLoad{1, tenMinutesInTicks})
	if err != nil {
		return row{}, err
	}
	return ratioRow("Verifying two such runs at once, against one", atMost(1.3), times[0], times[1]), nil
}

func verifyLong(timer verifyTimer) (row, error) {
	times, err := timer.inTurn(verifyLoad{1, 30 * minuteInTicks}, verifyLoad{1, 3 * minuteInTicks})
	if err != nil {
		return row{}, err
	}
	return ratioRow("Verifying thirty minutes, against three", atMost(12), times[0], times[1]), nil
}

func verifyMemory(timer verifyTimer) (row, error) {
	const runs, settledAfter, mostGrowthMB = 1000, 100, 1
	var heapMB []float64
	for run := 1; run <= runs; run++ {
		if _, err := timer(1, 60); err != nil {
			return row{}, err
		}
		if run == settledAfter || run == runs {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			heapMB = append(heapMB, float64(stats.HeapAlloc+stats.StackInuse)/1e6)
		}
	}
	growth := heapMB[1] - heapMB[0]
	return row{
		measure: "What the last 900 of 1,000 verified runs add to the server's memory", target: "flat", missed: growth > mostGrowthMB,
		result: fmt.Sprintf("%.2f MB", growth), detail: fmt.Sprintf("%.1f MB of heap and stacks at the end", heapMB[1]),
	}, nil
}

func verifyFiles(r *Runner) (row, error) {
	var verifiers [2]*verify.Verifier
	for i, count := range [...]int{10_000, 1000} {
		program, err := programWithFiles(r, count)
		if err != nil {
			return row{}, err
		}
		if verifiers[i], err = verify.New(r.ctx, program); err != nil {
			return row{}, err
		}
		defer verifiers[i].Close()
	}
	var times [2]series
	for range verifyRounds {
		for i, v := range verifiers {
			began := time.Now()
			if _, err := v.Run(r.ctx, strings.NewReader("frameloop recording 2\n0 rate 60\n0 loaded levels\n60 end\n"), verify.Rules{}); err != nil {
				return row{}, err
			}
			times[i] = append(times[i], loop.Ms(time.Since(began)))
		}
	}
	return ratioRow("Verifying a run that loads 10,000 files, against 1,000", atMost(12), times[0], times[1]), nil
}

const loadingGame = `package main

import "` + bundle.Module + `"

type game struct{}

func (game) Update(frameloop.Tick)                   {}
func (game) Draw(*frameloop.Canvas, frameloop.Frame) {}

func main() {
	frameloop.Register("game", func(env *frameloop.Env) game { env.Load("levels"); return game{} })
	frameloop.Run()
}
`

// programWithFiles builds the verifier of a game that loads so many small files.
func programWithFiles(r *Runner, count int) ([]byte, error) {
	root, err := r.tools.Go(r.ctx, "list", "-m", "-f", "{{.Dir}}", bundle.Module)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(root, "_bench-") // a game must lie in a module
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	levels := filepath.Join(dir, "static", "levels")
	err = errors.Join(os.MkdirAll(levels, 0o777), os.WriteFile(filepath.Join(dir, "main.go"), []byte(loadingGame), 0o666))
	for i := 0; i < count && err == nil; i++ {
		err = os.WriteFile(filepath.Join(levels, fmt.Sprint(i, ".txt")), fmt.Append(nil, "level ", i), 0o666)
	}
	if err != nil {
		return nil, err
	}
	return r.tools.Verifier(r.ctx, dir)
}
