// Package host is "frameloop host": a server for a finished build, with a relay.
package host

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/frameloop/frameloop/internal/tool/bundle"
	"github.com/frameloop/frameloop/internal/tool/serve"
	"github.com/frameloop/frameloop/online/relay"
)

// downloadTime is how long the downloads that are under way may go on, once the last match has ended.
const downloadTime = 10 * time.Second

// Options say what to serve, and to whom.
type Options struct {
	Dir     string
	Address string // a host and a port, or a bare port for loopback
	Relay   relay.Config
}

// AddOrigin lets the pages of another origin use the relay.
func (o *Options) AddOrigin(origin string) error {
	u, err := url.Parse(origin)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || strings.Contains(u.Host, "*") {
		return errors.New("give one origin in full, such as https://example.com")
	}
	// A browser leaves the scheme's own port out of an origin.
	host := strings.TrimSuffix(u.Host, map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
	bare := u.Scheme + "://" + host
	if u.Path != "" && u.Path != "/" {
		return fmt.Errorf("an origin has no path; give %s to allow every page there", bare)
	}
	o.Relay.Origins = append(o.Relay.Origins, bare)
	return nil
}

// Run prints its address and serves. When drain ends, it opens no more rooms, and returns after the last match.
// When stop ends as well, it ends those matches.
func Run(drain, stop context.Context, o Options, out io.Writer, log *slog.Logger) error {
	if err := checkBuild(o.Dir); err != nil {
		return err
	}
	address := cmp.Or(o.Address, serve.DefaultAddress)
	if !strings.Contains(address, ":") {
		address = "127.0.0.1:" + address
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	fmt.Fprintf(out, "Hosting %s at %s\n", o.Dir, serve.URL(listener))
	if at := listener.Addr().(*net.TCPAddr); at.IP.IsLoopback() && !o.Relay.BehindProxy {
		fmt.Fprintf(out, "Only this computer can connect. To let anyone connect, give --addr :%d\n", at.Port)
	}
	log.Info("listening", "address", listener.Addr().String())

	rooms := relay.New(o.Relay)
	health := &health{rooms: rooms}
	site := http.NewServeMux()
	site.Handle("GET /", &folder{dir: o.Dir, log: log, versions: map[string]*version{}})
	site.Handle("GET "+healthPath, health)
	server := &http.Server{
		Handler:     logged(log, serve.WithRooms(site, rooms)),
		ReadTimeout: 30 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelError),
	}
	defer server.Close()
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		rooms.Close()
		return err
	case <-drain.Done():
	}

	health.draining.Store(true)
	log.Info("opening no more rooms, and stopping when their matches have ended", "rooms", rooms.Stats().Rooms)
	_ = rooms.Shutdown(stop) // its only error is that stop has ended
	downloads, cancel := context.WithTimeout(stop, downloadTime)
	defer cancel()
	_ = server.Shutdown(downloads) // Close cuts off the rest
	log.Info("stopped")
	return nil
}

// checkBuild keeps a slip such as "frameloop host ." from publishing a game's source.
func checkBuild(dir string) error {
	has := func(pattern string) bool {
		found, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are valid
		return len(found) > 0
	}
	if has("go.mod") || has("*.go") || !has("main.wasm") && !has(bundle.PageName) {
		return fmt.Errorf(`%s is not a build; run "frameloop build", and name the folder that it writes, such as dist`, dir)
	}
	return nil
}

const healthPath = "/healthz"

// health answers with what the relay holds. Its status is 503 once the relay opens no more rooms.
type health struct {
	rooms    *relay.Relay
	draining atomic.Bool
}

func (h *health) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	if h.draining.Load() {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
	stats := h.rooms.Stats()
	_ = json.NewEncoder(w).Encode(map[string]int{"rooms": stats.Rooms, "connections": stats.Connections, "bytes": stats.Bytes})
}
