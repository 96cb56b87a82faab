package engine

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

//go:embed firefox.prefs
var firefoxPrefs string

var bidiAddress = regexp.MustCompile(`WebDriver BiDi listening on (ws://\S+)\n`)

// firefox is a headless Firefox, driven over WebDriver BiDi.
type firefox struct {
	*sandbox
	bidi *bidi

	mu     sync.Mutex
	faults map[string][]string // by user context, of which each page has its own
	owners map[string]string   // the user context of each tab and frame
}

// StartFirefox finds and starts Firefox: FIREFOX_PATH if that is set, and otherwise the one on PATH.
func StartFirefox() (Browser, error) {
	box, err := newSandbox()
	if err != nil {
		return nil, err
	}
	f := &firefox{sandbox: box, faults: map[string][]string{}, owners: map[string]string{}}
	if err := f.start(); err != nil {
		f.Close()
		return nil, fmt.Errorf("starting Firefox: %w", err)
	}
	return f, nil
}

func (f *firefox) start() error {
	ctx, cancel := context.WithTimeout(context.Background(), setupTimeout)
	defer cancel()
	path, err := findFirefox()
	if err != nil {
		return err
	}
	prefs := strings.ReplaceAll(firefoxPrefs, "PROXY_PORT", strconv.Itoa(f.proxy.port()))
	if err := os.WriteFile(filepath.Join(f.home, "user.js"), []byte(prefs), 0o600); err != nil {
		return err
	}
	soundEnv, err := f.startSoundServer(ctx)
	if err != nil {
		return err
	}
	displayEnv, err := f.startDisplay(ctx)
	if err != nil {
		return err
	}
	browser, err := f.run(append(soundEnv, displayEnv...), path, "--headless", "--no-remote", "--profile", f.home, "--remote-debugging-port=0", "about:blank")
	if err != nil {
		return err
	}
	address, err := browser.awaitOutput(ctx, bidiAddress)
	if err != nil {
		return err
	}
	f.bidi, err = dialBiDi(ctx, address+"/session", f.noteEvent)
	if err != nil {
		return err
	}
	if err := f.bidi.call(ctx, "session.new", object{"capabilities": object{}}, nil); err != nil {
		return err
	}
	return f.bidi.call(ctx, "session.subscribe", object{"events": []string{"log.entryAdded", "browsingContext.contextCreated"}}, nil)
}

func findFirefox() (string, error) {
	if chosen := os.Getenv("FIREFOX_PATH"); chosen != "" {
		return findProgram(chosen)
	}
	return findProgram("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")
}

func (f *firefox) noteEvent(params json.RawMessage) {
	var event struct {
		firefoxIDs // of a new tab or frame

		Type, Level, Text string // of a log entry
		Source            firefoxIDs
	}
	if json.Unmarshal(params, &event) != nil {
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if event.Context != "" {
		f.owners[event.Context] = event.UserContext
	}
	if event.Level != "error" {
		return
	}
	kind := "uncaught "
	if event.Type == "console" {
		kind = "console.error: "
	}
	owner := f.owners[event.Source.Context]
	f.faults[owner] = append(f.faults[owner], kind+event.Text)
}

func (f *firefox) NewPage() (Page, error) {
	p := &firefoxPage{browser: f, deadline: setupDeadline()}
	p.actions = func(source object) error {
		return p.call("input.performActions", object{"context": p.Context, "actions": []object{source}}, nil)
	}
	if err := p.call("browser.createUserContext", object{}, &p.firefoxIDs); err != nil {
		return nil, err
	}
	if err := p.call("browsingContext.create", object{"type": "tab", "userContext": p.UserContext}, &p.firefoxIDs); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// firefoxIDs names a page's tab, and the storage that it alone uses.
type firefoxIDs struct{ Context, UserContext string }

type firefoxPage struct {
	firefoxIDs
	deadline
	actions
	browser *firefox
}

func (p *firefoxPage) call(method string, params object, result any) error {
	ctx, cancel := p.context()
	defer cancel()
	return p.browser.bidi.call(ctx, method, params, result)
}

func (p *firefoxPage) AddScript(source string) error {
	return p.call("script.addPreloadScript", object{"functionDeclaration": "() => {" + source + "\n}", "contexts": []string{p.Context}}, nil)
}

func (p *firefoxPage) Navigate(url string) error {
	return p.call("browsingContext.navigate", object{"context": p.Context, "url": url, "wait": "complete"}, nil)
}

func (p *firefoxPage) Eval(expression string, result any) error {
	var reply struct {
		Type             string
		Result           struct{ Value string }
		ExceptionDetails struct{ Text string }
	}
	err := p.call("script.evaluate", object{
		"expression": outcomeOf(expression, result != nil), "target": object{"context": p.Context}, "awaitPromise": true,
	}, &reply)
	if err != nil {
		return err
	}
	if reply.Type == "exception" {
		return errors.New(cmp.Or(reply.ExceptionDetails.Text, "the script threw"))
	}
	return decodeOutcome(reply.Result.Value, result)
}

func (p *firefoxPage) Resize(width, height int, pixelRatio float64) error {
	return p.call("browsingContext.setViewport", object{
		"context": p.Context, "viewport": object{"width": width, "height": height}, "devicePixelRatio": pixelRatio,
	}, nil)
}

func (p *firefoxPage) Faults() []string {
	p.browser.mu.Lock()
	defer p.browser.mu.Unlock()
	faults := p.browser.faults[p.UserContext]
	delete(p.browser.faults, p.UserContext)
	return faults
}

func (p *firefoxPage) Screenshot() ([]byte, error) {
	var reply struct{ Data []byte }
	err := p.call("browsingContext.captureScreenshot", object{"context": p.Context}, &reply)
	return reply.Data, err
}

func (p *firefoxPage) Close() {
	p.deadline = setupDeadline()
	_ = p.call("browser.removeUserContext", object{"userContext": p.UserContext}, nil) // which closes its tab
}
