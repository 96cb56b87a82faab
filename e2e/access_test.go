package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/accessibility"
)

// drummer is an element with the probe's scene of that name.
func drummer(attributes string) string {
	return loader + `<frame-loop src="` + probe + `" scene="drummer" autoplay autofocus ` + attributes + `></frame-loop>`
}

func TestEngines_APressHasTheTimeOfItsEvent(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		clocked(t).show(fakePads + drummer(``)).ready().click(`el`).run(`
			const presses = record(el, "message"), pad = plug(0);
			const send = (event, timeStamp) => el.canvas.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: timeStamp }));
			const point = (pointerType) => (at) => {
				for (const [type, buttons] of [["pointerdown", 1], ["pointerup", 0]]) {
					send(new PointerEvent(type, { pointerType, buttons, pointerId: 9, bubbles: true }), at);
				}
			};
			const devices = {
				key: (at) => ["keydown", "keyup"].forEach((type) => send(new KeyboardEvent(type, { code: "Space" }), at)),
				mouse: point("mouse"),
				finger: point("touch"),
				pad(at) { [pad.buttons[0].pressed, pad.timestamp] = [true, at]; },
			};
			for (const hz of [30, 60, 144]) {
				await clock.run(hz, 1);
				for (const [name, press] of Object.entries(devices)) {
					for (const busyMs of [0, 50]) {
						const want = el.stats.elapsedMs + 4.5, at = performance.now() + 4.5;
						presses.length = 0;
						clock.freeze(5 + busyMs);
						press(at);
						await clock.frame(1000 / hz - 5);
						pad.buttons[0].pressed = false;
						await clock.run(hz, 0.1);
						equal(presses.length, 1, "presses");
						near(Number(presses[0].data), want, 2, name + " at " + hz + " Hz, after " + busyMs + " ms of work");
					}
				}
			}`)
	})
}

// The browser's own frames and timestamps must be on one clock. A busy machine may drop time between two presses, so one such pair may be off.
func TestRealPressesAreAsFarApartAsTheirEvents(t *testing.T) {
	p := newPage(t).show(drummer(`max-delta="1000"`)).ready().run(`
		await until(() => el.stats.ticks > 0);
		window.presses = record(el, "message");
		window.stamps = [];
		addEventListener("keydown", (e) => stamps.push(e.timeStamp));`)
	for i := range 6 {
		p.tap("Space").run(`await until(() => presses.length > %d)`, i)
	}
	p.run(`
		const errors = stamps.slice(1).map((stamp, i) => Math.abs(presses[i + 1].data - presses[i].data - (stamp - stamps[i])));
		ok(errors.sort((a, b) => a - b)[2] < 2, "the errors in ms are " + errors);`)
}

func TestEngines_APadHasTriggersAndShakes(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		clocked(t).show(fakePads + drummer(``)).ready().click(`el`).run(`
			const step = () => clock.run(60, 0.1), effects = [], real = navigator.getGamepads;
			const vibrationActuator = {
				playEffect: async (...effect) => void effects.push(effect),
				reset: () => (effects.push("reset"), Promise.reject(new Error("it has gone"))),
			};
			await step();
			const pad = plug(2);
			pad.buttons[7].value = 1;
			await step();
			equal(el.values, { connected: 1, left: 0, right: 1 }, "the values");
			el.send("rumble"); // it has no motors
			await step();
			navigator.getGamepads = () => real().map((pad) => pad && { ...pad, vibrationActuator });
			el.send("rumble");
			await step();
			el.pause();
			equal(effects, [["dual-rumble", { duration: 5000, strongMagnitude: 0.5, weakMagnitude: 0.5 }], "reset"], "the effects");
			el.start();
			pads[2] = null;
			await step();
			equal(el.values, { connected: 0, left: 0, right: 0 }, "the values with no pad");`)
	})
}

// accessibilityTree returns a line for each node that a screen reader is given.
func (p *page) accessibilityTree() string {
	var tree strings.Builder
	for _, node := range call(p, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{}).Nodes {
		if node.Ignored || node.Role == nil || node.Name == nil {
			continue
		}
		fmt.Fprintf(&tree, "%s%s", []byte(node.Role.Value), []byte(node.Name.Value))
		for _, property := range node.Properties {
			if property.Name == "live" {
				fmt.Fprintf(&tree, " live %s", []byte(property.Value.Value))
			}
		}
		tree.WriteString("\n")
	}
	return tree.String()
}

func (p *page) wantAccessible(nodes ...string) *page {
	p.t.Helper()
	tree := p.accessibilityTree()
	for _, want := range nodes {
		if !strings.Contains(tree, want) {
			p.t.Errorf("no %s in the accessibility tree:\n%s", want, tree)
		}
	}
	return p
}

func TestAGameSpeaksAndTakesItsKeysFromAScreenReader(t *testing.T) {
	const say = `target.send("say", %q); await clock.run(60, 0.3);`
	p := clocked(t).show(drummer(`alt="Drums" data-deaf="yes"`)).ready().run(`window.target = el; await clock.run(60, 0.1)`)
	p.wantAccessible(`"image""Drums"`).run(say, "<b>Ready</b>")
	p.wantAccessible(`"group""Drums"`, `"generic""" live "polite"`, `"StaticText""<b>Ready</b>"`)
	p.run(`delete el.dataset.deaf; await clock.run(60, 0.1); el.setAttribute("alt", "More drums")`).wantAccessible(`"application""More drums"`)
	p.run(`el.dataset.ask = "full"`).tap("Space").clickAt(50, 50).run(`await until(async () => (await clock.frame(17), document.fullscreenElement))`)
	p.run(say, "In full screen").wantAccessible(`"StaticText""In full screen"`)

	// All that is outside a canvas in full screen is inert.
	p.show(loader+`<canvas></canvas>`).run(`
		window.target = Frameloop.mount($("canvas"), { src: %q, scene: "drummer", params: { ask: "full" }, autoplay: true });
		await target.ready;
		await clock.run(60, 0.1);`, probe).click(`$("canvas")`).run(`await until(async () => (await clock.frame(17), document.fullscreenElement))`)
	p.run(say, "From a canvas").wantAccessible(`"application"`, `"StaticText""From a canvas"`)
	p.run(`target.destroy(); equal([$("canvas").role, $("canvas").innerHTML], [null, ""], "the canvas afterwards")`)
}

func TestOneGestureGivesFullScreenAndTheLock(t *testing.T) {
	const both = `await until(async () => (await clock.frame(17), document.fullscreenElement && document.pointerLockElement))`
	for _, order := range []string{"full lock", "lock full"} {
		t.Run(order, func(t *testing.T) {
			p := clocked(t).show(drummer(`data-ask="`+order+`"`)).ready().run(`await clock.run(60, 0.1)`).clickAt(50, 50).run(both)
			// With no gesture the requests wait, and Shift is none.
			p.show(drummer(``)).ready().run(`el.send("ask", %q); await clock.run(60, 0.1)`, order).tap("ShiftLeft").run(`
				await clock.run(60, 0.1);
				equal([navigator.userActivation.isActive, document.fullscreenElement], [false, null], "after Shift");`).tap("KeyA").run(both)
		})
	}
}
