package e2e

import (
	"image/color"
	"image/png"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/dev/testmodule"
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

			for (const bad of ["", "<b>", text.slice(0, -8), text.replace("recording 3", "recording 4"), text.replace("square", "<i>")]) el.replay(bad);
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
				const text = 'frameloop recording 3\nscene services\nseed 1\nsize 0 0\n0 rate 60\n' + lines.join("\n") + "\n3000 end\n";
				el.record = true;
				el.replay(text);
				equal(el.replaying, { tick: 0, ticks: 3000 }, "at once");
				await el.seek(3000);
				ok(el.recording() === text, "the replay has had other messages");
			}`)
	})
}

// counter counts presses of Space by a step, and panics at a count. Each edit is a pair of old and new text.
func counter(step, fatal string, edits ...string) map[string]string {
	return map[string]string{"counter/main.go": strings.NewReplacer(edits...).Replace(`package main

import "github.com/frameloop/frameloop"

type counter struct {
	env           *frameloop.Env
	count, pauses float64
}

func (c *counter) Update(t frameloop.Tick) {
	if t.Input.Pressed(frameloop.KeySpace) {
		c.count += ` + step + `
	}
	if c.count == ` + fatal + ` {
		panic("<b>boom</b>")
	}
}
func (c *counter) Draw(to *frameloop.Canvas, _ frameloop.Frame) { to.FillRect(0, 0, 10*c.count, 10, frameloop.White) }
func (c *counter) OnPause()                                     { c.pauses++ }
func (c *counter) Values() map[string]float64                   { return map[string]float64{"count": c.count} }

func dive(depth int) int { return dive(depth+1) + depth }

func main() {
	frameloop.Register("counter", func(env *frameloop.Env) *counter { return &counter{env: env} })
	frameloop.Run()
}
`)}
}

// boom is the statement of counter that fails.
const boom = `panic("<b>boom</b>")`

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
	if out := w.fails(t, 1, `"count" is 3, and was 4`, "replay", "edited.txt", "counter"); !strings.Contains(out, "the code has changed since") {
		t.Error(out)
	}
	w.fails(t, 1, "failed at tick 35 of 40", "replay", "crash.txt", "counter")
	w.fails(t, 2, `Line 2: There is no scene "pong"`, "replay", "other.txt", "counter")
	w.fails(t, 2, "cut.txt: The recording cannot be played", "replay", "cut.txt", "counter")
	w.fails(t, 2, "name a file", "replay", "nowhere.txt")
	w.fails(t, 2, "takes one FILE and one PKG", "replay", "a", "b", "c")
	w.fails(t, 1, "cannot be played", "serve", "--replay", "cut.txt", "counter")
}

func TestExtended_ReplayAndVerifyNameTheTickAndTheFieldOfADivergence(t *testing.T) {
	w := newTestModule(t)
	write(t, w.dir, map[string]string{"run.txt": threePresses})
	write(t, w.dir, counter("1 + rand.Float64()", "-1", "import ", "import \"math/rand\"\nimport "))
	for _, name := range []string{"replay", "verify"} {
		if out := w.fails(t, 1, "At tick 10, count was 1.", name, "run.txt", "counter"); !strings.Contains(out, "math/rand") {
			t.Error(out)
		}
	}
	write(t, w.dir, counter("2", "-1", "import ", "import _ \"syscall/js\"\nimport "))
	w.fails(t, 1, "frametest.Deterministic in a test", "replay", "run.txt", "counter")
}

func (w testModule) testReplayOfWhatEndsTheProgram(t *testing.T) {
	write(t, w.dir, map[string]string{"run.txt": threePresses})
	write(t, w.dir, counter("1", "2", boom, "dive(0)"))
	if out := w.fails(t, 1, "failed at tick 20 of 40", "replay", "run.txt", "counter"); !strings.Contains(out, "in main.dive") {
		t.Error(out)
	}
	write(t, w.dir, counter("1", "2", boom, "for {}"))
	w.fails(t, 2, "was in tick 20", "replay", "--timeout", "10", "run.txt", "counter")
}

func (w testModule) testScreenshot(t *testing.T) {
	write(t, w.dir, map[string]string{"run.txt": threePresses})
	write(t, w.dir, counter("1", "-1"))
	command(t, w.dir, w.tool, "replay", "--screenshot", "shot.png", "--tick", "25", "run.txt", "counter")
	picture, err := png.Decode(strings.NewReader(read(t, w.dir, "shot.png")))
	testmodule.Must(t, err)
	isWhite := func(x int) bool { return color.NRGBAModel.Convert(picture.At(x, 5)) == color.NRGBA{255, 255, 255, 255} }
	if picture.Bounds().Dx() != 750 || !isWhite(19) || isWhite(20) {
		t.Errorf("the picture of %v does not show two presses", picture.Bounds())
	}
	w.fails(t, 2, "has 40 ticks", "replay", "--tick", "41", "run.txt", "counter")
	w.fails(t, 2, "is not a PNG", "replay", "--screenshot", "run.txt", "run.txt", "counter")
}

func TestEngines_TakeOverDropsTheRestOfAReplay(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		clocked(t).show(loader + `<frame-loop scene="square" record></frame-loop>`).ready().run(`
			el.replay("frameloop recording 1\nscene square\n0 rate 60\n0 +ArrowRight\n50 +ArrowDown\n90 end\n");
			await el.seek(10);
			const { y } = el.values;
			el.takeOver();
			await clock.run(60, 1.5);
			equal([el.state, el.replaying, el.values.y], ["running", null, y], "after taking over");
			match(el.recording(), /\n0 \+ArrowRight\n10 (-|forget )ArrowRight\n/);`)
	})
}
