package engine

import (
	_ "embed"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"time"
)

//go:embed webkit_faults.js
var faultsScript string

// leastWebKitWidth leaves room for the toolbar, as the window cannot be narrower than that.
const leastWebKitWidth = 500

var errPageEnded = errors.New("the page has ended: WebKit has one page at a time, so its tests cannot be parallel")

type webKitPage struct {
	deadline
	actions
	browser *webKit
	preload string
	faults  []string
	copies  []string // files to remove
}

func (w *webKit) NewPage() (Page, error) {
	if w.page != nil {
		w.page.Close()
	}
	if w.needsRestart {
		if err := w.restart(); err != nil {
			return nil, err
		}
	}
	p := &webKitPage{browser: w, deadline: setupDeadline(), preload: faultsScript}
	p.actions = func(source object) error { return p.call("POST", "/actions", object{"actions": []object{source}}, nil) }
	w.page = p
	w.proxy.preload.Store(new(p.preload))
	return p, nil
}

func (p *webKitPage) call(method, path string, params object, result any) error {
	if p.browser.page != p {
		return errPageEnded
	}
	ctx, cancel := p.context()
	defer cancel()
	err := p.browser.call(ctx, method, path, params, result)
	if ctx.Err() != nil {
		p.browser.needsRestart = true // the driver takes one command at a time, and is still at this one
	}
	return err
}

func (p *webKitPage) Mouse(phase Phase, at Point, button Button) error {
	if button == Right {
		p.browser.needsRestart = true // it would never let a captured pointer go again
	}
	return p.actions.Mouse(phase, at, button)
}

func (p *webKitPage) AddScript(source string) error {
	p.preload += "\n{" + source + "\n}"
	p.browser.proxy.preload.Store(new(p.preload))
	return nil
}

func (p *webKitPage) Navigate(address string) error {
	p.collectFaults()
	target, err := url.Parse(address)
	if err != nil {
		return err
	}
	if target.Scheme == "file" {
		if target.Path, err = p.copyWithPreload(target.Path); err != nil {
			return err
		}
	}
	return p.call("POST", "/url", object{"url": target.String()}, nil)
}

// copyWithPreload does for a file what the proxy does for a response. The copy lies beside the file, so its links hold.
func (p *webKitPage) copyWithPreload(path string) (string, error) {
	document, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	script, copied := filepath.Join(filepath.Dir(path), "preload.webkit.js"), path+".webkit.html"
	p.copies = append(p.copies, script, copied)
	return copied, errors.Join(
		os.WriteFile(script, []byte(p.preload), 0o600),
		os.WriteFile(copied, withScript(document, filepath.Base(script)), 0o600),
	)
}

// asListener runs a script as an event's listener, which ends with its microtasks. After the driver's own call
// they would wait for whichever callback came next, and a resize from inside a ResizeObserver's is an error.
const asListener = `const target = new EventTarget();
	target.addEventListener("run", () => %s.then(arguments[0]));
	target.dispatchEvent(new Event("run"));`

func (p *webKitPage) Eval(expression string, result any) error {
	var outcome string
	script := fmt.Sprintf(asListener, outcomeOf(expression, result != nil))
	if err := p.call("POST", "/execute/async", object{"script": script, "args": []any{}}, &outcome); err != nil {
		return err
	}
	return decodeOutcome(outcome, result)
}

// Resize sizes the window, as the driver cannot size the viewport.
func (p *webKitPage) Resize(width, height int, pixelRatio float64) error {
	if pixelRatio != 1 || width < leastWebKitWidth {
		return fmt.Errorf("a width of %d at a pixel ratio of %v in WebKit: %w", width, pixelRatio, errors.ErrUnsupported)
	}
	var toolbar int
	if err := p.Eval("outerHeight - innerHeight", &toolbar); err != nil {
		return err
	}
	if err := p.call("POST", "/window/rect", object{"x": 0, "y": 0, "width": width, "height": height + toolbar}, nil); err != nil {
		return err
	}
	for {
		var got [2]int
		if err := p.Eval("[innerWidth, innerHeight]", &got); err != nil {
			return fmt.Errorf("waiting for a viewport of %d by %d: %w", width, height, err)
		}
		if got == [2]int{width, height} {
			return nil
		}
	}
}

func (p *webKitPage) Touch(Phase, Point, int) error {
	return fmt.Errorf("touch in WebKit: %w", errors.ErrUnsupported)
}

// collectFaults moves the faults out of the document, as they are lost when it ends.
func (p *webKitPage) collectFaults() {
	var faults []string
	_ = p.Eval("window.engineFaults?.splice(0)", &faults)
	p.faults = append(p.faults, faults...)
}

func (p *webKitPage) Faults() []string {
	p.collectFaults()
	faults := p.faults
	p.faults = nil
	return faults
}

func (p *webKitPage) Screenshot() (png []byte, err error) {
	done := make(chan error)
	go func() { done <- p.call("GET", "/screenshot", nil, &png) }()
	for {
		select {
		case err := <-done:
			return png, err
		case <-time.After(200 * time.Millisecond):
			// The driver waits for the next paint, which a still page never has.
			_ = p.Eval(`void document.documentElement.animate({ opacity: [0.999, 1] }, 100)`, nil)
		}
	}
}

func (p *webKitPage) Close() {
	if p.browser.page != p {
		return
	}
	if !p.browser.needsRestart {
		p.deadline = setupDeadline()
		p.collectFaults()
		_ = p.call("DELETE", "/actions", nil, nil) // the session, not the window, holds the keys that are down
		_ = p.call("POST", "/url", object{"url": "about:blank"}, nil)
	}
	p.browser.page = nil
	for _, path := range p.copies {
		_ = os.Remove(path)
	}
}
