package host_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"hash/crc32"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/dev/testmodule"
	"github.com/frameloop/frameloop/internal/dev/testplayer"
	"github.com/frameloop/frameloop/internal/netplay/wire"
	"github.com/frameloop/frameloop/internal/tool/host"
)

var (
	must    = testmodule.Must
	program = strings.Repeat("a program ", 1000)
)

// A server is "frameloop host" on loopback.
type server struct {
	t           *testing.T
	dir, url    string
	drain, stop func()
	ended       chan struct{}

	mu      sync.Mutex
	printed string // and logged
}

func start(t *testing.T, o host.Options) *server {
	s := &server{t: t, dir: filepath.Join(t.TempDir(), "dist"), ended: make(chan struct{})}
	testmodule.Write(t, s.dir, testmodule.Texts{
		"index.html": "<p>page", "main.wasm": program, "rooms/cellar.txt": "a level", "old/index.html": "<p>old", "art/a.png": "pixels",
		".frameloop-build.json": "private", "../outside.txt": "private",
	})
	o.Dir, o.Address = s.dir, "0"
	drain, beginDrain := context.WithCancel(t.Context())
	stop, beginStop := context.WithCancel(t.Context())
	s.drain, s.stop = beginDrain, beginStop
	go func() {
		defer close(s.ended)
		if err := host.Run(drain, stop, o, s, slog.New(slog.NewTextHandler(s, nil))); err != nil {
			t.Error(err)
		}
	}()
	t.Cleanup(func() { <-s.ended })
	s.url = s.awaitOutput(`http://127\.0\.0\.1:\d+/`)
	return s
}

func (s *server) Write(text []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.printed += string(text)
	return len(text), nil
}

func (s *server) output() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.printed
}

func (s *server) awaitOutput(pattern string) (found string) {
	s.t.Helper()
	until(s.t, pattern, func() bool {
		found = regexp.MustCompile(pattern).FindString(s.output())
		return found != ""
	})
	return found
}

func until(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for began := time.Now(); !condition(); time.Sleep(5 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			t.Fatalf("timed out waiting for %s", what)
		}
	}
}

type answer struct {
	http.Header
	status int
	body   string
}

// get takes the names and values of headers. It unpacks nothing, and follows no redirect.
func get(t *testing.T, transport *http.Transport, url string, headers ...string) answer {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	must(t, err)
	request.Header.Set("Accept-Encoding", "identity")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Close = true
	response, err := transport.RoundTrip(request)
	must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(t, err)
	return answer{response.Header, response.StatusCode, string(body)}
}

func (s *server) get(path string, headers ...string) answer {
	s.t.Helper()
	return get(s.t, new(http.Transport), s.url+path, headers...)
}

func gunzip(t *testing.T, data string) string {
	t.Helper()
	reader, err := gzip.NewReader(strings.NewReader(data))
	must(t, err)
	plain, err := io.ReadAll(reader)
	must(t, err)
	return string(plain)
}

func TestFilesAreGzippedForThoseWhoAsk(t *testing.T) {
	s := start(t, host.Options{})
	packed := s.get("main.wasm", "Accept-Encoding", "br, gzip;q=0.5")
	if packed.Get("Content-Encoding") != "gzip" || gunzip(t, packed.body) != program ||
		packed.Get("Content-Type") != "application/wasm" || packed.Get("Vary") != "Accept-Encoding" {
		t.Errorf("the program came with %v", packed.Header)
	}
	for _, accepted := range []string{"identity", "br", "gzip; q=0"} {
		if a := s.get("main.wasm", "Accept-Encoding", accepted); a.body != program || a.Get("ETag") == packed.Get("ETag") {
			t.Errorf("%s got %v", accepted, a.Header)
		}
	}
	if a := s.get("main.wasm", "Accept-Encoding", "gzip", "Range", "bytes=2-8"); a.status != http.StatusPartialContent || a.body != "program" {
		t.Errorf("a range got %+v", a)
	}
	if a := s.get("art/a.png", "Accept-Encoding", "gzip"); a.body != "pixels" {
		t.Errorf("a file that gzip makes larger got %+v", a)
	}
}

func TestNoCacheKeepsAnOldBuild(t *testing.T) {
	s := start(t, host.Options{})
	byChecksum := "main.wasm?v=" + strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(program))), 36)
	first := s.get("main.wasm", "Accept-Encoding", "gzip")
	again := func() answer {
		return s.get("main.wasm", "Accept-Encoding", "gzip", "If-None-Match", first.Get("ETag"))
	}
	if first.Get("Cache-Control") != "no-cache" || again().status != http.StatusNotModified || !strings.Contains(s.get(byChecksum).Get("Cache-Control"), "immutable") {
		t.Errorf("at first: %v, and then status %d", first.Header, again().status)
	}

	// The new build has the size and the time of the old one.
	next, file := strings.ToUpper(program), filepath.Join(s.dir, "main.wasm")
	old, err := os.Stat(file)
	must(t, err)
	testmodule.Write(t, s.dir, testmodule.Texts{"next": next})
	must(t, os.Rename(filepath.Join(s.dir, "next"), file))
	must(t, os.Chtimes(file, old.ModTime(), old.ModTime()))
	if a := again(); a.status != http.StatusOK || gunzip(t, a.body) != next || s.get(byChecksum).Get("Cache-Control") != "no-cache" {
		t.Errorf("after a new build: status %d", a.status)
	}
}

func TestOnlyTheBuildsOwnFilesAreServed(t *testing.T) {
	s := start(t, host.Options{})
	must(t, os.Symlink("../outside.txt", filepath.Join(s.dir, "link.txt")))
	for path, want := range map[string]string{"": "<p>page", "?room=a": "<p>page", "old/": "<p>old", "rooms/cellar.txt": "a level"} {
		if a := s.get(path); a.body != want {
			t.Errorf("%q got %+v", path, a)
		}
	}
	for _, path := range []string{".frameloop-build.json", "link.txt", "%2e%2e/outside.txt", "art/", "art", "missing", "rooms/a", "%00"} {
		if a := s.get(path); a.status != http.StatusNotFound {
			t.Errorf("%q got %+v", path, a)
		}
	}
	if a := s.get("old?room=a"); a.Get("Location") != "/old/?room=a" {
		t.Errorf("a folder with no slash got %+v", a)
	}
}

func TestAFolderThatIsNoBuildIsRefused(t *testing.T) {
	dir := t.TempDir()
	testmodule.Write(t, dir, testmodule.Texts{"source/index.html": "", "source/main.go": ""})
	for _, name := range []string{"source", ".", "missing", "source/index.html"} {
		var out bytes.Buffer
		ended, cancel := context.WithCancel(t.Context())
		cancel()
		err := host.Run(ended, ended, host.Options{Dir: filepath.Join(dir, name), Address: "0"}, &out, slog.New(slog.DiscardHandler))
		if err == nil || !strings.Contains(err.Error(), "frameloop build") || out.Len() > 0 {
			t.Errorf("%s: %v, after %q", name, err, &out)
		}
	}
}

func TestOnlyItsOwnOriginAndThoseGivenMayUseTheRelay(t *testing.T) {
	var o host.Options
	for _, bad := range []string{"", "example.com", "*", "https://*.example.com", "wss://example.com", "https://example.com/game/"} {
		if o.AddOrigin(bad) == nil {
			t.Errorf("%q is taken for an origin", bad)
		}
	}
	must(t, o.AddOrigin("https://portal.example:443/"))
	s := start(t, o)
	for origin, allowed := range map[string]bool{strings.TrimSuffix(s.url, "/"): true, "https://portal.example": true, "https://other.example": false} {
		p, err := testplayer.Join(t.Context(), s.url+"rooms/private-name?private-query", nil, http.Header{"Origin": {origin}})
		if (err == nil) != allowed {
			t.Fatalf("%s: %v", origin, err)
		}
		if allowed {
			p.Leave()
		}
	}
	s.awaitOutput(`level=WARN .*--origin.* origin=https://other.example`)
	s.awaitOutput(`path=/rooms/\* status=101`)
	s.get("?room=private-name")
	s.awaitOutput(`method=GET path=/ status=200`)
	if strings.Contains(s.output(), "private-") {
		t.Errorf("the log has a room's name:\n%s", s.output())
	}
}

func (s *server) join(room string) (*testplayer.Player, error) {
	p, err := testplayer.Join(s.t.Context(), s.url+"rooms/"+room, nil, nil)
	if err == nil {
		s.t.Cleanup(p.Leave)
	}
	return p, err
}

func TestWhileItDrainsMatchesGoOnAndNoRoomOpens(t *testing.T) {
	s := start(t, host.Options{})
	a, err := s.join("a")
	must(t, err)
	if h := s.get("healthz"); h.status != http.StatusOK || !strings.Contains(h.body, `"connections":1,"rooms":1`) {
		t.Errorf("the health check gives %+v", h)
	}

	s.drain()
	until(t, "a new room to be refused", func() bool {
		p, err := s.join("new")
		if err == nil {
			p.Leave()
		}
		return testplayer.ReasonOf(err) == wire.Closing
	})
	b, err := s.join("a")
	must(t, err)
	must(t, a.Press("jump"))
	if input, err := b.Await(wire.Input); err != nil || input.Data != "jump" {
		t.Errorf("the other player got %+v, %v", input, err)
	}
	if health, page := s.get("healthz"), s.get(""); health.status != http.StatusServiceUnavailable || page.status != http.StatusOK {
		t.Errorf("the health check has status %d, and the page %d", health.status, page.status)
	}
	a.Leave()
	b.Leave()
	s.awaitOutput("msg=stopped")
}

func TestAStopEndsTheMatchesAndTellsTheirPlayers(t *testing.T) {
	s := start(t, host.Options{})
	p, err := s.join("a")
	must(t, err)
	s.drain()
	s.stop()
	if _, err := p.Await(wire.Input); testplayer.ReasonOf(err) != wire.Closing {
		t.Errorf("the player got %v", err)
	}
	p.Leave()
	s.awaitOutput("msg=stopped")
}
