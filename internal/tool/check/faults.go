package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A faultList gathers what the loads throw or log.
type faultList struct {
	mu     sync.Mutex
	faults []string
}

func (l *faultList) add(faults []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.faults = append(l.faults, faults...)
}

// errors judges what the page threw or logged in all the loads, which must be over.
func (c *checker) errors() verdict {
	v := judged(Pass, "nothing was thrown or logged as an error")
	if faults := c.faults.faults; len(faults) > 0 {
		v = judged(Fail, "%s%s", summarize(faults), cmp.Or(c.site.advice(), ". The browser's console has the stack; fix the first one first"))
	}
	v.Name = "errors"
	return v
}

// summarize lists the first few different faults.
func summarize(faults []string) string {
	const shown = 3
	var distinct []string
	for _, fault := range faults {
		if line := firstLine(fault); !slices.Contains(distinct, line) {
			distinct = append(distinct, line)
		}
	}
	summary := strings.Join(distinct[:min(len(distinct), shown)], "; ")
	if len(distinct) > shown {
		summary += fmt.Sprintf("; and %d more", len(distinct)-shown)
	}
	return strings.TrimSuffix(summary, ".")
}

// firstLine makes a page's text short, and safe to print on a terminal.
func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return fmt.Sprintf("%.300s", strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, line))
}
