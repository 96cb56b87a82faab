package serve_test

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/dev/testmodule"
	"github.com/frameloop/frameloop/internal/tool/bundle"
	"github.com/frameloop/frameloop/internal/tool/serve"
)

type texts = testmodule.Texts

var must = testmodule.Must

func toolchain(t *testing.T) bundle.Toolchain {
	tools, err := bundle.FindToolchain(t.Context(), ".")
	must(t, err)
	return tools
}

// A server is "frameloop serve" on loopback, in the current folder.
type server struct {
	t       *testing.T
	address string

	mu      sync.Mutex
	printed string
}

func start(t *testing.T, lan bool) *server { return startWith(t, serve.Options{LAN: lan}) }

func startWith(t *testing.T, o serve.Options) *server {
	o.Address = "127.0.0.1:0"
	t.Setenv("BROWSER", "none")
	s := &server{t: t}
	ended := make(chan error, 1)
	tools := toolchain(t)
	go func() {
		ended <- serve.Game(t.Context(), tools, ".", o, s)
	}()
	t.Cleanup(func() { must(t, <-ended) })
	s.until("an address", func() bool {
		s.address = regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(s.output())
		return s.address != "" || len(ended) > 0
	})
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

func (s *server) until(what string, condition func() bool) {
	s.t.Helper()
	for began := time.Now(); !condition(); time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > 2*time.Minute {
			s.t.Fatalf("timed out waiting for %s, after:\n%s", what, s.output())
		}
	}
}

type answer struct {
	status     int
	kind, body string
}

func (s *server) get(path, byteRange string) answer {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodGet, s.address+path, nil)
	must(s.t, err)
	request.Header.Set("Range", byteRange)
	response, err := http.DefaultClient.Do(request)
	must(s.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(s.t, err)
	return answer{response.StatusCode, response.Header.Get("Content-Type"), string(body)}
}

func (s *server) version() (e struct{ Build, Error string }) {
	s.t.Helper()
	must(s.t, json.Unmarshal([]byte(s.get(".frameloop/build.json", "").body), &e))
	return e
}

// reloadsAfter waits until open pages would reload.
func (s *server) reloadsAfter(change func()) {
	s.t.Helper()
	before := s.version().Build
	change()
	s.until("a new version", func() bool { e := s.version(); return e.Build != before && e.Error == "" })
}

func (s *server) showsError(text string) {
	s.t.Helper()
	s.until(text, func() bool { return strings.Contains(s.version().Error, text) && strings.Contains(s.output(), text) })
}

func TestStaticFilesAreServedAndReloadWithNoBuild(t *testing.T) {
	testmodule.Enter(t)
	s := start(t, false)
	s.reloadsAfter(func() {
		testmodule.Write(t, "static", texts{"music/a b.OGG": "0123456789", "f.woff2": "font", "help/index.html": "help", ".env": "private"})
	})
	must(t, os.Symlink("../go.mod", "static/link"))

	notFound := s.get("nothing", "")
	for _, c := range []struct {
		path, byteRange string
		want            answer
	}{
		{"music/a%20b.OGG", "", answer{200, "audio/ogg", "0123456789"}},
		{"music/a%20b.OGG", "bytes=0-1", answer{206, "audio/ogg", "01"}},
		{"music/a%20b.OGG", "bytes=7-", answer{206, "audio/ogg", "789"}},
		{"f.woff2?v=2", "", answer{200, "font/woff2", "font"}},
		{"main.wasm", "bytes=0-3", answer{206, "application/wasm", "\x00asm"}},
		{"help/", "", answer{200, "text/html; charset=utf-8", "help"}},
		{"help", "", answer{200, "text/html; charset=utf-8", "help"}},
		{"music", "", notFound}, {"music/", "", notFound}, {"static/f.woff2", "", notFound},
		{".env", "", notFound}, {"link", "", notFound}, {"go.mod", "", notFound}, {"%2e%2e/go.mod", "", notFound},
	} {
		if got := s.get(c.path, c.byteRange); got != c.want || notFound.status != http.StatusNotFound {
			t.Errorf("%s %s gave %+v", c.path, c.byteRange, got)
		}
	}

	testmodule.Write(t, "static", texts{"Frameloop.js": ""})
	s.showsError("collides with the frameloop.js")
	must(t, os.Remove("static/Frameloop.js"))
	s.until("the error to go", func() bool { return s.version().Error == "" })
	s.reloadsAfter(func() { testmodule.Write(t, "static", texts{"f.woff2": "another font"}) })
	s.reloadsAfter(func() { must(t, os.Remove("static/f.woff2")) })
	if strings.Count(s.output(), "Built in") != 1 {
		t.Errorf("it built again:\n%s", s.output())
	}
}

func TestAStaticFileThatIsEmbeddedTooBringsABuild(t *testing.T) {
	testmodule.Enter(t)
	testmodule.Write(t, ".", texts{"level.go": "package main\nimport _ \"embed\"\n//go:embed static/level\nvar level string\nfunc init() { println(level) }\n"})
	s := start(t, false)
	s.showsError("static/level")
	for _, level := range []string{"the first level", "the level after it"} {
		testmodule.Write(t, "static", texts{"level": level})
		s.until(level, func() bool { return strings.Contains(s.get("main.wasm", "").body, level) })
	}
}

func TestItRecoversWhenItsFolderIsDeletedAndRestored(t *testing.T) {
	dir := testmodule.Enter(t)
	s := start(t, false)
	saved := testmodule.Read(t, os.DirFS(dir))
	must(t, os.RemoveAll(dir))
	s.showsError("is gone")
	saved["index.html"] = "restored"
	s.reloadsAfter(func() { testmodule.Write(t, dir, saved) })
	s.until("the restored page", func() bool { return strings.HasPrefix(s.get("", "").body, "restored") })
}

func TestLANOnLoopback(t *testing.T) {
	testmodule.Enter(t)
	s := start(t, true)
	if got := s.get("", ""); got.status != http.StatusOK || !strings.Contains(s.output(), "Only this computer can connect") {
		t.Errorf("status %d, after:\n%s", got.status, s.output())
	}
	err := serve.Game(t.Context(), toolchain(t), ".", serve.Options{Address: "0.0.0.0:0"}, io.Discard)
	if err == nil || !strings.Contains(err.Error(), "add --lan") {
		t.Errorf("without the flag: %v", err)
	}
}

func TestCtrlCDuringTheFirstBuildPrintsNothing(t *testing.T) {
	testmodule.Enter(t)
	// The build's temporary folder shows that it is under way.
	temp := t.TempDir()
	t.Setenv("GOTMPDIR", temp)
	t.Setenv("BROWSER", "none")
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	s := &server{t: t}
	ended := make(chan error)
	tools := toolchain(t)
	go func() { ended <- serve.Game(ctx, tools, ".", serve.Options{Address: "127.0.0.1:0"}, s) }()
	s.until("the build", func() bool {
		entries, _ := os.ReadDir(temp)
		return len(entries) > 0 && strings.HasPrefix(entries[0].Name(), ".frameloop-tmp-")
	})
	interrupt()
	if err := <-ended; err != nil || s.output() != "" {
		t.Errorf("it ended with %v, after:\n%s", err, s.output())
	}
}
