package e2e

import (
	"path/filepath"
	"strings"
	"testing"
)

// The file was made in one engine, and each of its values must come out with the same bits.
func TestEngines_ARecordingPlaysExactly(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		p := clocked(t).visit(fileURL(webDir, "dist/lantern/index.html")).ready().run(`
			const text = %q;
			Object.assign(window, { errors: record(el, "error"), ends: record(el, "replayend"), messages: record(el, "message") });
			equal([el.recording(), el.replaying], [null, null], "with record off");
			Object.assign(el, { tickRate: 25, timestep: "variable", maxFps: 50, speed: 4, seed: 9, record: true });
			el.style.width = "333px";
			window.saves = JSON.stringify({ ...localStorage });

			el.replay(text.replaceAll("\n", " \r\n"));
			await until(() => el.state === "running");`, read(t, "../examples/lantern/testdata/round.txt"))
		p.hold("ArrowUp").run(`
			await clock.run(144, 0.5);
			near(el.replaying.tick, 120, 8, "the tick after half a second at four times the speed");
			const { ticks } = el.replaying;
			await el.seek(ticks);
			const final = el.values;
			ok(final.score > 0 && ends[0].compared > 40, "it ended with " + JSON.stringify([final, ends]));
			equal([el.state, ends.length, errors, messages], ["paused", 1, [], []], "at the end");
			equal(JSON.stringify({ ...localStorage }), saves, "the saved values");

			await el.seek(300);
			equal([el.state, el.replaying], ["paused", { tick: 300, ticks }], "after a seek back");
			await el.seek(1e9);
			equal([el.values, errors], [final, []], "after a seek forward");

			el.start();
			await clock.run(60, 0.2);
			ok(el.replaying === null && el.stats.ticks > ticks, "it does not play on live");`)
	})
}

func TestEngines_ALiveRunIsRecordedAndABadRecordingLeavesItAlone(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		p := clocked(t).show(loader + `<frame-loop scene="square" record autoplay autofocus></frame-loop>`).ready()
		p.run(`await clock.run(75, 0.2)`).hold("ArrowRight").hold("KeyQ").run(`await clock.run(75, 0.7)`).release("ArrowRight").run(`
			await clock.run(75, 0.5);
			const errors = record(el, "error"), text = el.recording(), values = el.values, { ticks } = el.stats;
			ok(text.includes("+ArrowRight") && !text.includes("KeyQ"), text);

			for (const bad of ["", "<b>", text.slice(0, -8), text.replace("recording 1", "recording 3"), text.replace("square", "<i>")]) el.replay(bad);
			equal(errors.map((e) => e.code + /Line \d+/.test(e.message)), Array(5).fill("bad-recordingtrue"), "the errors");
			equal([el.state, el.stats.ticks, el.replaying], ["running", ticks, null], "after bad recordings");

			el.scene = "rectangle";
			el.replay(text);
			await until(async () => (await clock.frame(1000 / 30), el.state === "paused"));
			equal([el.values, el.recording(), errors.length], [values, text, 5], "the replay");

			el.replay(text.replace("+ArrowRight", "+ArrowLeft"));
			await el.seek(ticks);
			equal(errors.slice(5).map((e) => e.code), ["diverged"], "the errors of an edited run");
			match(errors[5].message, /after tick \d+, "x" is [\d.]+, and was [\d.]+/);`)
	})
}

func TestAReplayThatGoesLiveSavesOnlyIfStorageHoldsItsValues(t *testing.T) {
	newPage(t).show(loader + services).run(asks + `
		const name = "frameloop/1/probe/best", errors = record(el, "error");
		const goLive = async (saved) => {
			el.replay("frameloop recording 1\nscene services\n0 rate 60\n" + saved + "0 message get best\n5 end");
			await el.seek(5);
			el.start();
		};
		await ask("set", "best=500");

		await goLive("");
		equal([await ask("set", "best=2"), await ask("set", "best=3"), await ask("get", "best")], ["false", "false", "3"], "in memory");
		equal([localStorage.getItem(name), errors.map((e) => [e.code, e.fatal])], ["500", [["storage", false]]], "after a run with no save");
		match(errors[0].message, /began as a replay, in which "best"/);

		await goLive("0 saved " + name + " 500\n");
		equal([await ask("set", "best=501"), localStorage.getItem(name), errors.length], ["true", "501", 1], "after a run with this save");`)
}

func TestEngines_ALongRecordingArrivesWholeWhileThePageGoesOn(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		newPage(t).show(loader + services).ready().run(`
			// With either length of padding, some cut between two parts falls inside a surrogate pair.
			for (const padding of ["", "x"]) {
				const lines = Array.from({ length: 3000 }, (_, tick) => tick + " message echo " + (tick ? "" : padding) + "😀".repeat(1000));
				const text = 'frameloop recording 1\nscene services\nseed 1\nsize 0 0\n0 rate 60\n' + lines.join("\n") + "\n3000 end\n";
				el.record = true;
				el.replay(text);
				equal(el.replaying, { tick: 0, ticks: 3000 }, "at once");
				await el.seek(3000);
				ok(el.recording() === text, "the replay has had other messages");
			}`)
	})
}

// counter counts presses of Space by a step, and panics at a count.
func counter(step, fatal string) map[string]string {
	return map[string]string{"counter/main.go": `package main

import "github.com/frameloop/frameloop"

type counter struct{ count float64 }

func (c *counter) Update(t frameloop.Tick) {
	if t.Input.Pressed(frameloop.KeySpace) {
		c.count += ` + step + `
	}
	if c.count == ` + fatal + ` {
		panic("<b>boom</b>")
	}
}
func (c *counter) Draw(*frameloop.Canvas, frameloop.Frame) {}
func (c *counter) Values() map[string]float64 { return map[string]float64{"count": c.count} }

func main() {
	frameloop.Register("counter", func(*frameloop.Env) *counter { return new(counter) })
	frameloop.Run()
}
`}
}

const threePresses = "frameloop recording 1\nscene counter\n0 rate 60\n9 tap Space\n19 tap Space\n29 tap Space\n40 values count 3\n40 end\n"

func (w testModule) testReplay(t *testing.T) {
	write(t, w.dir, map[string]string{
		"run.txt": threePresses, "other.txt": strings.Replace(threePresses, "counter", "pong", 1), "cut.txt": threePresses[:50],
		"edited.txt": strings.Replace(threePresses, "count 3", "count 4", 1),
		"crash.txt":  strings.Replace(threePresses, "40 values", "34 tap Space\n40 values", 1),
	})
	write(t, w.dir, counter("1", "4"))
	if out := command(t, filepath.Join(w.dir, "counter"), w.tool, "replay", "../run.txt"); !strings.Contains(out, "40 ticks as recorded") || !strings.Contains(out, "count = 3") {
		t.Error(out)
	}
	w.fails(t, 1, `"count" is 3, and was 4`, "replay", "edited.txt", "counter")
	w.fails(t, 1, "failed at tick 35 of 40", "replay", "crash.txt", "counter")
	w.fails(t, 2, `Line 2: There is no scene "pong"`, "replay", "other.txt", "counter")
	w.fails(t, 2, "cut.txt: The recording cannot be played", "replay", "cut.txt", "counter")
	w.fails(t, 2, "name a file", "replay", "nowhere.txt")
	w.fails(t, 2, "takes one FILE and one PKG", "replay", "a", "b", "c")
	w.fails(t, 1, "cannot be played", "serve", "--replay", "cut.txt", "counter")
}

func (w testModule) testKeepYourPlace(t *testing.T) {
	write(t, w.dir, counter("1", "-1"))
	write(t, w.dir, map[string]string{"run.txt": threePresses})
	p, printed := w.serve(t, "--replay", "run.txt", "counter")
	const bar = `document.querySelector("#frameloop-bar")?.shadowRoot`
	press := func(label string) *page {
		return p.click(`[...` + bar + `.querySelectorAll("button")].find((b) => b.textContent === "` + label + `")`)
	}
	says := func(text string) string { return bar + `?.textContent.includes("` + text + `")` }
	const loop = `document.querySelector("frame-loop")`

	p.visit(printed(`http://127\.0\.0\.1:\d+/`)).ready().across(says("Play") + " && " + says("40 / 40"))
	press("Play").hold("Space").release("Space").run(`await until(() => el.values.count === 4 && el.stats.ticks > 70)`)

	write(t, w.dir, counter("10", "-1"))
	p.across(loop + `?.values.count === 40 && ` + loop + `.state === "running" && !` + loop + `.replaying`).across(says("plays the run differently"))

	write(t, w.dir, counter("10", "20"))
	p.across(says("Stopped before tick 20") + ` && ` + says("<b>boom") + ` && ` + loop + `.stats.ticks === 19`).run(`equal([el.state, el.values.count], ["paused", 10], "before the panic")`)
	press("Step").run(`
		equal(el.state, "failed", "after a step into the panic");
		equal(part(el, "save").textContent, "Save this run", "what the message offers");
		match(el.recording(), /19 tap Space\n20 end\n$/);`)

	write(t, w.dir, counter("2", "-1"))
	p.across(loop + `?.values.count === 8 && !` + loop + `.replaying && ` + says("differently")).run(`
		equal(el.state, "paused", "a run that was not playing, after a save");
		const slider = ` + bar + `.querySelector("input");
		await until(() => Number(slider.max) > 70 && slider.value === slider.max);
		slider.value = 25;
		slider.dispatchEvent(new Event("input"));
		await until(() => el.stats.ticks === 25);
		equal([el.state, el.values.count], ["paused", 4], "after the slider");`)

	press("Start over").across(loop + `?.state === "running" && !` + loop + `.replaying && ` + loop + `.values.count === 0`)

	// A page of the game's own that mounts a canvas.
	write(t, w.dir, map[string]string{"counter/index.html": `<link rel="icon" href="data:,"><script src="frameloop.js"></script>
		<canvas></canvas><script>window.mounted = Frameloop.mount(document.querySelector("canvas"), { autoplay: true })</script>`})
	p.across(`window.mounted?.stats.ticks > 5`).click(`mounted.canvas`).tap("Space").across(`mounted.values.count === 2`)
	write(t, w.dir, counter("7", "-1"))
	p.across(`window.mounted?.values.count === 7 && mounted.state === "running" && !mounted.replaying`)
}
