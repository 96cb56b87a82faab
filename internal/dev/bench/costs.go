package bench

import "fmt"

// The most that each file may be, gzipped.
const maxWasmKB, maxLoaderKB = 750, 32

// A cost is what one call into Go costs.
type cost struct {
	Crossings, Allocations float64
}

// costs returns the cost of a steady frame, and of calling a js.Func that does nothing with the same argument.
func (r *Runner) costs(doc document) (frame, nothing cost, err error) {
	var both [2]cost
	err = r.evaluate("stopwatch.countCrossings()", doc, `stopwatch.started().then(() => {
		stopwatch.count(130, goMallocs);
		return [stopwatch.count(130, goMallocs), stopwatch.count(130, goMallocs, () => goNothing(0))];
	})`, &both)
	return both[0], both[1], err
}

func crossings(r *Runner) (row, error) {
	plain, nothing, err := r.costs(frameloop("rectangle", 0))
	if err != nil {
		return row{}, err
	}
	busy, _, err := r.costs(frameloop("mixed", 250))
	return row{
		measure: "Crossings a frame", target: "constant", missed: plain.Crossings != busy.Crossings,
		result: fmt.Sprintf("%.4g and %.4g", plain.Crossings, busy.Crossings),
		detail: fmt.Sprintf("one rectangle, and a mixed scene; an empty `js.Func` makes %.4g", nothing.Crossings),
	}, err
}

func allocations(r *Runner) (row, error) {
	busy, nothing, err := r.costs(frameloop("mixed", 250))
	return row{
		measure: "Go allocations a frame", target: "only `js.FuncOf`'s", missed: busy.Allocations > nothing.Allocations,
		result: fmt.Sprintf("%.3g", busy.Allocations),
		detail: fmt.Sprintf("a mixed scene; an empty `js.Func` makes %.3g", nothing.Allocations),
	}, err
}

func wasmSize(r *Runner) (row, error) {
	kb, err := r.gzippedKB("main.wasm", "minimal.wasm")
	if err != nil {
		return row{}, err
	}
	return row{
		measure: "`main.wasm`, gzipped", target: fmt.Sprintf("≤ %d KB", maxWasmKB), missed: kb[0] > maxWasmKB,
		result: fmt.Sprintf("%.0f KB", kb[0]), detail: fmt.Sprintf("the minimal program, also optimized, is %.0f KB", kb[1]),
	}, nil
}

func loaderSize(r *Runner) (row, error) {
	kb, err := r.gzippedKB("frameloop.js")
	if err != nil {
		return row{}, err
	}
	return row{
		measure: "`frameloop.js`, gzipped", target: fmt.Sprintf("≤ %d KB", maxLoaderKB), missed: kb[0] > maxLoaderKB,
		result: fmt.Sprintf("%.1f KB", kb[0]), detail: "with `wasm_exec.js` inside",
	}, nil
}

// serviceSize compares one of ./services with the plain one.
func serviceSize(program, measure string) measurement {
	return func(r *Runner) (row, error) {
		kb, err := r.gzippedKB(program+".wasm", "plain.wasm")
		if err != nil {
			return row{}, err
		}
		return row{
			measure: measure, target: "none",
			result: fmt.Sprintf("%.0f KB", kb[0]-kb[1]), detail: fmt.Sprintf("%.0f KB against %.0f KB", kb[0], kb[1]),
		}, nil
	}
}
