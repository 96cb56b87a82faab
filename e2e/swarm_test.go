package e2e

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/frameloop/frameloop/internal/dev/testmodule"
)

// beginSwarm leaves the title.
func (p *page) beginSwarm() *page {
	p.t.Helper()
	p.ready().run(`await until(() => el.values.screen === 1)`)
	return p.hold("ArrowRight").run(`await until(() => el.values.screen === 2)`).release("ArrowRight")
}

// finishSwarm flies into the ring until the round is over.
func (p *page) finishSwarm() *page {
	p.t.Helper()
	p.hold("ArrowRight").run(`
		Object.assign(el, { speed: 16, maxDelta: 1000 });
		await until(() => el.values.ended && el.stats.ticks > el.values.ended);`)
	return p.release("ArrowRight")
}

func TestExtended_SwarmPlaysAloneFromTheSite(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		newPage(t).resize(400, 300, 1).visit(server.URL + "/dist/swarm/index.html").beginSwarm().finishSwarm().run(`
			equal([el.values.score > 0, localStorage.getItem("frameloop/1/frameloop%2Fswarm/best")], [true, String(el.values.score)], "at the end");`)
	})
}

// startSwarmServer returns its address.
func startSwarmServer(t *testing.T) string {
	dir := t.TempDir()
	command(t, "..", "go", "build", "-o", filepath.Join(dir, "server"), "./examples/swarm/server")
	cmd := exec.Command(filepath.Join(dir, "server"), "-addr", "127.0.0.1:0", "-db", filepath.Join(dir, "scores.db"))
	cmd.Stderr = t.Output()
	output, err := cmd.StdoutPipe()
	testmodule.Must(t, errors.Join(err, cmd.Start()))
	t.Cleanup(func() { testmodule.Must(t, errors.Join(cmd.Process.Signal(os.Interrupt), cmd.Wait())) })
	line, _ := bufio.NewReader(output).ReadString('\n')
	return regexp.MustCompile(`http://\S+`).FindString(line)
}

// The server chooses the seeds. Every round ends, whatever its seed, and no seed could save a run that is refused here.
func TestExtended_SwarmsServerRanksARoundAndPublishesNothingElse(t *testing.T) {
	address := startSwarmServer(t)
	p := newPage(t).expect("422").resize(320, 400, 1).visit(address)
	p.run(`localStorage.setItem("frameloop/1/frameloop%2Fswarm/name", "Private"); el.speed = 0.1`).beginSwarm()
	p.hide(true).hide(false).run(`await until(() => el.state === "paused")`)
	p.tap("KeyM").run(`await until(() => localStorage.getItem("frameloop/1/frameloop%2Fswarm/muted"))`)
	p.tap("KeyP").run(`await until(() => el.state === "running")`)
	p.finishSwarm().run(`await until(() => el.shadowRoot.querySelector("textarea"))`)
	for _, key := range slices.Concat(slices.Repeat([]string{"Backspace"}, len("Private")), slices.Repeat([]string{"KeyW"}, 20), []string{"Enter"}) {
		p.tap(key)
	}
	var score int
	p.read(&score, `
		await until(() => el.recording().includes(" answer 1 "));
		const run = el.recording(), [, own] = run.match(/ticket (\S+)/), { score, ended } = el.values;
		const api = new URL("api/", $("script[src]").src);
		const fresh = async () => (await fetch(api + "tickets", { method: "POST" })).text();
		const post = async (ticket, ticks, body, name = "") => {
			for (;;) {
				const answer = await fetch(api + "runs/" + ticket + "?" + new URLSearchParams({ ticks, name }), { method: "POST", body });
				if (answer.status !== 202) return answer.text();
			}
		};
		const under = (ticket, lines) => "frameloop recording 2\nparam board api/\nsaved frameloop/1/frameloop%252Fswarm/ticket " + ticket + "\n0 rate 60\n0 loaded art\n" + lines;
		match(await post(own, ended, run), /number 1/, "the same run again");
		match(await post(await fresh(), ended, run), /not confirm/, "the run under another ticket");
		let next = await fresh();
		match(await post(next, 2, under(next, "1 values score -1\n2 end\n")), /not confirm/, "a score that no round has");
		next = await fresh();
		match(await post(next, 2, under(next, "2 end\n")), /not over/, "a round of two ticks");
		return score;`)

	p.visit(address + "top").run(`
		const link = $("li a").getBoundingClientRect(), row = $("li").getBoundingClientRect();
		equal([$("bdi").textContent, link.width >= 44, link.height >= 44, link.right <= row.right, row.right <= 320], ["w".repeat(16), true, true, true, true], "the row");
		location.href = $("li a").href;`)
	p.across(theLoop+`?.replaying`).run(`
		const again = async () => {
			el.speed = 0.1;
			$("#again").click();
			await until(() => el.state === "running" && el.replaying && !el.values.ended && !$("#pause").disabled);
		};
		await again();
		const errors = record(el, "error"), ends = record(el, "replayend");
		equal(document.body.innerHTML.match(/Private|\d type |answer/), null, "what came after the round");
		$("#pause").click();
		await until(() => el.state === "paused" && $("#pause").textContent === "Go on");
		Object.assign(el, { speed: 16, maxDelta: 1000 });
		$("#pause").click();
		await until(() => ends.length && $("#pause").disabled);
		equal([el.values.score, el.values.ended, errors], [%d, el.replaying.ticks, []], "the run that is watched");
		await again();`, score)
}
