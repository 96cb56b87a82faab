package engine

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// anyServer stands in for the network, and answers every request with a document.
type anyServer struct{}

func (anyServer) RoundTrip(r *http.Request) (*http.Response, error) {
	return &http.Response{
		StatusCode: http.StatusOK, Request: r, Header: http.Header{"Content-Type": {"text/html"}},
		Body: io.NopCloser(strings.NewReader("<!DOCTYPE html><p>")),
	}, nil
}

func TestTheProxyPassesOnlyLoopbackAndChangesOnlyDocuments(t *testing.T) {
	p := startProxy()
	defer p.close()
	p.forward.Transport = anyServer{}
	for _, c := range []struct{ url, accept, want string }{
		{"http://127.0.0.1:1/", "text/html", `<!DOCTYPE html><script src="/.preload.js"></script><p>`},
		{"http://localhost:1/", "*/*", "<!DOCTYPE html><p>"},
		{"http://elsewhere.invalid/", "text/html", "The tests' browsers may use only plain HTTP on loopback.\n"},
	} {
		request, response := httptest.NewRequestWithContext(t.Context(), http.MethodGet, c.url, nil), httptest.NewRecorder()
		request.Header.Set("Accept", c.accept)
		p.ServeHTTP(response, request)
		if got := response.Body.String(); got != c.want {
			t.Errorf("%s: got %q, want %q", c.url, got, c.want)
		}
	}
}
