package check

import (
	"fmt"
	"os"
)

// Progress returns a function that shows what is being done on one line of a
// terminal, and clears it when given "". On anything else it shows nothing.
func Progress(f *os.File) func(doing string) {
	if info, err := f.Stat(); err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return func(string) {}
	}
	return func(doing string) {
		if doing != "" {
			doing += "…"
		}
		fmt.Fprintf(f, "\r%-60s\r", doing)
	}
}
