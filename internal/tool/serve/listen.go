// Package serve shows built pages on loopback or, if asked to, on the local network.
package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"
)

// DefaultAddress is tried first when no address is given.
const DefaultAddress = loopbackHost + ":" + defaultPort

const (
	loopbackHost = "127.0.0.1"
	everyHost    = "0.0.0.0"
	defaultPort  = "8080"
)

var errNotLoopback = errors.New("not a loopback address")

// Options say where to listen, and so who can connect, and what they are shown first.
type Options struct {
	Address string // a host and a port, a bare port, or "" for port 8080 or else a free one
	LAN     bool   // allows a host that is not loopback, and makes every IPv4 address the default
	Replay  string // the file of a recording to begin with, or ""

	Lag time.Duration // the round trip that the relay adds
}

// SetLag reads the flag.
func (o *Options) SetLag(text string) (err error) {
	const most = 5 * time.Second
	if o.Lag, err = time.ParseDuration(text); err != nil || o.Lag < 0 || o.Lag > most {
		return fmt.Errorf("give a time from 0 to %v with its unit, such as 150ms", most)
	}
	return nil
}

// Listen opens a loopback address, as [Options] describes it.
func Listen(address string) (net.Listener, error) { return Options{Address: address}.listen() }

func (o Options) listen() (net.Listener, error) {
	host, port, err := o.hostAndPort()
	if err != nil {
		return nil, err
	}
	network := "tcp"
	if host == everyHost {
		network = "tcp4" // or Go would add the IPv6 addresses, which are often public
	}
	l, err := net.Listen(network, net.JoinHostPort(host, port))
	if err != nil && o.Address == "" {
		return net.Listen(network, net.JoinHostPort(host, "0"))
	}
	if err != nil {
		return nil, fmt.Errorf("%w; choose another port, or give no address to get a free one", err)
	}
	return l, nil
}

func (o Options) hostAndPort() (host, port string, err error) {
	address := cmp.Or(o.Address, defaultPort)
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	host, port, err = net.SplitHostPort(address)
	switch {
	case o.LAN && err != nil:
		return "", "", fmt.Errorf("%w; give a port, or an address of this computer with a port", err)
	case o.LAN:
		return cmp.Or(host, everyHost), port, nil
	case err != nil || host != "" && !isLoopback(host):
		return "", "", fmt.Errorf("%q is %w; use one such as %s", address, errNotLoopback, DefaultAddress)
	}
	return cmp.Or(host, loopbackHost), port, nil
}

// URL returns the address of a listener's front page, for a browser on this computer.
func URL(l net.Listener) string {
	address := *l.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.ParseIP(loopbackHost)
	}
	return pageAt(&address)
}

func pageAt(address *net.TCPAddr) string { return "http://" + address.String() + "/" }

// Run serves on loopback until ctx ends. Nothing is cached.
func Run(ctx context.Context, l net.Listener, handler http.Handler) error {
	return Options{}.run(ctx, l, handler)
}

func (o Options) run(ctx context.Context, l net.Listener, handler http.Handler) error {
	server := &http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !o.answersTo(r.Host) {
			http.Error(w, "This server does not answer to that name. Open the address that it printed, such as "+URL(l), http.StatusForbidden)
			return
		}
		w.Header().Set("Cache-Control", "no-store")
		handler.ServeHTTP(w, r)
	})}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(l); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// answersTo refuses any name that a web site could own, as the site could point it at this computer and read the files.
func (o Options) answersTo(hostAndPort string) bool {
	host := strings.ToLower((&url.URL{Host: hostAndPort}).Hostname())
	return isLoopback(host) || o.LAN && (net.ParseIP(host) != nil || strings.HasSuffix(host, ".local"))
}

func isLoopback(host string) bool {
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || net.ParseIP(host).IsLoopback()
}

// OpenBrowser shows url in the user's browser, if there is a desktop and BROWSER is not "none".
func OpenBrowser(url string) {
	command := []string{"xdg-open", url}
	switch browser := os.Getenv("BROWSER"); {
	case browser == "none":
		return
	case runtime.GOOS == "darwin":
		command[0] = "open"
	case runtime.GOOS == "windows":
		command = []string{"rundll32", "url.dll,FileProtocolHandler", url}
	case os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "":
		return
	}
	go func() { _ = exec.Command(command[0], command[1:]...).Run() }() // the address is printed anyway
}
