package chrome

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// A Page is a tab in a window of its own.
type Page struct {
	// Context is for chromedp's own functions. A caller may narrow it, with a deadline for one.
	Context context.Context

	faults   faultLog
	requests requestLog
	close    func()
}

// NewPage opens a blank page. It shares no cookies, storage or cache with any other.
func (b *Browser) NewPage() (*Page, error) {
	ctx, closeTab := chromedp.NewContext(b.ctx, chromedp.WithNewBrowserContext())
	p := &Page{Context: ctx, requests: requestLog{open: map[network.RequestID]bool{}}, close: closeTab}
	if err := chromedp.Listen(ctx, p.note); err != nil {
		closeTab()
		return nil, err
	}
	return p, nil
}

func (p *Page) note(event any) {
	p.faults.note(event)
	p.requests.note(event)
}

// Close closes the tab.
func (p *Page) Close() { p.close() }

// Within calls f, whose uses of the page give up after some time, with [context.DeadlineExceeded].
func (p *Page) Within(limit time.Duration, f func() error) error {
	whole := p.Context
	ctx, cancel := context.WithTimeout(whole, limit)
	defer cancel()
	p.Context = ctx
	defer func() { p.Context = whole }()
	return f()
}

// AddScript runs JavaScript in each document from now on, before the document's own.
func (p *Page) AddScript(source string) error {
	_, err := chromedp.Call(p.Context, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: source})
	return err
}

// Navigate opens url and waits for its load event.
func (p *Page) Navigate(url string) error { return chromedp.Do(p.Context, chromedp.Navigate(url)) }

// A ScriptError is what an expression threw.
type ScriptError struct{ Description string }

func (e *ScriptError) Error() string { return e.Description }

// Eval evaluates an expression in the page's global scope, awaits it, and
// decodes it into result, as from JSON, unless that is nil.
func (p *Page) Eval(expression string, result any) error {
	return p.evaluate(runtime.EvaluateParams{Expression: expression}, result)
}

// EvalAsGesture is Eval for a script that may do what only a click allows, such as start sound.
func (p *Page) EvalAsGesture(expression string) error {
	return p.evaluate(runtime.EvaluateParams{Expression: expression, UserGesture: new(true)}, nil)
}

func (p *Page) evaluate(params runtime.EvaluateParams, result any) error {
	params.AwaitPromise, params.ReturnByValue = new(true), new(result != nil)
	reply, err := chromedp.Call(p.Context, runtime.Evaluate, params)
	switch {
	case err != nil:
		return err
	case reply.ExceptionDetails != nil:
		return &ScriptError{describeException(reply.ExceptionDetails)}
	case result == nil || len(reply.Result.Value) == 0:
		return nil
	}
	return json.Unmarshal(reply.Result.Value, result)
}

// SetHidden really hides or shows the page, and waits until the page has had the event.
// It minimises the window: opening another tab neither stops frames nor fires the event.
func (p *Page) SetHidden(hidden bool) error {
	window, err := chromedp.Call(p.Context, browser.GetWindowForTarget, browser.GetWindowForTargetParams{})
	if err != nil {
		return err
	}
	state := browser.WindowStateNormal
	if hidden {
		state = browser.WindowStateMinimized
	}
	bounds := browser.SetWindowBoundsParams{WindowID: window.WindowID, Bounds: &browser.Bounds{WindowState: state}}
	if _, err := chromedp.CallBrowser(p.Context, browser.SetWindowBounds, bounds); err != nil {
		return err
	}
	return p.Eval(fmt.Sprintf(`document.hidden === %t ||
		new Promise((resolve) => addEventListener("visibilitychange", resolve, { once: true, capture: true }))`, hidden), nil)
}

// Work is the time that a page's main thread has spent: in scripts, and in all its tasks.
type Work struct{ ScriptMs, TaskMs float64 }

// Work returns the page's work since the first call.
func (p *Page) Work() (work Work, err error) {
	if _, err := chromedp.Call(p.Context, performance.Enable, performance.EnableParams{}); err != nil {
		return work, err
	}
	reply, err := chromedp.Call(p.Context, performance.GetMetrics, cdp.Empty{})
	for _, metric := range reply.Metrics {
		switch metric.Name {
		case "ScriptDuration":
			work.ScriptMs = 1000 * metric.Value
		case "TaskDuration":
			work.TaskMs = 1000 * metric.Value
		}
	}
	return work, err
}

// Screenshot returns what the page shows, as a PNG.
func (p *Page) Screenshot() ([]byte, error) {
	return chromedp.Run(p.Context, chromedp.CaptureScreenshot())
}

// Faults returns the errors that the page has thrown or logged since the last call.
func (p *Page) Faults() []string { return p.faults.drain() }

func describeException(e *runtime.ExceptionDetails) string {
	if e.Exception == nil {
		return e.Text
	}
	return describe(e.Exception)
}

func describe(v *runtime.RemoteObject) string {
	var text string
	if json.Unmarshal(v.Value, &text) == nil && text != "" {
		return text
	}
	if v.Description != "" {
		return v.Description
	}
	return strings.TrimSpace(string(v.Value) + " " + string(v.Type))
}
