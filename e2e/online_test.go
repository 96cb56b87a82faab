package e2e

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/input"

	"github.com/frameloop/frameloop/internal/service/transfer"
	"github.com/frameloop/frameloop/internal/tool/bundle"
	"github.com/frameloop/frameloop/online/relay"
)

var matchProgram = sync.OnceValues(func() (bundle.Files, error) {
	return tools.Program(context.Background(), bundle.Module+"/e2e/match")
})

// A matchServer serves the program in ./match, with a relay.
type matchServer struct {
	url   string
	relay atomic.Pointer[relay.Relay]

	mu      sync.Mutex
	sockets []net.Conn
}

func serveMatch(t *testing.T) *matchServer {
	files, err := matchProgram()
	if err != nil {
		t.Fatal(err)
	}
	program := files["main.wasm"]
	if bytes.Contains(program, []byte(transfer.Program)) || !bytes.Contains(program, []byte("frameloop program ")) {
		t.Fatal("the build has not named the program")
	}
	s := new(matchServer)
	s.relay.Store(relay.New(relay.Config{SeatHold: patience}))
	mux := http.NewServeMux()
	mux.Handle("/", server.Config.Handler)
	mux.Handle("/main.wasm", content("application/wasm", program))
	mux.HandleFunc("/rooms/", func(w http.ResponseWriter, r *http.Request) { s.relay.Load().ServeHTTP(w, r) })
	mux.Handle("/rooms/missing", http.NotFoundHandler())
	mux.Handle("/{$}", html(loader+`<frame-loop src="main.wasm" autoplay record></frame-loop><textarea></textarea><script>
		window.heard = { tick: [], error: [] };
		document.querySelector("frame-loop").addEventListener("message", (e) => heard[e.detail.name].push(e.detail.data));
	</script>`))
	web := httptest.NewUnstartedServer(mux)
	web.Config.ConnState = func(c net.Conn, state http.ConnState) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if state == http.StateHijacked {
			s.sockets = append(s.sockets, c)
		}
	}
	web.Start()
	t.Cleanup(func() {
		s.cut()
		web.CloseClientConnections()
		web.Close()
	})
	s.url = web.URL + "/"
	return s
}

func (s *matchServer) cut() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, c := range s.sockets {
		c.Close()
	}
}

// takeSeat waits until a page plays in a seat, and gives it the keys.
func (p *page) takeSeat(seat int) *page {
	p.t.Helper()
	return p.ready().run(`
		await until(() => heard.error.length || el.state === "running" && el.values.connected && "presses" in el.values);
		equal([heard.error, el.values.seat], [[], %d], "the errors and the seat");
		el.focus();`, seat)
}

// confirms waits until a page has confirmed so many presses.
func (p *page) confirms(presses int) *page {
	p.t.Helper()
	return p.run(`
		await until(() => heard.error.length || heard.tick.at(-1)?.startsWith("%d "), () => heard.tick.at(-1));
		equal(heard.error, [], "the errors");`, presses)
}

func TestExtended_ThreeBrowsersPlayOneMatchEqualToTheBit(t *testing.T) {
	s := serveMatch(t)
	pages := []*page{newPage(t)}
	for _, e := range otherEngines {
		e.inUse.Lock()
		t.Cleanup(e.inUse.Unlock)
		pages = append(pages, newPageIn(t, e.started(t)))
	}
	for seat, p := range pages {
		p.expect("/rooms/a", "WebSocket").visit(s.url + "?room=a").takeSeat(seat)
	}
	presses := 0
	for range 3 {
		for _, p := range pages {
			presses++
			p.tap("Space").confirms(presses)
		}
	}
	var ticks int
	pages[0].read(&ticks, `return heard.tick.length + 130`) // so the relay compares two more checksums as well
	var first []string
	for i, p := range pages {
		var worlds []string
		p.read(&worlds, `await until(() => heard.error.length || heard.tick.length >= %d); return heard.tick.slice(0, %[1]d)`, ticks)
		if p.confirms(presses); i == 0 {
			first = worlds
		}
		if !slices.Equal(worlds, first) || len(slices.Compact(worlds)) != ticks {
			t.Errorf("browser %d has other worlds than the first, or worlds that stand still", i)
		}
	}
}

func TestExtended_AMatchSurvivesACutAndAReloadAndReplays(t *testing.T) {
	s := serveMatch(t)
	newPage(t).expect("WebSocket").visit(s.url + "?room=a").takeSeat(0).tap("Space").confirms(1).visit("about:blank")
	p := newPage(t).expect("WebSocket").visit(s.url + "?room=a").takeSeat(1)
	s.cut()
	p.tap("Space").confirms(2).takeSeat(1)
	p.visit(s.url + "?room=a").takeSeat(1).confirms(2).tap("Space").confirms(3)
	p.hide(true).hide(false).takeSeat(1).tap("Space").confirms(4)

	p.tap("KeyC").run(`await until(() => el.values.copies === 1)`).pastes(s.url + "?room=a%26b")
	// As on a page that came by plain HTTP from another machine.
	p.run(`delete Navigator.prototype.clipboard; history.replaceState(null, "", "?room=a&level=2")`)
	p.tap("KeyC").run(`await until(() => el.values.copies === 2)`).pastes(s.url + "?room=a%26b&level=2")

	s.relay.Store(relay.New(relay.Config{}))
	s.cut()
	p.run(`
		await until(() => heard.error.length);
		match(heard.error[0], /restarted/);
		const live = structuredClone(heard.tick), values = el.values, run = el.recording(), ends = record(el, "replayend");
		window.WebSocket = null;
		el.setAttribute("speed", "8");
		el.replay(run);
		await until(() => ends.length);
		ok(ends[0].compared > 0 && !ends[0].diverged, "the replay has diverged");
		equal([el.values, heard.tick], [values, live], "the replay's values, and what the page has heard");`)

	p.visit(s.url + "?room=missing").run(`await until(() => heard.error.length); match(heard.error[0], /could not be reached/)`)
}

// pastes waits until pasting gives a text.
func (p *page) pastes(want string) {
	p.t.Helper()
	for got := ""; got != want; {
		p.run(`$("textarea").value = ""; $("textarea").focus()`)
		call(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Commands: []string{"paste"}})
		p.read(&got, `return $("textarea").value`)
	}
	p.run(`el.focus()`)
}

func (w testModule) testTwoTabsUnderServe(t *testing.T) {
	source := read(t, "match/main_js.go")
	save := func(step string) {
		write(t, w.dir, map[string]string{"match/main.go": strings.Replace(source, "w.presses++", "w.presses += "+step, 1)})
	}
	save("1")
	first, printed := w.serve(t, "--lag", "150ms", "match")
	address, second := printed(`http://127\.0\.0\.1:\d+/`)+"?room=a", newPage(t)
	t.Cleanup(func() { second.visit("about:blank") }) // before its server goes
	pages := []*page{first, second}
	plays := func(seat, presses int) *page {
		return pages[seat].across(fmt.Sprintf(`(({ values: v, replaying } = {}) => v?.connected && v.seat === %d && v.presses === %d && !replaying)(%s ?? undefined)`, seat, presses, theLoop))
	}
	for seat, p := range pages {
		p.expect("WebSocket").visit(address)
		plays(seat, seat).run(`el.focus()`).tap("Space")
		plays(0, seat+1)
	}
	save("10")
	plays(0, 20)
	plays(1, 20).run(`el.focus()`).tap("Space")
	plays(0, 30).run(`el.focus()`).tap("Space")
	plays(1, 40)
}
