// Package bench measures drawing, start-up and size against plain JavaScript, Phaser, PixiJS, Ebitengine and plain Go.
// make bench prints its table. What does not depend on the machine is also tested.
package bench

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/frameloop/frameloop/internal/tool/bundle"
	"github.com/frameloop/frameloop/internal/tool/chrome"
)

//go:embed stopwatch.ts
var stopwatch string

// A Runner is a Chrome, and a server with the built programs.
type Runner struct {
	ctx        context.Context
	tools      bundle.Toolchain
	repository string
	browser    *chrome.Browser
	gpuBrowser *chrome.Browser // nil until a page needs it
	server     *httptest.Server
	served     sync.Map     // each file's bytes, by its name
	latency    atomic.Int64 // the time.Duration that the server waits before each answer
}

// NewRunner starts Chrome and the server. The current folder must be in this repository.
func NewRunner(ctx context.Context) (*Runner, error) {
	tools, err := bundle.FindToolchain(ctx, ".")
	if err != nil {
		return nil, err
	}
	r := &Runner{ctx: ctx, tools: tools}
	if r.repository, err = tools.Go(ctx, "list", "-m", "-f", "{{.Dir}}", bundle.Module); err != nil {
		return nil, err
	}
	if r.browser, err = chrome.Launch(ctx); err != nil {
		return nil, err
	}
	r.server = httptest.NewServer(http.HandlerFunc(r.serve))
	return r, nil
}

// Close ends Chrome and the server.
func (r *Runner) Close() {
	r.browser.Close()
	if r.gpuBrowser != nil {
		r.gpuBrowser.Close()
	}
	r.server.Close()
}

func (r *Runner) serve(w http.ResponseWriter, request *http.Request) {
	time.Sleep(time.Duration(r.latency.Load()))
	// Isolation makes performance.now twenty times as fine.
	w.Header().Set("Cross-Origin-Opener-Policy", "same-origin")
	w.Header().Set("Cross-Origin-Embedder-Policy", "require-corp")
	name := strings.TrimPrefix(request.URL.Path, "/")
	data, found := r.served.Load(name)
	if !found {
		http.NotFound(w, request)
		return
	}
	http.ServeContent(w, request, name, time.Time{}, bytes.NewReader(data.([]byte)))
}

// open opens a page, with a script that runs before the page's own. The caller closes it.
func (r *Runner) open(script string, doc document) (*chrome.Page, error) {
	for _, name := range doc.files {
		if _, err := r.file(name); err != nil {
			return nil, err
		}
	}
	r.served.Store("page.html", []byte(doc.html))
	newPage := r.browser.NewPage
	if doc.gpu {
		newPage = r.newGPUPage
	}
	page, err := newPage()
	if err != nil {
		return nil, err
	}
	if !doc.realFrames {
		err = page.AddTypeScript(stopwatch)
	}
	err = errors.Join(err, page.AddScript(script), page.Navigate(r.server.URL+"/page.html"))
	if err != nil {
		page.Close()
		return nil, err
	}
	return page, nil
}

// evaluate opens a page to evaluate one expression.
func (r *Runner) evaluate(script string, doc document, expression string, result any) error {
	page, err := r.open(script, doc)
	if err != nil {
		return err
	}
	defer page.Close()
	return page.Eval(expression, result)
}
