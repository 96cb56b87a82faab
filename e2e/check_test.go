package e2e

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/tool/check"
	"github.com/frameloop/frameloop/internal/tool/check/report"
	"github.com/frameloop/frameloop/internal/tool/chrome"
)

// game is a correct loop on delta time, with a place for each mistake.
type game struct{ first, delta, move, cancel, extra string }

func (g game) html() string {
	or := cmp.Or[string]
	return fmt.Sprintf(`<script>
		const player = { x: 0 };
		let last, id;
		function frame(now) {
			const dt = last === undefined ? %s : %s;
			last = now;
			%s;
			id = requestAnimationFrame(frame);
		}
		function startGame() { %s; last = undefined; player.x = 0; id = requestAnimationFrame(frame); }
		startGame();
		%s
	</script>`, or(g.first, "0"), or(g.delta, "Math.min(now - last, 100)"), or(g.move, "player.x += 0.2 * dt"), or(g.cancel, "cancelAnimationFrame(id)"), g.extra)
}

// A checked is what the command did.
type checked struct {
	report.Report
	exit   int
	stderr string
}

func (c checked) with(status report.Status) string {
	var names []string
	for _, result := range c.Checks {
		if result.Status == status {
			names = append(names, result.Name)
		}
	}
	return strings.Join(names, " ")
}

var buildTool = sync.OnceValues(func() (string, error) {
	tool := filepath.Join(filepath.Dir(webDir), "frameloop")
	return tool, exec.Command("go", "build", "-o", tool, "../cmd/frameloop").Run()
})

// runCheck runs the command with --json. It checks that nothing else is printed there, and that
// neither Chrome nor a temporary file is left.
func runCheck(t *testing.T, meanwhile func(cmd *exec.Cmd, chromeRuns func() bool), args ...string) checked {
	t.Helper()
	tool, err := buildTool()
	if err != nil {
		t.Fatal(err)
	}
	// Chrome's profile goes here, so its processes name this folder.
	scratch := shortTempDir(t)
	chromeRuns := func() bool { return strings.Contains(command(t, ".", "ps", "-A", "-ww", "-o", "args"), scratch) }
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), tool, append([]string{"check", "--json", "--timeout", "300"}, args...)...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(cmd.Environ(), "TMPDIR="+scratch), &stdout, &stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	if meanwhile != nil {
		meanwhile(cmd, chromeRuns)
	}
	if err := cmd.Wait(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	c := checked{exit: cmd.ProcessState.ExitCode(), stderr: stderr.String()}
	if err := json.Unmarshal(stdout.Bytes(), &c.Report); err != nil {
		t.Fatalf("%v in:\n%s%s", err, &stdout, &stderr)
	}
	if chromeRuns() {
		t.Errorf("Chrome was left running, with its profile in %s", scratch)
	}
	wantEmptyFolder(t, scratch)
	return c
}

// shortTempDir is t.TempDir with a path that has room for Chrome's socket, so that all of Chrome's files go there.
func shortTempDir(t *testing.T) string {
	dir, err := os.MkdirTemp("/tmp", "frameloop-") //nolint:usetesting // its path is too long
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func wantEmptyFolder(t *testing.T, dir string) {
	t.Helper()
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("%s still holds %v (%v)", dir, left, err)
	}
}

func TestChromeLeavesNoTemporaryFiles(t *testing.T) {
	tooLongForASocket := filepath.Join(t.TempDir(), strings.Repeat("long", 25))
	if err := os.Mkdir(tooLongForASocket, 0o777); err != nil {
		t.Fatal(err)
	}
	for name, scratch := range map[string]string{"short path": shortTempDir(t), "long path": tooLongForASocket} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("TMPDIR", scratch)
			b, err := chrome.Launch(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			links, _ := filepath.Glob(filepath.Join(scratch, "*", "SingletonSocket"))
			socket, err := filepath.EvalSymlinks(cmp.Or(links...))
			b.Close()
			if err != nil || len(links) == 0 {
				t.Fatalf("Chrome's profile names no socket: %v", err)
			}
			if _, err := os.Stat(filepath.Dir(socket)); err == nil {
				t.Errorf("the folder of %s is left", socket)
			}
			wantEmptyFolder(t, scratch)
		})
	}

	t.Run("interrupted as it starts", func(t *testing.T) {
		slow := filepath.Join(t.TempDir(), "chrome")
		if err := os.WriteFile(slow, []byte("#!/bin/sh\nmktemp -d && : >\"$0.started\" && exec sleep 600"), 0o700); err != nil {
			t.Fatal(err)
		}
		tmp := shortTempDir(t)
		t.Setenv("CHROME_PATH", slow)
		t.Setenv("TMPDIR", tmp)
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		go onceFileExists(ctx, slow+".started", interrupt)
		if _, err := chrome.Launch(ctx); err == nil {
			t.Fatal("it started")
		}
		wantEmptyFolder(t, tmp)
	})
}

func TestExtended_ReplayLeavesNoTemporaryFiles(t *testing.T) {
	tool, err := buildTool()
	if err != nil {
		t.Fatal(err)
	}
	for name, interrupted := range map[string]bool{"to its end": false, "Ctrl-C": true} {
		t.Run(name, func(t *testing.T) {
			scratch := shortTempDir(t)
			cmd := exec.CommandContext(t.Context(), tool, "replay", "testdata/round.txt")
			cmd.Dir = "../examples/lantern"
			cmd.Env = append(cmd.Environ(), "TMPDIR="+scratch)
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			if interrupted {
				go onceFileExists(t.Context(), filepath.Join(scratch, "*", "SingletonSocket"), func() { _ = cmd.Process.Signal(os.Interrupt) })
			}
			if err := cmd.Wait(); (err != nil) != interrupted {
				t.Errorf("it ended with %v", err)
			}
			wantEmptyFolder(t, scratch)
		})
	}
}

// onceFileExists calls do when a file matches a pattern, unless ctx ends first.
func onceFileExists(ctx context.Context, pattern string, do func()) {
	for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		if matches, _ := filepath.Glob(pattern); len(matches) > 0 {
			do()
			return
		}
	}
}

func pageFile(t *testing.T, body string) string {
	dir := t.TempDir()
	write(t, dir, map[string]string{"my page #1.html": "<!doctype html><body>" + body})
	return filepath.Join(dir, "my page #1.html")
}

// checkHere runs a check in this process and its Chrome, which saves starting another.
func checkHere(t *testing.T, target string, adjust func(*check.Options)) checked {
	o := check.DefaultOptions()
	o.Launch, o.Timeout = browser.Share, 300
	adjust(&o)
	r, _ := check.Run(t.Context(), target, o, func(string) {}) // the report holds the error
	return checked{Report: r}
}

// A finding is a page, the one check that it must fail, if any, and some of what that check must say.
type finding struct{ page, fails, detail string }

func checkFinds(t *testing.T, findings map[string]finding) {
	for name, want := range findings {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := checkHere(t, pageFile(t, want.page), func(o *check.Options) {
				o.Probe, o.Restart, o.Rates, o.Length = "player.x", "startGame()", check.Rates{30, 60, 144}, 0.5
			})
			if len(got.Checks) != 6 || got.with(report.Fail) != want.fails || got.with(report.Skipped) != "" || got.Failed() != (want.fails != "") {
				t.Errorf("want only %q to fail, got %+v", want.fails, got)
			}
			for _, result := range got.Checks {
				if result.Name == want.fails && !strings.Contains(result.Detail, want.detail) {
					t.Errorf("want %q in %q", want.detail, result.Detail)
				}
			}
		})
	}
}

func TestExtended_CheckCatchesEachFaultUnderItsOwnNameAndNoOther(t *testing.T) {
	checkFinds(t, map[string]finding{
		"per frame":   {game{move: "player.x += 2"}.html(), "speed", "2.4× as fast at 144 Hz as at 60: it moves per frame"},
		"counts load": {game{first: "now"}.html(), "start", "10.1 s of travel ahead"},
		"no clamp":    {game{delta: "now - last", extra: resetWhenShown}.html(), "gap", "leapt by 10.1 s"},
		"makes up for hiding": {game{extra: `let hiddenAt; document.onvisibilitychange = () =>
			document.hidden ? (hiddenAt = Date.now()) : (player.x += 0.2 * (Date.now() - hiddenAt))`}.html(), "hidden", "leapt by 10.2 s"},
		"never cancels": {game{cancel: "0"}.html(), "restart", "intervals from 1 to 3"},
	})
}

func TestExtended_CheckJudgesOtherWaysToWriteALoop(t *testing.T) {
	checkFinds(t, map[string]finding{
		"delta time": {page: game{}.html()},
		"fixed step": {page: game{
			move: "for (window.owed = (window.owed ?? 0) + dt; owed >= 50; owed -= 50) player.x -= 10", delta: "Math.min(now - last, 250)",
		}.html()},
		"wraps, and pauses when hidden": {page: game{
			move: "player.x = (player.x + 0.2 * dt) % 110", extra: `document.onvisibilitychange = () => cancelAnimationFrame(id)`,
		}.html()},
		"setInterval": {page: `<script>let player = { x: 5 }, id;
			function startGame() { clearInterval(id); id = setInterval(() => (player.x += 2), 16); }
			setTimeout(startGame, 300); alert("Ready?");</script>`},
		"Date and promises": {page: `<script>let player, round = 0;
			async function startGame() {
				player = { x: Math.random() * 500 };
				for (let mine = ++round, last = new Date(); mine === round; last = new Date()) {
					await new Promise(requestAnimationFrame);
					if (mine === round) player.x += Math.min(Date.now() - last, 100);
				}
			}
			fetch(location.href).then(startGame);</script>`},
		"bounces":       {page: game{move: "window.way = (window.way ?? 0) + 0.2 * dt; player.x = Math.abs(((way + 70) % 140) - 70)", cancel: "cancelAnimationFrame(id); window.way = 0"}.html()},
		"tight clamp":   {game{delta: "Math.min(now - last, 20)"}.html(), "speed", "as at 30: some time is lost"},
		"fast-forwards": {game{move: "window.owed = (window.owed ?? 0) + dt; const d = Math.min(owed, 80); owed -= d; player.x += d", delta: "now - last", extra: resetWhenShown}.html(), "gap", "leapt by 1.9 s"},
		"speeds up":     {game{cancel: "cancelAnimationFrame(id); window.level = (window.level ?? 0) + 1", move: "player.x += level * dt"}.html(), "restart", "1000 to 3000"},
		"throws":        {game{extra: `setTimeout(() => missing.call(), 100); console.error("red\x1b[31m")`}.html(), "errors", "red [31m; uncaught ReferenceError: missing"},
	})
}

const resetWhenShown = `document.onvisibilitychange = () => (last = undefined)`

func TestExtended_CheckNeedsNoFlagsForAMountedLoop(t *testing.T) {
	t.Parallel()
	got := runCheck(t, nil, "--rates=60,144", "--seconds=0.5", serve(t, routes{
		"/{$}": html(loader + `<div style="height: 3000px"></div><canvas></canvas><script>Frameloop.mount(document.querySelector("canvas"), { speed: -1 })</script>`),
	}))
	if got.with(report.Pass) != "speed start gap hidden restart" || !strings.Contains(got.Checks[5].Detail, `speed="-1"`) || got.exit != 1 {
		t.Errorf("%+v", got)
	}
}

func TestExtended_CheckOnRealEngines(t *testing.T) {
	for name, c := range map[string]struct{ file, script, restart string }{
		"Phaser": {"phaser/dist/phaser.min.js", `
			const game = new Phaser.Game({ type: Phaser.CANVAS, width: 99, height: 99, banner: false, audio: { noAudio: true },
				scene: { update(time, delta) { player.x += MOVE; } } });`, "game.scene.scenes[0].scene.restart()"},
		"PixiJS": {"pixi.js/dist/pixi.min.js", `
			const ticker = new PIXI.Ticker().add(({ deltaMS: delta }) => (player.x += MOVE));
			ticker.start();`, "ticker.stop(); ticker.start()"},
	} {
		for move, fails := range map[string]string{"0.2 * delta": "", "3": "speed"} {
			t.Run(name+" "+move, func(t *testing.T) {
				t.Parallel()
				got := runCheck(t, nil, "--probe=player.x", "--restart", c.restart, "--rates=30,144", "--seconds=0.5", serve(t, routes{
					"/engine.js": content("text/javascript", []byte(read(t, nodeModule(t, c.file)))),
					"/{$}":       html(`<script src="engine.js"></script><script>const player = { x: 0 };` + strings.Replace(c.script, "MOVE", move, 1) + `</script>`),
				}))
				if got.with(report.Fail) != fails || got.with(report.Skipped) != "" || got.Error != "" {
					t.Errorf("want %q to fail, got %+v", fails, got)
				}
			})
		}
	}
}

func TestExtended_CheckSaysWhatIsWrongWithAProbe(t *testing.T) {
	for expression, want := range map[string]string{
		"player.x +": "throws SyntaxError",
		"enemy.x":    "throws ReferenceError",
		"player.y":   "undefined, which is no number",
		"7":          "never moves",
	} {
		t.Run(expression, func(t *testing.T) {
			t.Parallel()
			got := checkHere(t, pageFile(t, game{}.html()), func(o *check.Options) {
				o.Probe, o.Length, o.WaitLimit = expression, 0.1, 100*time.Millisecond
			})
			if !strings.Contains(got.Error, want) || len(got.Checks) > 0 {
				t.Errorf("want %q, got %+v", want, got)
			}
		})
	}
}

func TestExtended_CheckSaysWhyItCannotRun(t *testing.T) {
	gone := httptest.NewServer(nil)
	gone.Close()
	good := pageFile(t, game{}.html())
	couldNot := func(t *testing.T, got checked, pattern string) {
		if got.exit != 2 || !regexp.MustCompile(pattern).MatchString(got.Error) || !strings.Contains(got.stderr, got.Error) || len(got.Checks) > 0 {
			t.Errorf("want exit 2 and %s, got %+v", pattern, got)
		}
	}
	for pattern, args := range map[string][]string{
		"no file nowhere.html":   {"nowhere.html"},
		"ERR_CONNECTION_REFUSED": {gone.URL},
		"answered 404":           {server.URL + "/nowhere"},
		"--restart .* throws":    {good, "--probe=player.x", "--restart", "again()"},
		"--setup .* throws":      {good, "--setup", "again()"},
		"matches nothing":        {good, "--click", "#start"},
		"no CSS selector":        {good, "--click", "##"},
		"does not hold":          {good, "--root", t.TempDir()},
		"file that is no report": {good, "--report", good},
		"loop failed.*rectangle": {serve(t, routes{"/{$}": html(loader + `<frame-loop scene="rectangel"></frame-loop>`)})},
		"timed out.*hangs":       {pageFile(t, "<script>while (true);</script>"), "--timeout=6"},
	} {
		t.Run(pattern, func(t *testing.T) {
			t.Parallel()
			couldNot(t, runCheck(t, nil, append(args, "--seconds=0.1")...), pattern)
		})
	}

	t.Run("no Chrome", func(t *testing.T) {
		t.Setenv("CHROME_PATH", "nowhere")
		couldNot(t, runCheck(t, nil, good), "CHROME_PATH")
	})
	t.Run("Ctrl-C", func(t *testing.T) {
		hanging := make(chan struct{})
		hangs := sync.OnceFunc(func() { close(hanging) }) // the page may be loaded more than once
		address := serve(t, routes{
			"/{$}": html(`<script>navigator.sendBeacon("/now"); while (true);</script>`),
			"/now": func(http.ResponseWriter, *http.Request) { hangs() },
		})
		couldNot(t, runCheck(t, func(cmd *exec.Cmd, chromeRuns func() bool) {
			<-hanging
			if !chromeRuns() {
				t.Error("a running Chrome is not seen, so one that is left would not be")
			}
			if err := cmd.Process.Signal(os.Interrupt); err != nil {
				t.Error(err)
			}
		}, address), "interrupted")
	})
}

func TestExtended_CheckScrollsToALazyLoop(t *testing.T) {
	t.Parallel()
	address := serve(t, routes{"/{$}": html(loader + `<div style="height: 5000px"></div><frame-loop loading="lazy"></frame-loop>`)})
	got := checkHere(t, address, func(o *check.Options) { o.Rates, o.Length = check.Rates{60, 144}, 0.5 })
	if got.with(report.Pass) != "speed start gap hidden restart errors" {
		t.Errorf("%+v", got)
	}
}
