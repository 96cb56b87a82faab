package e2e

import (
	"net/http"
	"strconv"
	"testing"
)

// How closely a game follows what is heard depends on the machine, so make bench measures that.

func TestExtended_SoundsBeginPartWayLoopAfterAnIntroAndFade(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		listening(t).concert(band(""), nil).ready().unlock().run(`
			const tell = (command, data) => ear.tell(el, command, data);
			await tell("play", "rise 1 0 0.125 30");
			const { left } = await ear.next((r) => r.left > 0.299);
			ok(left < 0.31 && !ear.reports.some((r) => Math.abs(r.left - 0.15) < 0.1 && r.step < 1e-4), "From(30 s) began at " + left);
			await tell("stop", "rise");
			await ear.hears(0);

			// A wave rises by up to 0.0036 a sample. A seam that was one sample off would have a step of 0.0196 or more.
			await tell("loop", "tune 1 0 1 0 0.15425");
			const wave = await ear.next((r) => r.left < -0.1);
			await ear.next((r) => r.at > wave.at + 0.5);
			const laps = ear.reports.filter((r) => r.at > wave.at + 0.05);
			near(Math.max(...laps.map((r) => r.peak)), 0.25, 0.02, "the peak after the intro");
			const step = Math.max(...laps.map((r) => r.step));
			ok(step < 0.005, "the largest step over four seams is " + step);
			await tell("stop", "tune");

			await tell("loop", "level");
			// On a busy machine a fade can reach the audio thread late, and so begin part-way.
			let half = 0;
			for (let tries = 0; !(half > 0.2) && tries < 8; tries++) {
				await tell("volume", "level 1");
				await ear.hears(0.25);
				const from = ear.reports.length;
				await tell("fade", "level 0.2 0.5");
				await ear.hears(0.05);
				const between = ear.reports.slice(from).filter((r) => r.left > 0.1 && r.left < 0.2);
				half = between.at(-1)?.at - between[0]?.at;
			}
			near(half, 0.25, 0.05, "the seconds of half a fade");
			await tell("fade", "level 1 600");
			await tell("volume", "level 0.8");
			await ear.hears(0.2);
			el.volume = 0.5;
			await tell("master", "level 0.5");
			await ear.hears(0.05);
			equal(errors, [], "errors");`)
	})
}

func TestMusicGoesOnFromItsPositionAndLoopsAfterAnIntro(t *testing.T) {
	p := listening(t)
	p.concert(band(`speed="16" data-loop="music:rise.wav"`), nil).ready().run(`
		await until(() => el.values["music:rise.wav"] > 10);
		el.pause();`).unlock().run(`
		const position = el.values["music:rise.wav"];
		el.start();
		const first = await ear.next((r) => r.left > 0.005 && r.step < 1e-4);
		near(100 * first.left, position, 1, "where the music began, after a late gesture");

		await ear.tell(el, "loop", "music:rise.wav 1 0 1 79.8 50");
		await ear.next((r) => r.left > 0.5 && r.left < 0.6 && r.step < 1e-4);
		ok(ear.elements[1].currentTime < 79, "the loop has not gone back to the end of its intro");

		// A loop that begins past its end. WebKit then sends an ended event that is out of date.
		await ear.tell(el, "loop", "music:rise.wav 1 0 1 90 20");
		await ear.next((r) => r.left > 0.299 && r.left < 0.45 && r.step < 1e-4);
		const element = ear.elements[2];
		element.dispatchEvent(new Event("ended"));
		ok(element.currentTime >= 30, "it went back to " + element.currentTime);`)
}

func TestTheGameWaitsForSyncedMusicAndDropsNothingAtAHitch(t *testing.T) {
	arrive := make(chan struct{})
	p := listening(t).concert(band(""), routes{"/dist/probe/late.wav": func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-arrive:
			w.Header().Set("Content-Length", strconv.Itoa(len(riseWAV))) // and no ranges
			_, _ = w.Write(riseWAV)
		case <-r.Context().Done():
		}
	}}).ready().unlock().run(`
		const askedAt = performance.now();
		window.mayHaveGoneOn = () => performance.now() - askedAt > 4900; // on a very busy machine
		await ear.tell(el, "sync", "music:late.wav");
		const { frames } = el.stats;
		await until(() => el.stats.frames > frames + 20);
		ok(el.values["music:late.wav"] < 0.15 || mayHaveGoneOn(), "the game went on without its music");`)
	close(arrive)
	p.run(`
		await ear.next((r) => r.left > 0.003);
		const { droppedMs, frames } = el.stats, began = performance.now();
		while (performance.now() < began + 500);
		await until(() => el.stats.frames > frames + 1);
		const { elapsedMs, simulatedMs, pendingMs, droppedMs: droppedAfter } = el.stats;
		ok(droppedAfter === droppedMs || mayHaveGoneOn(), "the hitch dropped " + (droppedAfter - droppedMs) + " ms");
		near(elapsedMs, simulatedMs + pendingMs + droppedAfter, 0.01, "the account");`)
}
