package wasmopt

import "slices"

// These limits were measured in Chrome, by the time of a straightened function against that of the linker's own.
const (
	// maxLoopsEntered is the most loops that one jump may enter in their middles. Each costs a dispatch, where Go's own code
	// has one for the whole jump. States joined by goto were never slower at 3, up to a tenth slower at 5 to 7,
	// and up to 22 times slower at 530. How deeply loops nest made no difference by itself.
	maxLoopsEntered = 3
	// maxComparisons lets in a switch of 128 cases, which Go makes a binary search. Up to that size, a switch was between
	// as fast and three times as fast. With 250 cases or more it took up to 1.55 times as long, if the case was hard to predict.
	maxComparisons = 135
)

// mayGetSlower reports whether a function has one of the shapes that can run slower once straightened.
func mayGetSlower(parts []part) bool {
	return loopsEntered(parts) > maxLoopsEntered || comparisons(parts) > maxComparisons
}

// loopsEntered returns the most loops that any one jump would enter in their middles.
func loopsEntered(parts []part) (most int) {
	ends := findLoops(parts)
	outer := make([]int, len(parts)) // by part: the start of the innermost loop that has it in its middle, or -1
	for p := range parts {
		outer[p] = p - 1
		for outer[p] >= 0 && ends[outer[p]] <= p {
			outer[p] = outer[outer[p]]
		}
	}
	for from, p := range parts {
		for _, in := range p.code {
			if in.op != opJump {
				continue
			}
			entered := 0
			for start := outer[in.number]; start > from; start = outer[start] {
				entered++
			}
			most = max(most, entered)
		}
	}
	return most
}

// comparisons counts the parts that do nothing but compare locals and constants, and then jump.
func comparisons(parts []part) (count int) {
	isIf := func(in instruction) bool { return in.op == opIf }
	doesMore := func(in instruction) bool {
		switch in.op {
		case opNop, opLocalGet, opIf, opEnd, opJump:
			return false
		}
		return in.op < opI32Const || in.op > opLastNumeric
	}
	for _, p := range parts {
		if slices.ContainsFunc(p.code, isIf) && !slices.ContainsFunc(p.code, doesMore) {
			count++
		}
	}
	return count
}
