package e2e

import "testing"

const (
	services = `<frame-loop src="` + probe + `" scene="services" autoplay></frame-loop>`
	// asks has window.ask, which sends a loop one message and returns its answer.
	asks = `window.ask = (name, data, loop = el) => new Promise((answered) => {
			loop.addEventListener("message", ({ detail }) => answered(detail.data), { once: true });
			loop.send(name, data);
		});`
)

func TestEngines_SavedValuesOutlastAReload(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		address := serve(t, routes{"/{$}": html(loader + services)})
		p := newPage(t).visit(address).run(asks + `
			localStorage.setItem("frameloop/1/probe/old", "from 100%25 of version 1");
			equal([await ask("set", "best=12"), await ask("set", "gone=1"), await ask("delete", "gone"), await ask("set awkward")], Array(4).fill("true"), "saving");`)
		p.visit(address).run(asks + `
			equal([await ask("get", "best"), await ask("get", "old"), await ask("get awkward")], ["12", "from 100% of version 1", "true"], "after a reload");
			const other = add({ src: el.src, scene: "services", autoplay: "", "data-game": "other" });
			await ask("set", "best=99", other);
			localStorage.setItem("frameloop/1/probe/level", "3"); // as another tab would
			await ask("set", "best=13");
			equal([await ask("get", "level"), await ask("get", "best"), await ask("get", "best", other), localStorage.length], ["3", "13", "99", 5], "two games and two tabs");`)
	})
}

func TestEngines_BlockedOrFullStorageIsOneErrorAndTheGameGoesOn(t *testing.T) {
	const carriesOn = `
		const errors = record(el, "error");
		equal([await ask("set", "best=" + "9".repeat(5000)), await ask("set", "name=" + "n".repeat(5000))], ["false", "false"], "what Set says");
		el.stop();
		el.start();
		equal([(await ask("get", "best")).length, el.state, errors.map((e) => [e.code, e.fatal])], [5000, "running", [["storage", false]]], "after a restart");`
	inEachEngine(t, func(t *testing.T) {
		newPage(t).show(loader + services).run(asks + `
			await ask("set", "best=1");
			for (let size = 1 << 20, i = 0; size > 100; ) {
				try { localStorage.setItem("filler" + i++, "x".repeat(size)); } catch { size >>= 1; }
			}` + carriesOn + `
			equal(localStorage.getItem("frameloop/1/probe/best"), "1", "the old value");
			localStorage.clear();`)
		newPage(t).show(loader + services).run(asks + `
			Object.defineProperty(window, "localStorage", { get() { throw new DOMException("denied", "SecurityError"); } });` + carriesOn + `
			match(errors[0].message, /could not save "best" \(.*denied\)/);`)
	})
}

func TestEngines_MessagesSeedsAndTheScenesOwnSize(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		newPage(t).show(loader + services + `<canvas></canvas>`).run(asks + `
			const mounted = Frameloop.mount($("canvas"), { src: el.src, scene: "services", seed: 7 }), heard = record(mounted, "message");
			for (let i = 0; i < 1000; i++) mounted.send("echo", String(i));
			match(thrownBy(() => mounted.send("late")), /"late" was not sent: 1000 messages/);
			match(thrownBy(() => mounted.send("score", 5)), /strings/);
			await mounted.ready;
			match(thrownBy(() => mounted.send("late")), /"late" was not sent: 1000 messages/);
			mounted.step();
			equal([heard.length, heard.at(-1)], [1000, { name: "echo", data: "999" }], "messages sent while it loaded");
			mounted.start();
			equal([await ask("echo", "<b>é 𝄞"), await ask("element", "mine"), el.canvas.title], ["<b>é 𝄞", "mine", "mine"], "text, and the element");

			const fresh = await ask("roll");
			equal([el.seed, await ask("roll", "", mounted)], [null, "11398524543609367869"], "the seed, and the first number of seed 7");
			el.stop();
			el.start();
			ok(fresh !== await ask("roll"), "a restart kept its seed");
			el.seed = 7;
			equal([el.seed, await ask("roll")], [7, "11398524543609367869"], "with a seed");

			const sizes = () => [el.width, el.height, el.offsetWidth, el.offsetHeight, el.canvas.width];
			equal([sizes(), $("canvas").offsetWidth], [[200, 100, 200, 100, 200], 200], "the scene's own size");
			el.width = 400;
			equal(sizes(), [400, 100, 400, 100, 400], "with the page's width");
			el.width = null;
			equal(sizes(), [200, 100, 200, 100, 200], "without it again");`)
	})
}

func TestFullScreenFollowsAKeyOrWaitsForOne(t *testing.T) {
	p := newPage(t).show(loader + services).run(asks + `
		await ask("fullscreen", "on");
		equal([document.fullscreenElement, navigator.userActivation.hasBeenActive], [null, false], "with no gesture");`)
	p.click(`el`).run(`
		await until(() => document.fullscreenElement === el && el.canvas.width > 200);
		near(el.canvas.width / el.canvas.height, 2, 0.01, "the shape");
		await ask("fullscreen", "off");
		await until(() => !document.fullscreenElement);`)
	p.tap("KeyF").run(`await until(() => document.fullscreenElement === el)`)
}
