package engine

import (
	"bytes"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
)

// preloadPath is where the proxy serves its script, on every origin, so that a policy of 'self' allows it.
const preloadPath = "/.preload.js"

// A proxy passes on plain HTTP and WebSockets to loopback, and refuses all else.
// Chrome and Firefox reach loopback without it, so from them it only refuses.
type proxy struct {
	server  *httptest.Server
	forward httputil.ReverseProxy
	// preload is a script to run first in each document. WebKit's driver has no way to do that.
	preload atomic.Pointer[string]
}

func startProxy() *proxy {
	p := &proxy{}
	p.preload.Store(new(""))
	p.forward = httputil.ReverseProxy{
		Rewrite:        func(r *httputil.ProxyRequest) { r.Out.URL.Scheme = "http" }, // WebKit asks for a WebSocket by its ws: URL
		Transport:      &http.Transport{DisableCompression: true, DisableKeepAlives: true},
		FlushInterval:  -1,
		ModifyResponse: addPreload,
		// The browser must see a failed connection, and not a 502.
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
		ErrorLog:     log.New(io.Discard, "", 0),
	}
	p.server = httptest.NewServer(p)
	return p
}

func (p *proxy) address() string { return p.server.Listener.Addr().String() }
func (p *proxy) port() int       { return p.server.Listener.Addr().(*net.TCPAddr).Port }

func (p *proxy) close() {
	p.server.CloseClientConnections()
	p.server.Close()
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.Method == http.MethodConnect || !isLoopback(r.URL.Hostname()):
		http.Error(w, "The tests' browsers may use only plain HTTP on loopback.", http.StatusForbidden)
	case r.URL.Path == preloadPath:
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
		w.Header().Set("Cache-Control", "no-store")
		_, _ = io.WriteString(w, *p.preload.Load())
	default:
		p.forward.ServeHTTP(w, r)
	}
}

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

// addPreload changes documents alone, and not HTML that a script has fetched.
func addPreload(r *http.Response) error {
	isHTML := func(header string) bool { return strings.HasPrefix(header, "text/html") }
	if !isHTML(r.Request.Header.Get("Accept")) || !isHTML(r.Header.Get("Content-Type")) {
		return nil
	}
	defer r.Body.Close()
	document, err := io.ReadAll(r.Body)
	if err != nil {
		return err
	}
	document = withScript(document, preloadPath)
	r.Body = io.NopCloser(bytes.NewReader(document))
	r.Header.Set("Content-Length", strconv.Itoa(len(document)))
	return nil
}

var doctype = regexp.MustCompile(`(?i)^\s*<!doctype[^>]*>`)

// withScript puts a script first in a document, but after the doctype, which would otherwise not count.
func withScript(document []byte, src string) []byte {
	start := len(doctype.Find(document))
	return bytes.Join([][]byte{document[:start], []byte(`<script src="` + src + `"></script>`), document[start:]}, nil)
}
