package relay_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/coder/websocket"

	"github.com/frameloop/frameloop/internal/netplay/wire"
	"github.com/frameloop/frameloop/online/relay"
)

const (
	capBytes  = 192 << 20
	cappedKey = "FRAMELOOP_TEST_CAPPED_RELAY"
)

func TestMain(m *testing.M) {
	if os.Getenv(cappedKey) == "" {
		os.Exit(m.Run())
	}
	// The kernel now refuses any memory past the cap, which ends the process. It serves until its input closes.
	limit := reservedAtStart() + capBytes
	if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: limit, Max: limit}); err != nil {
		panic(err)
	}
	fmt.Println(httptest.NewServer(relay.New(relay.Config{TotalBytes: 16 << 20, BehindProxy: true})).URL)
	_, _ = io.Copy(io.Discard, os.Stdin)
}

// reservedAtStart returns what the runtime has reserved for itself, which the kernel counts too.
func reservedAtStart() (bytes uint64) {
	status, _ := os.ReadFile("/proc/self/status")
	_, kilobytes, _ := strings.Cut(string(status), "VmData:")
	if _, err := fmt.Sscan(kilobytes, &bytes); err != nil {
		panic(err)
	}
	return bytes << 10
}

// startCapped returns the address of a relay in a process of its own, which must live to the end of the test.
func startCapped(t *testing.T) string {
	// Each thread's stack counts, at 8 MB by default, and a busy machine makes the runtime start more threads.
	server := exec.Command("sh", "-c", `ulimit -s 512 && exec "$0"`, os.Args[0]) //nolint:noctx // closing its input ends it
	server.Env = append(os.Environ(), cappedKey+"=1", "GOMAXPROCS=2")
	var log bytes.Buffer
	server.Stderr = &log
	in, _ := server.StdinPipe()
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = in.Close()
		if err := server.Wait(); err != nil {
			t.Errorf("the relay has ended with %v: %.300s", err, &log)
		}
	})
	url, _ := bufio.NewReader(out).ReadString('\n')
	return strings.TrimSpace(url)
}

// welcomeOrEnd returns 0 if the client has been given a place, and otherwise why not.
func (c *client) welcomeOrEnd() wire.Reason {
	c.t.Helper()
	message, err := c.read()
	if err != nil {
		c.t.Fatal(err)
	}
	first, _ := wire.Parse(message)
	return wire.Reason(first.Number)
}

func TestExtended_UnderACapOnMemoryEachLimitHoldsAndAMatchGoesOn(t *testing.T) {
	url := startCapped(t)
	a := greet(t, url+"/honest", "a", nil)
	a.await(wire.Current)
	b := greet(t, url+"/honest", "b", nil)
	// This also reads the sockets of both, which answers the relay's pings.
	stillPlays := func(after string) {
		t.Helper()
		a.send(wire.Record{Kind: wire.Input, Data: after})
		for _, c := range []*client{a, b} {
			if got := c.await(wire.Input); got.Data != after {
				t.Fatalf("after %s the match got %+v", after, got)
			}
		}
	}
	large := wire.Record{Kind: wire.Input, Data: strings.Repeat("x", wire.MaxInputBytes)}

	huge := greet(t, url+"/huge", "a", nil)
	if w, err := huge.socket.Writer(t.Context(), websocket.MessageBinary); err == nil {
		for sent, part := 0, make([]byte, 1<<20); err == nil; sent += len(part) {
			if _, err = w.Write(part); sent > 4*capBytes {
				t.Fatal("the relay takes a message with no end")
			}
		}
	}
	stillPlays("a huge message")

	// Each of these keeps within the limits of one connection, and leaves a log behind. Together they pass the cap.
	const inputs = 500
	for i := range capBytes * 5 / 4 / (inputs * wire.MaxInputBytes) {
		c, _ := dial(t, url+"/large"+strconv.Itoa(i), http.Header{"X-Forwarded-For": {fmt.Sprintf("2001:db8:%x::", i)}})
		c.send(wire.Greeting{Rules: wire.Rules{Seats: 1, TickRate: wire.MaxTickRate}, Token: "a"}.Record())
		for range inputs {
			c.send(large)
		}
		c.send(wire.Record{Kind: wire.Hello}) // which is refused, once all the rest has been taken
		if why := wire.Reason(c.await(wire.Ended).Number); why != wire.Broken && why != wire.TooLong {
			t.Fatalf("client %d has ended for reason %d", i, why)
		}
		if c.awaitClose(); i%20 == 0 {
			stillPlays("large logs")
		}
	}

	ends := map[wire.Reason]int{}
	for i := range 1000 { // none of them reads on, or closes
		room := "/honest"
		if i%2 == 0 {
			room = "/new" + strconv.Itoa(i)
		}
		ends[greet(t, url+room, "watcher", nil).welcomeOrEnd()]++
		if i%20 == 0 {
			stillPlays("many connections")
		}
	}
	if ends[0] == 0 || ends[wire.Full] == 0 || ends[wire.TooManyFromHere] == 0 {
		t.Errorf("the connections have ended for the reasons %v", ends)
	}
}
