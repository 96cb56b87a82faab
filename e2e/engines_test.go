package e2e

import (
	"strings"
	"sync"
	"testing"

	"github.com/frameloop/frameloop/internal/dev/engine"
)

// An otherEngine is a browser besides Chrome. It starts when a test first needs it.
type otherEngine struct {
	name  string
	start func() (engine.Browser, error)

	inUse   sync.Mutex // held by the test that is running in it
	once    sync.Once
	browser engine.Browser
	err     error
}

var otherEngines = []*otherEngine{
	{name: "firefox", start: engine.StartFirefox},
	{name: "webkit", start: engine.StartWebKit},
}

// inEachEngine runs a test as the subtests chrome, firefox and webkit, each of which opens its pages
// in that engine. Choose one with -run TestEngines/webkit. Inside it, call parallelInChrome and not t.Parallel.
func inEachEngine(t *testing.T, test func(t *testing.T)) {
	t.Helper()
	if acceleratedChromeOf(t) != nil {
		test(t)
		return
	}
	if !mayUseOtherEngines(t.Name()) || strings.Contains(t.Name(), "/") {
		t.Fatal("call inEachEngine from a top-level test named TestEngines_... or TestExtended_..., so that make test can leave out Firefox and WebKit")
	}
	t.Run("chrome", test)
	for _, e := range otherEngines {
		t.Run(e.name, func(t *testing.T) {
			e.inUse.Lock()
			t.Cleanup(e.inUse.Unlock)
			test(t)
		})
	}
}

func mayUseOtherEngines(test string) bool {
	return strings.HasPrefix(test, "TestEngines_") || strings.HasPrefix(test, "TestExtended_")
}

// otherEngineOf returns the engine that a test's name gives, or nil for Chrome.
func otherEngineOf(t *testing.T) *otherEngine {
	path := strings.Split(t.Name(), "/")
	for _, e := range otherEngines {
		if mayUseOtherEngines(path[0]) && len(path) > 1 && path[1] == e.name {
			return e
		}
	}
	return nil
}

func engineOf(t *testing.T) engine.Browser {
	t.Helper()
	if chrome := acceleratedChromeOf(t); chrome != nil {
		return chrome
	}
	e := otherEngineOf(t)
	if e == nil {
		return browser
	}
	return e.started(t)
}

func (e *otherEngine) started(t *testing.T) engine.Browser {
	t.Helper()
	e.once.Do(func() { e.browser, e.err = e.start() })
	if e.err != nil {
		t.Fatal(e.err)
	}
	return e.browser
}

func parallelInChrome(t *testing.T) {
	if otherEngineOf(t) == nil {
		t.Parallel()
	}
}

func closeOtherEngines() {
	for _, e := range otherEngines {
		if e.browser != nil {
			e.browser.Close()
		}
	}
}
