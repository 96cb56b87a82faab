package host_test

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/frameloop/frameloop/internal/dev/testmodule"
	"github.com/frameloop/frameloop/internal/dev/testplayer"
	"github.com/frameloop/frameloop/internal/netplay/wire"
	"github.com/frameloop/frameloop/internal/tool/host"
	"github.com/frameloop/frameloop/online/relay"
)

// A proxy is nginx with the configuration in the docs.
type proxy struct {
	url   string
	trust *tls.Config
}

func startNginx(t *testing.T, relays [2]*server) proxy {
	nginx, err := exec.LookPath("nginx")
	if err != nil {
		if nginx, err = exec.LookPath("../../../.tools/nginx/usr/sbin/nginx"); err != nil {
			t.Fatal(`there is no nginx; run "make nginx"`)
		}
	}
	docs, err := os.ReadFile("../../../docs/hosting.md")
	must(t, err)
	site := regexp.MustCompile("(?s)```nginx\n(.*?)```").FindStringSubmatch(string(docs))[1]

	// This server lends its certificate. It also keeps its port from other tests, and nginx takes that port on another address.
	lender := httptest.NewTLSServer(nil)
	t.Cleanup(lender.Close)
	address := strings.Replace(lender.Listener.Addr().String(), "127.0.0.1", "127.0.0.9", 1)
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	must(t, err)
	hostOf := func(s *server) string { return strings.Trim(strings.TrimPrefix(s.url, "http:"), "/") }
	for example, own := range map[string]string{
		"10.0.0.1:8080": hostOf(relays[0]), "10.0.0.2:8080": hostOf(relays[1]), "listen 443": "listen " + address, "/etc/ssl/game/": "",
	} {
		if !strings.Contains(site, example) {
			t.Fatalf("the docs no longer have %q", example)
		}
		site = strings.ReplaceAll(site, example, own)
	}
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		site += kind + "_temp_path temp;\n"
	}
	dir := t.TempDir()
	testmodule.Write(t, dir, testmodule.Texts{
		"nginx.conf":    "daemon off; master_process off; pid nginx.pid; error_log stderr; events {} http { access_log off;\n" + site + "}",
		"fullchain.pem": string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw})),
		"privkey.pem":   string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})),
	})
	cmd := exec.CommandContext(t.Context(), nginx, "-e", "stderr", "-p", dir, "-c", "nginx.conf")
	cmd.Stderr, cmd.SysProcAttr = t.Output(), &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	must(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it
	until(t, "nginx to listen", func() bool {
		c, err := net.Dial("tcp", address)
		return err == nil && c.Close() == nil
	})
	trust := &tls.Config{RootCAs: x509.NewCertPool(), ServerName: "example.com"}
	trust.RootCAs.AddCert(lender.Certificate())
	return proxy{"https://" + address, trust}
}

// from returns a way to the proxy from an address of loopback.
func (p proxy) from(ip string) *http.Transport {
	return &http.Transport{TLSClientConfig: p.trust, DialContext: (&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(ip)}}).DialContext}
}

func TestExtended_TheDocsNginxSpreadsRoomsOverTwoRelays(t *testing.T) {
	if testing.Short() {
		t.Skip("-short uses no nginx")
	}
	const perAddress, rooms = 3, 40 // the chance that one relay gets all 40 is 2 in 10¹²
	o := host.Options{Relay: relay.Config{BehindProxy: true, PerAddress: perAddress}}
	relays := [2]*server{start(t, o), start(t, o)}
	nginx := startNginx(t, relays)
	join := func(room, ip, claimedIP string) (*testplayer.Player, error) {
		header := http.Header{"Origin": {nginx.url}, "X-Forwarded-For": {claimedIP}}
		p, err := testplayer.Join(t.Context(), nginx.url+"/rooms/"+room, &http.Client{Transport: nginx.from(ip)}, header)
		if err == nil {
			t.Cleanup(p.Close)
		}
		return p, err
	}

	if a := get(t, nginx.from("127.0.0.1"), nginx.url+"/main.wasm", "Accept-Encoding", "gzip"); gunzip(t, a.body) != program {
		t.Errorf("the program came with %v", a.Header)
	}

	for n := range rooms {
		room := strconv.Itoa(n)
		a, err := join(room, "127.0.1."+room, "")
		must(t, err)
		b, err := join(room+"?from=b", "127.0.2."+room, "")
		must(t, err)
		must(t, a.Press(room))
		if b.Match != a.Match {
			t.Fatalf("the players of room %s are in two matches", room)
		}
		if input, err := b.Await(wire.Input); err != nil || input.Data != room {
			t.Fatalf("in room %s, the other player got %+v, %v", room, input, err)
		}
	}
	for i, s := range relays {
		if strings.Contains(s.get("healthz").body, `"rooms":0`) {
			t.Errorf("relay %d has no room", i)
		}
	}

	for n := range perAddress + 1 {
		_, err := join("crowded", "127.0.3.1", "127.0.4."+strconv.Itoa(n))
		if refused := testplayer.ReasonOf(err) == wire.TooManyFromHere; refused != (n == perAddress) || !refused && err != nil {
			t.Errorf("connection %d from one address, which claims another: %v", n+1, err)
		}
	}
	if _, err := join("crowded", "127.0.3.2", ""); err != nil {
		t.Errorf("another address: %v", err)
	}
	foreign := http.Header{"Origin": {"https://other.example"}}
	if _, err := testplayer.Join(t.Context(), nginx.url+"/rooms/0", &http.Client{Transport: nginx.from("127.0.3.3")}, foreign); err == nil {
		t.Error("a page of another origin has joined")
	}
}
