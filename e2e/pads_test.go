package e2e

import "testing"

// player has the attributes of the probe's scene of that name.
const player = `src="` + probe + `" scene="player" autoplay width="400" height="200"`

// hearPlayers gives window.heard(target), which runs some frames and returns the presses and the text that a player has told of since.
const hearPlayers = `
	const told = new Map([...document.querySelectorAll("frame-loop"), ...(window.loop ? [loop] : [])].map((e) => [e, record(e, "message")]));
	window.heard = async (target = window.loop ?? el) => {
		await clock.run(60, 0.1);
		const messages = told.get(target).splice(0);
		const all = (kind) => messages.filter(({ name }) => name === kind).map(({ data }) => data);
		return [all("press").join(" "), all("text").join("")];
	};
	await clock.run(60, 0.1);`

// fakePads stands in for the hardware, which no driver can. Like Chrome, it gives snapshots in a list with holes.
const fakePads = `<script>
	const pads = [null, null, null, null];
	let readings = 0;
	navigator.getGamepads = () => (readings++, structuredClone(pads));
	function plug(index, mapping = "standard") {
		pads[index] = { id: "Pad " + index, index, mapping, connected: true, axes: [0.06, -0.06, 0.06, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
		dispatchEvent(new Event("gamepadconnected"));
		return pads[index];
	}
	async function tap(pad, button) {
		for (const pressed of [true, false]) {
			pad.buttons[button].pressed = pressed;
			await frameloopClock.frame(4);
		}
	}
</script>`

func TestEngines_PadsWorkAGameAndItsMenu(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		p := clocked(t).show(fakePads + loader + `<input><frame-loop ` + player + ` data-deaf="yes"></frame-loop>`).ready().run(hearPlayers)
		p.click(`el`).run(`
			equal(readings, 0, "readings for a scene that does not ask");
			delete el.dataset.deaf;
			await heard();
			await heard();
			equal(readings, 1, "readings with no pad");

			const warnings = [];
			console.warn = (text) => warnings.push(text);
			const odd = plug(0, "");
			odd.axes.fill(-1);
			odd.buttons[0].pressed = true;
			window.first = plug(2);
			equal([await heard(), Object.values(el.values).filter(Boolean)], [["", ""], []], "at rest");
			for (let button = 0; button < 17; button++) {
				await tap(first, button);
				await clock.run(60, 0.05);
			}
			equal((await heard())[0], "PadA PadB PadX PadY PadL1 PadR1 PadL2 PadR2 PadSelect PadStart PadL3 PadR3 PadUp PadDown PadLeft PadRight", "presses");

			equal(warnings.map((text) => text.includes('"Pad 0"')), [true], "the warnings");

			const second = plug(1);
			first.axes = [-1, 0, 0, 0.6];
			second.buttons[13].pressed = true;
			await heard();
			const { x, y, x0, y0, x1, y1, leftX, rightY } = el.values;
			equal([x, y, x0, y0, x1, y1, leftX], [-1, 1, -1, 0, 0, 1, -1], "two pads");
			near(rightY, 0.5, 1e-9, "the right stick");
			pads[1] = null;
			await heard();
			equal([el.values.x0, el.values.y], [-1, 0], "after one is unplugged");`)
		p.click(`$("input")`).run(`
			await tap(first, 0);
			equal([await heard(), el.values.x, el.values.leftX, document.activeElement.tagName], [["", ""], 0, 0, "INPUT"], "without the keys");`)
		p.click(`el`).run(`
			first.axes.fill(0.05);
			await heard();
			el.pause();
			first.axes.fill(-0.05);
			await heard();
			equal([el.values.menus, clock.pending], [undefined, 1], "a menu that waits for a pad");
			await tap(first, 9);
			equal([await heard(), el.state], [["PadStart", ""], "running"], "after Start");
			el.pause();
			pads.fill(null);
			await heard();
			equal(clock.pending, 0, "requests of a menu with no pad");
			await tap(plug(3), 9);
			equal(el.state, "running", "after Start on a new pad");`)
	})
}

func TestEngines_APadWorksOneGameOfTwo(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		const game = `<frame-loop ` + player + `></frame-loop>`
		p := clocked(t).show(fakePads + loader + game + game).ready().run(hearPlayers + `
			await until(() => document.hasFocus());
			window.both = async () => [(await heard(el))[0], (await heard(el.nextSibling))[0]];
			window.pad = plug(0);
			equal([await both(), document.activeElement.tagName], [["", ""], "BODY"], "before a press");
			await tap(pad, 0);
			equal([await both(), document.activeElement === el], [["PadA", ""], true], "when nothing had the keys");`)
		p.click(`el.nextSibling`).run(`await tap(pad, 1); equal(await both(), ["", "PadB"], "after a click on the second")`)
	})
}

func TestThereAreNoPadsWhereAPageForbidsThem(t *testing.T) {
	const body = loader + `<frame-loop ` + player + `></frame-loop><script>
		let tries = 0, refusal;
		const real = navigator.getGamepads.bind(navigator);
		navigator.getGamepads = () => {
			tries++;
			try { return real(); } catch (error) { refusal = error.name; throw error; }
		};
		const warnings = [];
		console.warn = (text) => warnings.push(text);
	</script>`
	const unharmed = `el.pause(); el.start(); await clock.run(60, 0.1); equal([el.state, warnings], ["running", []], "the game");`
	address := serve(t, routes{
		"/{$}":     withHeader("Permissions-Policy", "gamepad=()", html(body)),
		"/missing": html(body + `<script>navigator.getGamepads = undefined</script>`),
	})
	clocked(t).visit(address).ready().run(hearPlayers + unharmed + `equal([tries, refusal], [1, "SecurityError"], "tries")`).
		visit(address + "missing").ready().run(hearPlayers + unharmed)
}
