package e2e

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/frameloop/frameloop/internal/dev/testmodule"
)

// loseAtSwarm begins a round and flies into the ring.
func (p *page) loseAtSwarm() *page {
	p.t.Helper()
	p.ready().run(`
		Object.assign(el, { speed: 16, maxDelta: 1000 });
		await until(() => el.values.screen === 1);`)
	p.hold("ArrowRight").run(`await until(() => el.values.over)`)
	return p.release("ArrowRight")
}

func TestEngines_SwarmPlaysAloneFromTheSite(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		newPage(t).resize(400, 300, 1).visit(server.URL + "/dist/swarm/index.html").loseAtSwarm().run(`
			equal([el.values.hearts, localStorage.getItem("frameloop/1/frameloop%2Fswarm/best")], [0, String(el.values.score)], "at the end");`)
	})
}

func TestExtended_SwarmsServerRanksARunAndRefusesAnEditedOne(t *testing.T) {
	program := filepath.Join(t.TempDir(), "server")
	command(t, "..", "go", "build", "-o", program, "./examples/swarm/server")
	cmd := exec.Command(program, "-addr", "127.0.0.1:0")
	output, err := cmd.StdoutPipe()
	testmodule.Must(t, errors.Join(err, cmd.Start()))
	t.Cleanup(func() { testmodule.Must(t, errors.Join(cmd.Process.Signal(os.Interrupt), cmd.Wait())) })
	line, _ := bufio.NewReader(output).ReadString('\n')
	address := regexp.MustCompile(`http://\S+`).FindString(line)

	p := newPage(t).expect("403", "422").resize(400, 300, 1).visit(address).loseAtSwarm()
	p.run(`await until(() => el.shadowRoot.querySelector("textarea"))`)
	for _, key := range []string{"KeyA", "KeyB", "Enter"} {
		p.tap(key)
	}
	var score int
	p.read(&score, `
		await until(() => el.recording().includes("answer 2 200 You%20are%20number%201"));
		const run = el.recording(), [, seed] = run.match(/answer 1 200 (\d+)/), { score } = el.values;
		const own = run.replace(/\n(\d+) answer 2 .*/s, "\n$1 end\n");
		const post = async (seed, body) => (await fetch("api/runs/" + seed, { method: "POST", body })).status;
		const fresh = async () => (await fetch("api/seeds", { method: "POST" })).text();
		equal(await post(seed, own), 403, "the same run again");
		equal(await post(await fresh(), own), 422, "the run under another seed");
		let next = await fresh();
		equal(await post(next, own.replace(seed, next).replaceAll("score " + score, "score 99999")), 422, "an edited run");

		// A run with no values is judged by its input alone. This one steers into the ring, under a name with markup.
		next = await fresh();
		const start = "frameloop recording 2\nscene swarm\nparam board api/\n0 rate 60\n0 answer 1 200 " + next + "\n0 loaded art\n5 +ArrowRight\n";
		equal(await post(next + "?name=<img src=x>", start + "6000 end\n"), 200, "a run with no values");
		next = await fresh();
		equal(await post(next, start.replace(/200 \d+/, "200 " + next) + "30 end\n"), 422, "a round that is not over");
		return score;`)

	p.visit(address + "top").run(`
		equal([[...document.querySelectorAll("bdi")].map((e) => e.textContent).sort(), $("img")], [["<img src=x>", "ab"], null], "the names");
		location.href = [...document.querySelectorAll("li")].find((li) => li.textContent.includes("ab")).querySelector("a").href;`)
	p.across(theLoop+`?.state === "running" && `+theLoop+`.values.screen === 2`).run(`
		const errors = record(el, "error");
		await el.seek(el.replaying.ticks);
		equal([el.values.score, errors], [%d, []], "the run that is watched");`, score)
}
