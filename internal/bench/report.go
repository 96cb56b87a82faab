package bench

import (
	"fmt"
	"io"
	"slices"
)

// Report measures everything, and prints it as a Markdown table, a row at a time.
func (r *Rig) Report(w io.Writer) error {
	fmt.Fprintln(w, "| Measure | Target | Result (spread) | Behind it |\n|---|---|---|---|")
	row := func(measure, target string, met bool, result, behind string) {
		if !met {
			result += ", **missed**"
		}
		fmt.Fprintf(w, "| %s | %s | %s | %s |\n", measure, target, result, behind)
	}

	const few, many = 10_000, 100_000
	for _, c := range []struct {
		measure, first, second string
		plan                   Plan
		factor, least, most    float64
	}{
		{"10,000 boxes, against JavaScript", batched("boxes", few), twin("boxes", few), Plan{180, 21, 40, true}, 1, 0, 1.15},
		{"A `syscall/js` call a box, against the batch", stock("scenes.wasm"), batched("boxes", few), Plan{180, 11, 30, true}, 1, 5, 0},
		{"Mixed scene, against JavaScript", batched("mixed", 0), twin("mixed", 0), Plan{120, 15, 20, true}, 1, 0, 1.25},
		{"Time a box at 100,000, against 10,000", batched("boxes", many), batched("boxes", few), Plan{90, 11, 20, false}, 1.0 * few / many, 0, 1.2},
	} {
		sides, err := r.race(c.plan, c.first, c.second)
		if err != nil {
			return fmt.Errorf("%s: %w", c.measure, err)
		}
		ratios := sides[0].ScriptMs.Over(sides[1].ScriptMs, c.factor)
		target, met := fmt.Sprintf("≤ %v×", c.most), ratios.Median() <= c.most
		if c.least > 0 {
			target, met = fmt.Sprintf("≥ %v×", c.least), ratios.Median() >= c.least
		}
		row(c.measure, target, met, spread(ratios), fmt.Sprintf("%s against %s", sides[0], sides[1]))
	}

	starts, err := r.firstPictures(21, loaded(""), stock("minimal.wasm"))
	if err != nil {
		return err
	}
	ratios := starts[0].Over(starts[1], 1)
	row("First picture, against a minimal Go program", "≤ 1.3×", ratios.Median() <= 1.3, spread(ratios),
		fmt.Sprintf("%.0f ms against %.0f ms", starts[0].Median(), starts[1].Median()))

	plain, nothing, err := r.costs(batched("rectangle", 0))
	if err != nil {
		return err
	}
	busy, _, err := r.costs(batched("mixed", 0))
	if err != nil {
		return err
	}
	row("Crossings a frame", "constant", plain.Crossings == busy.Crossings, fmt.Sprintf("%.4g and %.4g", plain.Crossings, busy.Crossings),
		fmt.Sprintf("`rectangle` and the mixed scene; an empty `js.Func` makes %.4g", nothing.Crossings))
	allocations := max(plain.Allocations, busy.Allocations)
	row("Go allocations a frame", "only `js.FuncOf`'s", allocations <= nothing.Allocations, fmt.Sprintf("%.3g", allocations),
		fmt.Sprintf("an empty `js.Func` makes %.3g", nothing.Allocations))

	wasmKB, loaderKB := r.gzippedKB("main.wasm"), r.gzippedKB("frameloop.js")
	row("`main.wasm`, gzipped", fmt.Sprintf("≤ %d KB", maxWasmKB), wasmKB <= maxWasmKB, fmt.Sprintf("%.0f KB", wasmKB),
		fmt.Sprintf("the minimal program is %.0f KB", r.gzippedKB("minimal.wasm")))
	row("`frameloop.js`, gzipped", fmt.Sprintf("≤ %d KB", maxLoaderKB), loaderKB <= maxLoaderKB, fmt.Sprintf("%.1f KB", loaderKB), "with `wasm_exec.js` inside")
	return nil
}

func (s Side) String() string {
	return fmt.Sprintf("%.2f ms at %.0f fps", s.ScriptMs.Median(), s.FPS.Median())
}

// spread gives the median and the middle half.
func spread(ratios Series) string {
	sorted := slices.Sorted(slices.Values(ratios))
	return fmt.Sprintf("%.2f× (%.2f–%.2f)", ratios.Median(), sorted[len(sorted)/4], sorted[len(sorted)*3/4])
}
