package frametest

import (
	"bytes"
	"cmp"
	"io"
	"io/fs"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"slices"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/service/assets"
	"github.com/frameloop/frameloop/internal/service/transfer"
	"github.com/frameloop/frameloop/internal/text/nfc"
)

// Server answers the game's requests, to whichever host. A relative URL counts from http://game.test/.
// Without it, each request fails as if there were no connection.
func Server(handler http.Handler) Option { return func(s *setup) { s.network.server = handler } }

// DelayAnswers has each answer take some of the display's time. Without it, one comes with the next frame.
func DelayAnswers(d time.Duration) Option { return func(s *setup) { s.network.answerDelay = d } }

// SetServer replaces the [Server]. With nil, there is no connection.
func (g *Game[S]) SetServer(handler http.Handler) { g.page.network.server = handler }

// A network is the page's server, and its static files.
type network struct {
	server      http.Handler
	cookies     http.CookieJar
	answerDelay time.Duration

	static    fs.FS
	failing   []string
	loadDelay time.Duration
	loadsDue  time.Duration

	exchanges []*exchange // that have yet to end
}

type exchange struct {
	transfer.Request
	began, due time.Duration
	progress   func(bytes int)
	done       func(transfer.Answer)
}

// Send implements [transfer.Network].
func (p *page) Send(r transfer.Request, progress func(int), done func(transfer.Answer)) (cancel func()) {
	n, now := &p.network, p.Now()
	e := &exchange{Request: r, began: now, due: now + min(n.answerDelay, r.Timeout), progress: progress, done: done}
	if r.Static {
		e.due = n.staticDue(e)
	}
	n.exchanges = append(n.exchanges, e)
	return func() { n.forget(e) }
}

func (n *network) forget(e *exchange) {
	n.exchanges = slices.DeleteFunc(n.exchanges, func(other *exchange) bool { return other == e })
}

// Log implements [stage.Host]. The scene has the error, and the test can ask it.
func (*page) Log(string) {}

// answerDue ends each exchange whose time has come, also those that this leads to.
func (p *page) answerDue() {
	n, now := &p.network, p.Now()
	isDue := func(e *exchange) bool { return e.due <= now }
	for i := slices.IndexFunc(n.exchanges, isDue); i >= 0; i = slices.IndexFunc(n.exchanges, isDue) {
		e := n.exchanges[i]
		e.done(n.answer(e)) // first, so that the downloads which follow count as the same load
		n.forget(e)
	}
	for _, e := range slices.Clone(n.exchanges) {
		if info, err := fs.Stat(n.static, nfc.Find(n.static, assets.NameIn(e.URL))); e.Static && err == nil {
			e.progress(int(float64(info.Size()) * float64(now-e.began) / float64(e.due-e.began)))
		}
	}
}

func (n *network) answer(e *exchange) transfer.Answer {
	if e.Static {
		return n.answerStatic(assets.NameIn(e.URL))
	}
	address, err := serverURL().Parse(e.URL)
	if err != nil {
		return transfer.Answer{Fault: transfer.Invalid}
	}
	request, err := http.NewRequest(strings.ToUpper(e.Method), address.String(), strings.NewReader(e.Body))
	if err != nil {
		return transfer.Answer{Fault: transfer.Invalid}
	}
	if n.server == nil {
		return transfer.Answer{Fault: transfer.Unreachable}
	}
	for name, value := range e.Header {
		request.Header.Set(name, value)
	}
	if n.cookies == nil {
		n.cookies, _ = cookiejar.New(nil) // it has no way to fail
	}
	response, err := (&http.Client{Transport: n, Jar: n.cookies}).Do(request)
	if err != nil {
		return transfer.Answer{Fault: transfer.Unreachable}
	}
	defer response.Body.Close()
	if n.answerDelay >= e.Timeout { // the server has had it all the same
		return transfer.Answer{Fault: transfer.TimedOut}
	}
	body, _ := io.ReadAll(response.Body) // it is in memory
	return transfer.Answer{Status: response.StatusCode, Body: bytes.NewReader(body)}
}

// RoundTrip implements [http.RoundTripper], so that a client can follow redirects and keep cookies as a browser does.
func (n *network) RoundTrip(sent *http.Request) (*http.Response, error) {
	received := httptest.NewRequest(sent.Method, sent.URL.RequestURI(), cmp.Or[io.Reader](sent.Body, http.NoBody))
	received.Host, received.Header, received.ContentLength = sent.URL.Host, sent.Header, sent.ContentLength
	response := httptest.NewRecorder()
	n.server.ServeHTTP(response, received)
	return response.Result(), nil
}
