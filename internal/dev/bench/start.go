package bench

import "time"

var startTarget = atMost(1.3)

// startNear has no network to wait for, so it shows the work of compiling and starting the program.
func startNear(r *Runner) (row, error) {
	return r.firstPicture("First picture on loopback, against a minimal Go program", startTarget, element("main.wasm", ""))
}

// startFloor is the least that any loader could take: the page itself asks for the wasm, and runs it.
func startFloor(r *Runner) (row, error) {
	return r.firstPicture("The same wasm with no loader, under Go's stock glue", noTarget, stock("main.wasm"))
}

// startFar shows how many trips to the server come one after another.
func startFar(r *Runner) (row, error) {
	html, err := r.file("index.html")
	if err != nil {
		return row{}, err
	}
	r.latency.Store(int64(50 * time.Millisecond))
	defer r.latency.Store(0)
	page := document{html: string(html), files: []string{"frameloop.js", "main.wasm"}}
	return r.firstPicture("The same for the page that `build` writes, 50 ms from its server", startTarget, page)
}

// firstPicture loads a page and the minimal program in turn, with an empty cache, and times their first rectangles.
// The minimal program is not optimized, as someone who does without Frameloop has only go build.
func (r *Runner) firstPicture(measure string, want target, page document) (row, error) {
	const rounds = 81 // a single load varies by a tenth
	docs := [2]document{page, stock(linkedPrefix + "minimal.wasm")}
	var times [2]series
	for round := range rounds {
		for _, i := range []int{round % 2, 1 - round%2} {
			var ms float64
			if err := r.evaluate("const first = stopwatch.firstPicture()", docs[i], "first", &ms); err != nil {
				return row{}, err
			}
			times[i] = append(times[i], ms)
		}
	}
	return ratioRow(measure, want, times[0], times[1]), nil
}
