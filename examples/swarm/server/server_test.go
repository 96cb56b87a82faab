//go:build !wasm

package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"
)

// These tests have a stand-in for the verifier, so no seed matters. Package e2e plays real rounds.

// round returns a recording whose round has 9 ticks, and that goes on with a name.
func round(score int) string {
	return fmt.Sprintf("frameloop recording 2\n# a comment\n5 values score %d\n9 saved name Private\n12 type pasted\n20 end\n", score)
}

// believe takes a recording's word for its score, and refuses one with none.
func believe(_ context.Context, r run) (score, ticks int, err error) {
	_, claim, _ := strings.Cut(r.Recording, "score ")
	if _, err := fmt.Sscan(claim, &score); err != nil {
		return 0, 0, refusal("Forged.")
	}
	return score, 9, nil
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type testSite struct {
	http.Handler
	stop func()
}

// open serves a build from the scores in dir, until stop.
func open(t *testing.T, dir, build string, j judge) testSite {
	must(t, os.MkdirAll(filepath.Join(dir, build), 0o777))
	scores, err := openStore(filepath.Join(dir, "high scores? 100%.db"))
	must(t, err)
	b, err := newBoard(scores, j)
	must(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	var worker sync.WaitGroup
	worker.Go(func() { b.work(ctx) })
	stop := func() { cancel(); worker.Wait(); must(t, scores.db.Close()) }
	t.Cleanup(stop)
	return testSite{(&site{board: b, builds: &builds{dir: dir, current: build}}).handler(), stop}
}

// ask returns the status and the body.
func (s testSite) ask(method, path string, body io.Reader) string {
	w := httptest.NewRecorder()
	s.ServeHTTP(w, httptest.NewRequest(method, path, body))
	return fmt.Sprint(w.Code, " ", w.Body)
}

// ticket returns the address for one run.
func (s testSite) ticket(build string) string {
	api := "/builds/" + build + "/dist/api/"
	return api + "runs/" + strings.TrimPrefix(s.ask("POST", api+"tickets", nil), "200 ") + "?ticks=9"
}

func (s testSite) post(path, recording string) string {
	return s.ask("POST", path, strings.NewReader(recording))
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestATicketIsSpentOnlyOnAVerdictWhichThenStands(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, t.TempDir(), "a", believe)
		first, forged, late := s.ticket("a"), s.ticket("a"), s.ticket("a")
		expect(t, s.ask("POST", first, io.MultiReader(strings.NewReader(round(1)), iotest.ErrReader(io.ErrUnexpectedEOF))), "400 Your run was cut off")
		expect(t, s.post(first, "frameloop recording 2\n5 val"), "400 Your run was cut off")
		expect(t, s.post(first, strings.Repeat("x", maxUploadBytes+1)), "422 Your run is too long")
		expect(t, s.post(strings.Replace(first, "runs/", "runs/1", 1), round(5)), "422 This round has expired")
		expect(t, s.post(strings.Replace(first, "/a/", "/b/", 1), round(5)), "422 This round has expired")
		expect(t, s.post(first, round(5)), "200 You are number 1")
		expect(t, s.post(s.ticket("a"), round(6)), "200 You are number 1")
		expect(t, s.post(s.ticket("a"), round(5)), "200 You are number 3")
		expect(t, s.post(first, round(7)), "422 Another run")
		expect(t, s.post(forged, "9 end"), "422 Forged")
		expect(t, s.post(forged, "9 end"), "422 Forged")
		time.Sleep(ticketLife)
		expect(t, s.post(late, round(5)), "422 This round has expired")
		expect(t, s.post(first, strings.Replace(round(5), "20 end", "30 unanswered 1 x\n40 end", 1)), "200 You are number 1")
	})
}

func TestCheckingGoesOnWithoutTheClientAndAfterAFault(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		mended := time.Now().Add(time.Minute)
		s := open(t, t.TempDir(), "a", func(ctx context.Context, r run) (int, int, error) {
			if time.Now().Before(mended) {
				return 0, 0, errors.New("busy")
			}
			return believe(ctx, r)
		})
		expect(t, s.post(s.ticket("a")+"&name=Ann", round(5)), "202 Your run is saved")
		expect(t, s.ask("GET", "/watch?run=1", nil), "not on the leaderboard")
		time.Sleep(time.Minute)
		expect(t, s.ask("GET", "/top", nil), "<bdi>Ann</bdi>")
	})
}

func TestRunsAndTicketsOutliveTheirBuild(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir, "old", believe)
	held := s.ticket("old")
	expect(t, s.post(s.ticket("old")+"&name=<i>👩\u200d🚀", round(5)), "200")
	s.stop()

	s = open(t, dir, "next", believe)
	expect(t, s.ask("POST", "/builds/old/dist/api/tickets", nil), "410")
	expect(t, s.post(strings.Replace(held, "ticks=9", "ticks=20", 1), round(4)), "200 You are number 2")
	for _, id := range []string{"1", "2"} {
		page := s.ask("GET", "/watch?run="+id, nil)
		if !strings.Contains(page, "builds/old/") || !strings.Contains(page, `\n9 end\n`) || regexp.MustCompile("Private|pasted|a comment").MatchString(page) {
			t.Errorf("run %s is watched with %s", id, page)
		}
	}
	must(t, os.Remove(filepath.Join(dir, "old")))
	expect(t, s.ask("GET", "/watch?run=1", nil), "no longer has")
	expect(t, s.ask("GET", "/top", nil), "&lt;i&gt;👩\u200d🚀")
}

func TestAFloodOfTicketsLocksNobodyOutAndOnlyTheBestKeepTheirRecordings(t *testing.T) {
	s := open(t, t.TempDir(), "a", believe)
	early := s.ticket("a")
	for range 1000 {
		s.ticket("a")
	}
	expect(t, s.post(early, round(1)), "200 You are number 1")
	for range maxEntries {
		expect(t, s.post(s.ticket("a"), round(2)), "200")
	}
	expect(t, s.post(s.ticket("a"), round(1)), "200 You are number 102.")
	expect(t, s.ask("GET", "/watch?run=1", nil), "not on the leaderboard")
	expect(t, s.ask("GET", "/watch?run=101", nil), "scores 2")
}

// TestMain is a server if a test has started it as one. One that is "stuck" checks nothing.
func TestMain(m *testing.M) {
	dir := os.Getenv("SWARM_TEST_DIR")
	if dir == "" {
		os.Exit(m.Run())
	}
	listener, listenErr := net.Listen("tcp", "127.0.0.1:0")
	scores, err := openStore(filepath.Join(dir, "scores.db"))
	if err := errors.Join(listenErr, err); err != nil {
		log.Fatal(err)
	}
	log.Fatal(serve(context.Background(), listener, scores, &builds{dir: dir, current: "a"}, func(ctx context.Context, r run) (int, int, error) {
		if os.Getenv("SWARM_TEST_MODE") == "stuck" {
			select {}
		}
		return believe(ctx, r)
	}))
}

func TestExtended_FiftyLargePostsAreRankedThroughAKill(t *testing.T) {
	dir := t.TempDir()
	launch := func(mode string) (api string, kill func()) {
		cmd := exec.CommandContext(t.Context(), os.Args[0])
		cmd.Env, cmd.Stderr = append(os.Environ(), "SWARM_TEST_DIR="+dir, "SWARM_TEST_MODE="+mode), os.Stderr
		output, err := cmd.StdoutPipe()
		must(t, errors.Join(err, cmd.Start()))
		line, _ := bufio.NewReader(output).ReadString('\n')
		return regexp.MustCompile(`http://\S+`).FindString(line) + "builds/a/dist/api/", func() {
			status, _ := os.ReadFile(fmt.Sprint("/proc/", cmd.Process.Pid, "/status"))
			t.Logf("%s: %s", mode, regexp.MustCompile(`VmHWM.*`).Find(status))
			must(t, cmd.Process.Kill())
			_ = cmd.Wait() // which says that it was killed
		}
	}
	post := func(address string, body io.Reader) string {
		response, err := http.Post(address, "text/plain", body)
		if err != nil {
			return err.Error()
		}
		defer response.Body.Close()
		answer, _ := io.ReadAll(response.Body)
		return string(answer)
	}
	const posts = 50
	padding := strings.Repeat("1 pointer "+strings.Repeat("0", 1000)+" 0\n", 4000)
	var tickets [posts]string
	postRun := func(api string, i int) string {
		return post(api+"runs/"+tickets[i]+"?ticks=9&name="+strconv.Itoa(i), io.MultiReader(strings.NewReader(padding), strings.NewReader(round(i))))
	}

	// Opening writes, so it comes first: later it could wait too long for its turn among the posts.
	scores, err := openStore(filepath.Join(dir, "scores.db"))
	must(t, err)
	defer scores.db.Close()

	api, kill := launch("stuck")
	unused := post(api+"tickets", nil)
	var clients sync.WaitGroup
	for i := range posts {
		tickets[i] = post(api+"tickets", nil)
		clients.Go(func() { postRun(api, i) })
	}
	waitFor := func(runs func() ([]run, error)) {
		t.Helper()
		deadline := time.After(5 * time.Minute)
		for found, err := runs(); len(found) < posts; found, err = runs() {
			select {
			case <-time.After(200 * time.Millisecond):
			case <-deadline:
				t.Fatalf("there are %d runs, and the error %v", len(found), err)
			}
		}
	}
	waitFor(scores.unchecked)
	kill()
	clients.Wait()

	api, kill = launch("working")
	defer kill()
	waitFor(scores.top)
	expect(t, postRun(api, posts-1), "You are number 1 ")
	expect(t, post(api+"runs/"+unused+"?ticks=9", strings.NewReader("9 end")), "Forged")
}
