package e2e

import (
	_ "embed"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/frameloop/frameloop/internal/dev/engine"
	"github.com/frameloop/frameloop/internal/tool/chrome"
)

// patience is how long a test may take. It only ends a wait that will never succeed.
const patience = 5 * time.Minute

const loader = `<script src="/dist/frameloop.js"></script>`

//go:embed prelude.js
var prelude string

// A page is a tab that fails its test on any error, in Go or in the page's console.
type page struct {
	engine.Page
	t        *testing.T
	expected []string
	deadline time.Time
}

// newPage opens a page in the test's engine, with a viewport of 1280 by 800.
func newPage(t *testing.T) *page {
	t.Helper()
	return newPageIn(t, engineOf(t))
}

func newPageIn(t *testing.T, b engine.Browser) *page {
	t.Helper()
	tab, err := b.NewPage()
	if err != nil {
		t.Fatal(err)
	}
	p := &page{Page: tab, t: t, deadline: time.Now().Add(patience)}
	p.SetDeadline(p.deadline)
	t.Cleanup(p.finish)
	p.must(p.AddScript(prelude))
	return p.resize(1280, 800, 1)
}

func (p *page) finish() {
	defer p.Close()
	p.SetDeadline(time.Now().Add(20 * time.Second))
	_ = p.Eval("0", nil) // what the page logged before this has arrived
	for _, fault := range p.Faults() {
		if !slices.ContainsFunc(p.expected, func(text string) bool { return strings.Contains(fault, text) }) {
			p.t.Errorf("in the page: %s", fault)
		}
	}
	if !p.t.Failed() {
		return
	}
	name := filepath.Join("failures", strings.ReplaceAll(p.t.Name(), "/", "-")+".png")
	if png, err := p.Screenshot(); err == nil && os.MkdirAll("failures", 0o777) == nil && os.WriteFile(name, png, 0o666) == nil {
		p.t.Logf("screenshot: e2e/%s", name)
	}
}

// expect excuses the console errors that hold a text: the browser's own reports of what a test breaks.
func (p *page) expect(texts ...string) *page {
	p.expected = append(p.expected, texts...)
	return p
}

// clocked returns a page whose frames come only when its scripts ask.
func clocked(t *testing.T) *page {
	t.Helper()
	p := newPage(t)
	clock, err := chrome.ClockScript()
	p.must(err)
	p.must(p.AddScript(clock))
	return p
}

func (p *page) visit(address string) *page {
	p.t.Helper()
	p.must(p.Navigate(address))
	return p
}

// show opens a page with this body, on a server that also has web/.
func (p *page) show(body string) *page {
	p.t.Helper()
	return p.visit(serve(p.t, routes{"/{$}": html(body)}))
}

// run runs the body of an async function. It may use prelude.js, clock, and
// el, which is the first <frame-loop>.
func (p *page) run(script string, args ...any) *page {
	p.t.Helper()
	p.read(nil, script, args...)
	return p
}

// read is run for a script that returns a value.
func (p *page) read(result any, script string, args ...any) {
	p.t.Helper()
	if len(args) > 0 {
		script = fmt.Sprintf(script, args...)
	}
	p.must(p.Eval(`(async () => {
		const { $, ok, equal, near, match, until, add, record, thrownBy, part, pixels, rectangleLeft } = prelude;
		const clock = window.frameloopClock, el = $("frame-loop");
		{ `+script+`
		}})()`, result))
}

// across waits for a condition through a navigation, which cuts off whatever is being evaluated.
func (p *page) across(condition string) *page {
	p.t.Helper()
	for p.Eval(`prelude.until(() => `+condition+`)`, nil) != nil {
		if time.Now().After(p.deadline) {
			p.t.Fatalf("%s never held", condition)
		}
	}
	return p
}

// ready waits for every element's first picture.
func (p *page) ready() *page {
	p.t.Helper()
	return p.run(`await Promise.all([...document.querySelectorAll("frame-loop")].map((e) => e.ready))`)
}

func (p *page) hide(hidden bool) *page {
	p.t.Helper()
	p.must(p.inChrome().SetHidden(hidden))
	return p.run(`equal(document.visibilityState === "hidden", %t, "hidden")`, hidden)
}

func (p *page) resize(width, height int, pixelRatio float64) *page {
	p.t.Helper()
	p.must(p.Resize(width, height, pixelRatio))
	return p
}

func (p *page) prefer(feature, value string) *page {
	p.t.Helper()
	call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: feature, Value: value}}})
	return p
}

func (p *page) do(actions ...chromedp.Action[chromedp.Void]) *page {
	p.t.Helper()
	p.must(chromedp.Do(p.inChrome().Context, actions...))
	return p
}

// inChrome returns the page for what only Chrome's protocol can do.
func (p *page) inChrome() *engine.ChromePage {
	p.t.Helper()
	tab, ok := p.Page.(*engine.ChromePage)
	if !ok {
		p.t.Fatal("only Chrome can do this step, so it has no place in a test of each engine")
	}
	return tab
}

// must ends the test on an error. If that is a step that the engine cannot take, as touch in WebKit, it skips the rest.
func (p *page) must(err error) {
	p.t.Helper()
	if errors.Is(err, errors.ErrUnsupported) {
		p.t.Skip(err)
	}
	if err != nil {
		p.t.Fatal(err)
	}
}

func call[P, R any](p *page, command cdp.Command[P, R], params P) R {
	p.t.Helper()
	result, err := chromedp.Call(p.inChrome().Context, command, params)
	p.must(err)
	return result
}

type routes = map[string]http.HandlerFunc

// serve starts a server with web/ and some routes of its own, and returns its address.
func serve(t *testing.T, own routes) string {
	mux := http.NewServeMux()
	mux.Handle("/", server.Config.Handler)
	for pattern, handler := range own {
		mux.Handle(pattern, handler)
	}
	s := httptest.NewServer(mux)
	t.Cleanup(func() {
		s.CloseClientConnections()
		s.Close()
	})
	return s.URL + "/"
}

func html(body string) http.HandlerFunc {
	return content("text/html; charset=utf-8", []byte("<!doctype html><body>"+body))
}

func content(kind string, data []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", kind)
		w.Header().Set("Content-Length", fmt.Sprint(len(data)))
		_, _ = w.Write(data)
	}
}

func fileURL(path ...string) string {
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(path...))}).String()
}
