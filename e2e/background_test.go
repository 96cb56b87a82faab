package e2e

import "testing"

const keepsRunning = loader + `<frame-loop scene="rectangle" autoplay when-hidden="run"></frame-loop><div style="height: 5000px"></div>`

// accounts defines window.settled, which waits for the slices of a wake, and window.balanced.
const accounts = `
	window.settled = () => until(() => el.stats.pendingMs < 17);
	window.balanced = ({ elapsedMs, simulatedMs, pendingMs, droppedMs } = el.stats) =>
		near(elapsedMs, simulatedMs + pendingMs + droppedMs, 1e-3, "the account");`

func TestExtended_ALoopRunsOnThroughARealHide(t *testing.T) {
	p := newPage(t)
	p.must(p.AddScript(countRequests))
	p.show(keepsRunning).ready().run(accounts + `
		await until(() => el.stats.ticks > 5);
		window.changes = record(el, "statechange");
		// Game time, less the page's, at a frame that the loop has drawn.
		window.lead = async () => {
			const { frames } = el.stats;
			await until(() => el.stats.frames > frames);
			return new Promise((resolve) => realFrame((time) => resolve(el.stats.elapsedMs - time)));
		};
		window.leadBefore = await lead();
	`).hide(true).run(`
		const before = el.stats, picture = pixels(el.canvas).join();
		await until(() => el.stats.ticks > before.ticks + 120);
		equal([el.state, el.reason, el.stats.frames, el.stats.droppedMs, pending()], ["running", "", before.frames, before.droppedMs, 0], "hidden");
		ok(pixels(el.canvas).join() === picture, "it drew while hidden");
	`).hide(false).run(`
		near(await lead(), leadBefore, 17, "game time against the page's");
		equal([changes, pending()], [[], 1], "events and requests");
		balanced();`)
}

func TestExtended_TenHiddenMinutesOnThrottledTimers(t *testing.T) {
	clocked(t).show(keepsRunning).ready().run(accounts + `await clock.frame(0)`).hide(true).run(`
		await until(() => clock.intervals === 1);
		const wakeAfter = async (ms) => { clock.freeze(ms); await clock.wait(0); await settled(); };
		for (let i = 0; i < 60; i++) await wakeAfter(1000);
		for (let i = 0; i < 9; i++) await wakeAfter(60_000);
		near(el.stats.ticks, 36_000, 3, "ticks");
		equal([el.state, el.stats.frames, el.stats.droppedMs, el.stats.fps, clock.pending], ["running", 1, 0, 0, 0], "hidden");
		balanced();
		clock.freeze(30_000);
	`).hide(false).run(`
		await until(() => clock.pending === 1);
		await settled();
		near(el.stats.ticks, 37_800, 3, "ticks before the first frame back");
		await clock.run(60, 1);
		near(el.stats.ticks, 37_860, 1, "ticks a second later");
		equal([el.stats.frames, el.stats.droppedMs, clock.intervals], [61, 0, 0], "seen");`)
}

func TestEngines_ALoopThatIsScrolledAwayCatchesUpInSlices(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		clocked(t).show(keepsRunning).ready().run(accounts + `
			await clock.frame(0);
			scrollTo(0, 3000);
			await until(() => clock.intervals === 1);

			// This clock creeps as it is read, so these ticks need many slices. No timer fires between them.
			clock.freeze(3_600_000);
			await clock.wait(0);
			ok(el.stats.ticks > 0 && el.stats.pendingMs > 100_000, "one task ran " + el.stats.ticks + " ticks");
			await settled();
			near(el.stats.ticks, 18_000, 20, "ticks in the five minutes that are kept");
			near(el.stats.droppedMs, 3_300_000, 1, "dropped");
			equal([el.state, el.stats.frames, clock.pending], ["running", 1, 0], "scrolled away");
			balanced();

			el.remove();
			await until(() => clock.intervals === 0);`)
	})
}
