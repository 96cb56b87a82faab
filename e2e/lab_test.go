package e2e

import (
	"net/http"
	"testing"
)

// labHelpers gives a test's script the lab's sections, as a reader meets them.
const labHelpers = `
	const sections = [...document.querySelectorAll("section")];
	const loopOf = (id) => $("#" + id + " frame-loop");
	const text = (id, selector) => $("#" + id + " " + selector).textContent;
	/** Returns what a section prints: numbers, with NaN for a dash, and lists as text. */
	const shown = (id) => Object.fromEntries([...$("#" + id).querySelectorAll("[data-value], [data-list]")].map(
		({ dataset, textContent }) => dataset.list ? [dataset.list, textContent] : [dataset.value, Number(textContent)]));
	const set = (id, value) => {
		const control = $("#" + id + " :is(select, input)");
		control.value = value;
		control.dispatchEvent(new Event("input", { bubbles: true }));
	};
	/** Leaves one section on the page, so that no other runs, and waits for its loop to be in a state. */
	const reach = async (id, state = "running") => {
		for (const section of sections) section.hidden = section.id !== id;
		loopOf(id).scrollIntoView({ block: "center" });
		await loopOf(id).ready;
		await until(() => loopOf(id).state === state);
	};
`

func lab(p *page) *page { return p.resize(320, 600, 1).visit(fileURL(webDir, "lab.html")).ready() }

func TestExtended_EachSectionOfTheLabShowsWhatItsTextClaims(t *testing.T) {
	t.Parallel()
	lab(clocked(t)).run(labHelpers + `
		const rates = (r, kind) => [20, 60, 144].map((fps) => r[kind + fps]);
		// Each claim is some words of the section, and a check of its result after three seconds with no click.
		const claims = {
			"delta-time": ["meant to move at 60 px/s", (r) => r.perFrame === 144 && r.scaled === 60 && r.fixed === 60],
			"frame-rate": ["each lane has its own limit", (r) => Object.values(r).join() === "2,12,24,30,60,60"],
			schedulers: ["calls once before each frame", (r) => r.intervalWasted > 0 && r.timeoutWasted > 0 &&
				Math.round(r.animation) === 60 && r.animationWasted === 0 && r.animationMissed === 0],
			meters: ["a hitch of 0.3 s", (r) => r.perFrame < 4 && r.perSecond > 40 && r.perSecond < 50 && r.average > 58 &&
				r.max === 300 && r.p99 === 16.7],
			resume: ["the whole pause arrives as one frame", (r) => r.pauseSeconds >= 1.5 && Math.abs(r.kept - 60 * r.pauseSeconds) <= 3 &&
				r.clamped === 6 && r.reset === 0],
			restart: ["there are two chains", (r) => r.carelessChains === 2 && r.carelessSpeed === 120 && r.chains === 1 && r.speed === 60],
			accumulator: ["some frames get two updates", (r) => r.pattern.includes("2") && r.frames === 50 && r.updates === 60],
			overload: ["only the clamped one keeps drawing", (r) => r.unclampedLateMs > 3 * r.clampedLateMs &&
				r.clampedFPS > 3 * r.unclampedFPS && r.droppedMs > 0],
			tunnelling: ["A fast display hides the bug", (r) => r.variable20 > 50 && r.variable144 === 0 && rates(r, "fixed").join() === "0,0,0"],
			jump: ["The longer the step, the more height", (r) => r.variable20 < r.variable60 && r.variable60 < r.variable144 &&
				r.fixed20 > 0 && new Set(rates(r, "fixed")).size === 1],
			interpolation: ["only 10 times a second", (r) => Math.round(r.latest / r.blended) === 60 / 10],
			limiter: ["exactly every second one", (r) => r.dropped < 28 && Math.round(r.kept) === 30 && r.ours === 30 &&
				r.droppedGaps.includes("3") && r.oursGaps === "2 2 2 2 2 2 2 2"],
			jitter: ["runs one update in every frame", (r) => r.plain > 20 && r.ours === 0],
			"equal-travel": ["the same 240 units", (r) => Object.values(r).join() === "240,240,240"],
			"double-buffer": ["finished or not", (r) => r.direct > 0 && r.direct <= r.refreshes && r.swapped === 0],
			music: ["stays behind the beat for good", (r) => r.plain >= 300 && r.plain <= 335 && r.synced < 5],
			replay: ["to the last digit", (r) => [r.at30, r.at60, r.at144].every((x) => x === r.recorded) && Math.abs(r.variable - r.recorded) > 0.01],
			rollback: ["even your own moves come late", (r) => r.waitingMs === 100 && r.rollbackMs === 0 && r.rollbacks > 0 && r.correction > 0],
		};
		equal(sections.map((s) => s.id), Object.keys(claims), "the sections");
		equal([...document.querySelectorAll(".contents a")].map((a) => a.hash.slice(1)), Object.keys(claims), "the contents");
		equal([sections.length, $(".lede").innerText.split(" ")[0]], [18, "Eighteen"], "the count");

		const paints = (loop, rgb) => new Uint32Array(pixels(loop.canvas).buffer).includes(new Uint32Array(Uint8Array.of(...rgb, 255).buffer)[0]);
		for (const section of sections) {
			const { id } = section, loop = loopOf(id), errors = record(loop, "error"), [words, holds] = claims[id];
			await reach(id);
			await clock.run(60, 3.3);
			ok(section.innerText.replace(/\s+/g, " ").includes(words), id + " no longer says: " + words);
			ok(holds(shown(id)), id + " says " + words + ", but shows " + JSON.stringify(shown(id)));

			equal([loop.canvas.width, loop.canvas.height], [loop.width, loop.height], id + ": pixels and units");
			const lowest = pixels(loop.canvas, 0, loop.height - 2, loop.width, 2);
			ok(pixels(loop.canvas).some((byte) => byte) && !lowest.some((byte) => byte), id + " is blank or cut off");
			equal(section.querySelectorAll(".key :is(.wrong, .right)").length, paints(loop, [0xc2, 0x50, 0x0a]) ? 2 : 0, id + ": marks in its key");

			for (const control of section.querySelectorAll("select, input")) {
				for (const value of control.options ? [...control.options].map((o) => o.value) : [control.min, control.max]) {
					set(id, value);
					await clock.run(60, 0.1);
				}
			}
			for (const button of section.querySelectorAll("button[data-sends]")) button.click();
			await clock.run(60, 0.3);
			equal([loop.state, errors], ["running", []], id + " after its controls");
			ok(document.documentElement.scrollWidth <= 320, id + " makes the page scroll sideways");
		}
		ok(shown("schedulers").blocking > 0, "the while loop never ran");

		await reach("limiter"); // its last setting is 144 Hz
		await clock.run(60, 3);
		const { dropped, droppedGaps, ours, oursGaps } = shown("limiter");
		equal([dropped, droppedGaps, Math.round(ours), [...new Set(oursGaps.split(" "))].sort()], [28.8, "5 5 5 5 5 5 5 5", 30, ["4", "5"]], "at 144 Hz");`)
}

func TestTheLabLeavesNoOldResultUnderANewSetting(t *testing.T) {
	t.Parallel()
	lab(clocked(t)).run(labHelpers + `
		equal(loopOf("replay").stats.ticks, 0, "ticks off screen");
		await reach("delta-time");
		await clock.run(60, 1.3);
		set("delta-time", 30);
		equal(shown("delta-time").perFrame, NaN, "running, just after a change");
		$("#delta-time .toggle").click();
		set("delta-time", 120);
		equal([shown("delta-time").perFrame, el.state], [120, "paused"], "paused");

		await reach("interpolation");
		await clock.run(60, 0.6);
		ok(shown("interpolation").latest > 0, "there is no result to replace");
		$("#interpolation .toggle").click();
		set("interpolation", 4);
		equal([shown("interpolation").latest, text("interpolation", ".hint")], [NaN, "Press Play to measure."], "paused, and in need of real frames");
		match($("#interpolation").innerText, /only 4 times a second/);

		// Each picture is now off screen.
		for (const section of sections) section.hidden = true;
		await until(() => sections.every(({ id }) => ["paused", "suspended"].includes(loopOf(id).state)));
		set("limiter", 144);
		equal(shown("limiter").droppedGaps, "5 5 5 5 5 5 5 5", "a list, off screen");
		set("double-buffer", 8);
		const { refreshes } = shown("double-buffer");
		set("double-buffer", 2);
		equal([refreshes > 0, shown("double-buffer").refreshes], [true, refreshes], "a count begins again");
		set("schedulers", 33);
		equal(text("schedulers", ".hint"), "Scroll the picture into view to measure.", "off screen, and in need of real frames");
		equal([clock.pending, clock.timers], [0, 0], "frames and timers with no section on screen");

		await reach("restart");
		document.body.style.paddingBottom = "100vh";
		$("#restart .controls").scrollIntoView();
		await until(() => loopOf("restart").reason === "offscreen");
		$("#restart [data-sends=restart]").click();
		await until(() => loopOf("restart").state === "running"); // a button brings its picture back

		const names = [...document.querySelectorAll(".toggle")].map((toggle) => toggle.ariaLabel);
		equal([names[0], new Set(names).size], ["Play: Move by time, not by frame", sections.length], "the toggles' names");
		loopOf("limiter").scene = "missing";
		await until(() => loopOf("limiter").state === "failed");
		equal([text("limiter", ".toggle"), $("#limiter .toggle").disabled, $("#limiter select").disabled, shown("limiter").droppedGaps],
			["Failed", true, true, "–"], "a failed section");`)
}

func TestTheLabWaitsUnderReducedMotion(t *testing.T) {
	lab(clocked(t).prefer("prefers-reduced-motion", "reduce")).run(labHelpers + `
		equal([clock.pending, $(".toggle").textContent, shown("delta-time").perFrame], [0, "Play", 144], "at first");
		equal(sections.filter(({ id }) => text(id, ".hint")).map(({ id }) => id), ["frame-rate", "schedulers", "interpolation"], "those that need real frames");
		equal(sections.filter(({ id }) => part(loopOf(id), "play").checkVisibility()), [], "those with a button over their picture");
		set("delta-time", 30);
		equal([clock.pending, shown("delta-time").perFrame, $(".hint").textContent], [0, 30, ""], "a setting gives a still result");
		set("delta-time", 144);
	`).click(`$(".toggle")`).run(labHelpers + `
		await until(() => el.state === "running");
		await clock.run(60, 1.5);
		equal(Object.values(shown("delta-time")), [144, 60, 60], "the result");

		await reach("restart", "stopped");
		const chains = shown("restart").carelessChains;
		$("#restart [data-sends=restart]").click();
		$("#restart [data-sends=restart]").click();
		await until(() => loopOf("restart").state === "running");
		await clock.run(60, 1.3);
		equal(shown("restart").carelessChains, chains + 2, "chains after the first two presses");

		await reach("replay", "stopped");
		set("replay", 80);
		await until(() => loopOf("replay").state === "running");
		await clock.run(60, 0.3);
		equal(shown("replay").recorded, NaN, "the first move of the slider begins a recording, which has no end yet");`)
}

func TestTheLabSaysThatItsLoaderDidNotLoad(t *testing.T) {
	t.Parallel()
	failing := serve(t, routes{"/dist/lab/frameloop.js": func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusServiceUnavailable)
	}})
	newPage(t).expect("503").visit(failing + "lab.html").run(`
		match(el.innerText, /did not load. Reload/);
		equal([$(".toggle"), $("select").disabled], [null, true], "its controls");`)
}
