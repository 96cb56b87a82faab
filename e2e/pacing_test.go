package e2e

import (
	"encoding/json"
	"math"
	"testing"
	"time"

	"github.com/frameloop/frameloop/internal/dev/pacing"
	"github.com/frameloop/frameloop/internal/lab/sim"
	"github.com/frameloop/frameloop/internal/loop"
)

func TestExtended_TheWasmPacesExactlyAsTheNativeLoop(t *testing.T) {
	t.Parallel()
	inEachEngine(t, func(t *testing.T) {
		firefox, err := pacing.Recorded("firefox-153")
		if err != nil {
			t.Fatal(err)
		}
		sixty := pacing.Record(pacing.Steady(60), sim.Fine, 101)
		p := clocked(t).show(loader + `<frame-loop width="75" height="40"></frame-loop>`).ready()
		for name, c := range map[string]struct {
			trace  pacing.Trace
			maxFPS float64
		}{
			"firefox":           {firefox, 0},
			"59.94 Hz, noisy":   {pacing.Record(pacing.Steady(59.94), sim.Noisy, 101), 0},
			"144 Hz, cap 50":    {pacing.Record(pacing.Steady(144), sim.Rounded, 101), 50},
			"variable":          {pacing.Record(pacing.Variable(48, 144), sim.Fine, 101), 0},
			"flawed, cap 60":    {sixty.Dropping(0.02, 1).Repeating(0.01, 1).Stalling(5 * time.Second), 60},
			"30 days up, cap 2": {sixty.Shifting(0, len(sixty), 30*24*time.Hour), 2},
			"set back, 2 fps":   {pacing.Record(pacing.Steady(2), sim.Rounded, 101).Shifting(50, 999, -time.Minute), 0},
		} {
			var stampsMs []float64
			for _, f := range c.trace {
				stampsMs = append(stampsMs, loop.Ms(f.Stamp))
			}
			stamps, err := json.Marshal(stampsMs)
			p.must(err)
			var got []sim.Reading
			p.read(&got, `el.stop(); el.maxFps = %v; el.start();
				let drawn = 0;
				return %s.map((stamp) => {
					clock.frameAt(stamp);
					const s = el.stats, before = drawn;
					near(s.elapsedMs, s.simulatedMs + s.pendingMs + s.droppedMs, 1e-6, "the account");
					drawn = s.frames;
					return { ticks: s.ticks, alpha: s.alpha, fps: s.fps, drawn: drawn > before };
				})`, c.maxFPS, stamps)
			native := pacing.Play(sim.Frameloop(c.maxFPS), c.trace).Readings
			if len(got) != len(native) || len(got) == 0 || got[len(got)-1].Ticks == 0 {
				t.Fatalf("%s: %d frames against %d, or no tick in them", name, len(got), len(native))
			}
			for i, want := range native {
				if g := got[i]; g.Ticks != want.Ticks || g.Drawn != want.Drawn || math.Abs(g.Alpha-want.Alpha)+math.Abs(g.FPS-want.FPS) > 1e-5 {
					t.Errorf("%s, frame %d: got %+v, want %+v", name, i, g, want)
					break
				}
			}
		}
	})
}

func TestOptionsChangeWhileRunning(t *testing.T) {
	t.Parallel()
	clocked(t).show(loader + `<frame-loop autoplay width="8000"></frame-loop>`).ready().run(`
		const changes = record(el, "statechange");
		await clock.frame(0);
		await clock.run(144, 1);
		for (const [name, value, ticks, frames, distance] of [
			["tick-rate", "120", 240, 288, 400], ["max-fps", "50", 120, 100, 400], ["max-fps", "2", 120, 4, 400],
			["speed", "0.5", 60, 288, 200], ["speed", "0", 0, 288, 0], ["timestep", "variable", 288, 288, 400],
			["interpolate", "off", 120, 288, 400], ["max-delta", "5", 86, 288, 288],
		]) {
			const before = { ...el.stats, ...el.values }, what = name + "=" + value + ": ";
			el.setAttribute(name, value);
			await clock.run(144, 2);
			near(el.stats.ticks - before.ticks, ticks, 2, what + "ticks");
			near(el.stats.frames - before.frames, frames, 1, what + "frames");
			near(el.values.x - before.x, distance, 200 / 60, what + "distance");
			el.removeAttribute(name);
			await clock.run(144, 0.5);
		}
		equal(changes, [], "changes of state");`)
}

func TestInterpolateOffDrawsTheLatestTick(t *testing.T) {
	clocked(t).show(loader + `<frame-loop autoplay tick-rate="10" interpolate="off"></frame-loop>`).ready().run(`
		for (let i = 0; i < 30; i++) {
			await clock.frame(1000 / 60);
			near(rectangleLeft(el.canvas), el.values.x, 0.01, "the left edge");
		}
		near(el.values.x, 100, 1e-9, "x");`)
}

func TestStep(t *testing.T) {
	clocked(t).show(loader + `<frame-loop tick-rate="10"></frame-loop>`).ready().run(`
		el.step(); el.step();
		const { ticks, elapsedMs, simulatedMs, alpha } = el.stats;
		equal([el.state, clock.pending, ticks, elapsedMs, simulatedMs, el.values.x], ["stopped", 0, 2, 200, 200, 40], "two steps");
		near(rectangleLeft(el.canvas), 20 + 20 * alpha, 0.3, "the left edge");
		el.start(); el.step();
		equal(el.stats.ticks, 2, "ticks after a step while running");
		el.pause(); el.step();
		equal([el.state, el.stats.ticks], ["paused", 3], "a step while paused");`)
}

func TestOverloadLeavesThePageResponsive(t *testing.T) {
	t.Parallel()
	newPage(t).show(loader + `<frame-loop src="/dist/probe/main.wasm" scene="hooks" speed="16" tick-rate="1000"></frame-loop>`).ready().run(`
		let updates = 0, most = 0;
		window.hook = (name) => {
			if (name === "update") return most = Math.max(most, ++updates), "work";
			updates = 0;
		};
		el.start();
		await until(() => el.stats.frames > 6);
		ok(most >= 1 && most <= 4, most + " updates of 30 ms in one frame");
		const s = el.stats;
		ok(s.droppedMs > 0.9 * s.elapsedMs && s.pendingMs < 2, "the loss is not dropped: " + JSON.stringify(s));`)
}

func TestBadValuesRaiseOneErrorAndKeepTheLastGood(t *testing.T) {
	clocked(t).show(loader + `<frame-loop autoplay max-fps=" 30 " speed="2" timestep="Fixed"></frame-loop>`).ready().run(`
		addEventListener("error", () => console.error("the event reached the window"));
		const errors = record(el, "error");
		for (const [name, value, pattern] of [
			["max-fps", "-5", /max-fps.*1 to 1000/], ["speed", "NaN", /speed.*0 to 16/], ["speed", "0,5", /comma/],
			["timestep", "fixd", /timestep.*"variable".*Did you mean "fixed"/], ["width", "1e6", /width.*8192/],
		]) {
			el.setAttribute(name, value);
			equal(errors.map((e) => [e.code, e.fatal]), [["bad-option", false]], name + "=" + value);
			match(errors.pop().message, pattern);
		}
		await clock.frame(0);
		await clock.run(60, 1);
		equal([el.state, el.stats.frames, el.stats.ticks, errors], ["running", 31, 120, []], "a second later");
		equal([el.maxFps, el.speed, el.timestep, el.width, el.offsetWidth], [30, 2, "fixed", 750, 750], "properties");

		const early = record(add({ "tick-rate": "0" }), "error");
		await until(() => early.length > 0);
		equal(early.map((e) => e.code), ["bad-option"], "a bad first value");`)
}

func TestUnknownOptionNamesThrowAndChangeNothing(t *testing.T) {
	clocked(t).show(loader + `<canvas></canvas>`).run(`
		const canvas = $("canvas");
		match(thrownBy(() => Frameloop.mount(canvas, { maxFPS: 30 })), /"maxFPS".*"maxFps"/);
		match(thrownBy(() => Frameloop.mount(canvas, { "tick-rate": 30 })), /"tickRate"/);
		match(thrownBy(() => Frameloop.mount(canvas, "rectangle")), /must be an object/);
		match(thrownBy(() => Frameloop.mount(null)), /<canvas>/);
		equal(canvas.outerHTML, "<canvas></canvas>", "the canvas");

		const loop = Frameloop.mount(canvas, { autoplay: true });
		await loop.ready;
		match(thrownBy(() => loop.configure({ tickRate: 10, sped: 2 })), /"speed"/);
		await clock.frame(0);
		await clock.run(60, 1);
		equal(loop.stats.ticks, 60, "ticks");`)
}

func TestTheOverlayShowsStutter(t *testing.T) {
	clocked(t).show(rectangle).ready().run(`
		const shown = () => {
			const data = new Uint32Array(pixels(el.canvas, 550, 26, 200, 53).buffer);
			const colors = { onTime: 0xff8dd35f, late: 0xff47c2ff, dropped: 0xff5d5dff, ticks: 0xffffb77d };
			return Object.keys(colors).filter((name) => data.includes(colors[name]));
		};
		await clock.run(60, 2);
		equal(shown(), [], "without the attribute");
		el.overlay = true;
		equal(shown(), ["onTime", "ticks"], "on even frames");
		await clock.frame(50);
		equal(shown(), ["onTime", "late", "ticks"], "after a hitch");
		await clock.frame(500);
		equal(shown(), ["onTime", "late", "dropped", "ticks"], "after a stall");`)
}

func TestAStandInThatGivesNoTimestampKeepsTime(t *testing.T) {
	p := clocked(t)
	p.must(p.AddScript(`window.requestAnimationFrame = (callback) => setTimeout(callback, 20)`))
	p.show(rectangle).ready().run(`await clock.wait(1020); equal(el.stats.ticks, 60, "ticks")`)
}

func TestWithoutRequestAnimationFrameATimerKeepsTime(t *testing.T) {
	p := clocked(t)
	p.must(p.AddScript(`window.requestAnimationFrame = window.cancelAnimationFrame = undefined`))
	p.show(rectangle).ready().run(`
		await clock.frame(3010);
		near(el.stats.frames, 180, 1, "frames");
		near(el.stats.ticks, 180, 1, "ticks");
		el.pause();
		const { frames } = el.stats;
		await clock.frame(1000);
		equal(el.stats.frames, frames, "frames while paused");`)
}
