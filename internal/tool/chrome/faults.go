package chrome

import (
	"strings"
	"sync"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
)

// maxFaults bounds the log of a page that throws in every frame.
const maxFaults = 1000

// A faultLog keeps a page's uncaught exceptions, console errors and failed requests.
type faultLog struct {
	mu     sync.Mutex
	faults []string
}

func (l *faultLog) note(event any) {
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		l.add("uncaught " + describeException(e.ExceptionDetails))
	case *runtime.EventConsoleAPICalled:
		if e.Type == runtime.ConsoleAPICalledTypeError || e.Type == runtime.ConsoleAPICalledTypeAssert {
			words := []string{"console.error:"}
			for _, arg := range e.Args {
				words = append(words, describe(arg))
			}
			l.add(strings.Join(words, " "))
		}
	case *log.EventEntryAdded:
		if e.Entry.Level == log.EntryLevelError && !isFavicon(e.Entry.URL) {
			l.add(strings.TrimSpace(e.Entry.Text + " " + e.Entry.URL))
		}
	}
}

func isFavicon(url string) bool {
	return strings.HasPrefix(url[strings.LastIndex(url, "/")+1:], "favicon.")
}

func (l *faultLog) add(fault string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.faults) < maxFaults {
		l.faults = append(l.faults, fault)
	}
}

func (l *faultLog) drain() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	faults := l.faults
	l.faults = nil
	return faults
}
