package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/frameloop/frameloop/internal/dev/engine"
)

const (
	square = loader + `<input><frame-loop scene="square" autoplay></frame-loop><button>After</button><div style="height: 4000px"></div>`
	// controls is shown at 0.4 of its size, with its top left corner at 100, 50.
	controls = loader + `<frame-loop src="` + probe + `" scene="controls" autoplay
		style="position: absolute; left: 100px; top: 50px; width: 300px"></frame-loop><div style="height: 4000px"></div>`
	// logKeys keeps window.kept at the keys that the page was left to act on.
	logKeys = `window.kept = []; addEventListener("keydown", (e) => e.defaultPrevented || kept.push(e.code)); await clock.run(60, 0.1);`
)

// key sends one key event. chromedp.KeyEvent cannot hold a key.
func (p *page) key(kind input.DispatchKeyEventType, code string, modifiers int64) *page {
	p.t.Helper()
	call(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Code: code, Key: code, Modifiers: modifiers})
	return p
}

func (p *page) touch(kind input.DispatchTouchEventType, points ...*input.TouchPoint) *page {
	p.t.Helper()
	call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)})
	return p
}

func TestEngines_TheSquareFollowsRealKeys(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		p := clocked(t).show(square).ready().run(logKeys).click(`el`).hold("ArrowRight").run(`
			const { x } = el.values;
			await clock.run(144, 2);
			near(el.values.x - x, 240, 1e-9, "travel");`).release("ArrowRight")
		p.tap("Space").run(`await clock.frame(50); equal(el.values.presses, 1, "a tap before three ticks")`)
		p.tap("Space").tap("Space").run(`await clock.run(240, 0.1); equal(el.values.presses, 3, "two taps between two ticks")`)
		p.hold("Space").hold("Space")
		p.run(`await clock.run(60, 0.1); equal([el.values.presses, kept], [4, []], "after auto-repeat")`)
	})
}

func TestKeysDoNotStick(t *testing.T) {
	const still = `await until(() => el.state === "running"); await clock.run(60, 0.1);
		const { x } = el.values; await clock.run(60, 0.5); equal(el.values.x, x, "x")`
	const moving = `const { x } = el.values; await clock.run(60, 0.2); ok(el.values.x < x, "it does not move")`
	p := clocked(t).show(square).ready()
	p.click(`el`).hold("KeyA").run(moving).click(`$("input")`).run(still)
	p.click(`el`).hold("KeyA").run(moving).hide(true).hide(false).run(still)
}

func TestThePageKeepsItsKeys(t *testing.T) {
	const ctrl = 2
	clocked(t).show(square).ready().run(logKeys+`window.before = el.values`).
		click(`$("input")`).do(chromedp.KeyEvent("was d")).run(`
		await clock.run(60, 0.2);
		equal([$("input").value, el.values], ["was d", before], "typing in the page's box");
		kept.length = 0;`).
		do(chromedp.KeyEvent(kb.Tab)).tap("ArrowDown").tap("F5").key(input.DispatchKeyEventTypeKeyDown, "KeyD", ctrl).
		do(chromedp.KeyEvent(kb.Tab)).run(`
		await clock.run(60, 0.2);
		equal([kept, document.activeElement.tagName], [["Tab", "F5", "KeyD", "Tab"], "BUTTON"], "the page's keys and focus");
		equal([el.values.x, el.values.y], [before.x, before.y + 2], "the square");`)
}

func TestASceneThatReadsNoInputTakesNone(t *testing.T) {
	clocked(t).show(rectangle).ready().run(logKeys).click(`el`).tap("ArrowDown").run(`
		equal([kept, el.canvas.tabIndex, getComputedStyle(el.canvas).touchAction], [["ArrowDown"], -1, "auto"], "what it took");`)
}

func TestEngines_ThePointerIsInSceneCoordinates(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		p := clocked(t).show(controls).ready().run(`await clock.run(60, 0.1)`)
		p.clickAt(160, 90).clickWith(engine.Right, 160, 90).run(`
			await clock.run(60, 0.1);
			equal(el.values, { fingers: 0, menu: 0, presses: 1, releases: 1, secondary: 1, x: 150, y: 100 }, "two clicks");
			el.style.transform = "rotate(180deg) scale(0.5)";`)
		p.clickAt(280, 140).run(`
			await clock.run(60, 0.1);
			equal([el.values.x, el.values.y], [225, 150], "under a CSS transform");`)
	})
}

func TestEngines_ADragIsRecordedInShortLinesAndReplayed(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		p := clocked(t).show(strings.NewReplacer("autoplay", "autoplay record", "300px", "333px").Replace(controls)).ready()
		drag := func(send func(phase engine.Phase, x, y int) *page) {
			p.run(`await clock.run(60, 0.1); window.before = el.recording().split("*").length`)
			for i, phase := range []engine.Phase{engine.Down, engine.Move, engine.Move, engine.Move, engine.Up} {
				x := 160 + 7*min(i, 3)
				send(phase, x, x-70).run(`await until(async () => (await clock.frame(17), Math.abs(el.values.x - (%d - 100) * 750 / 333) < 1))`, x)
			}
			p.run(`
				await clock.run(60, 0.1);
				const text = el.recording(), { values } = el, errors = record(el, "error");
				ok(text.split("*").length >= before + 3 && !/(pointer|touches).*\.\d{5}/.test(text), text);
				el.replay(text);
				await el.seek(1e9);
				equal([el.values, errors], [values, []], "the replay");
				el.start();`)
		}
		drag(p.mouse)
		drag(func(phase engine.Phase, x, y int) *page { return p.finger(1, phase, x, y) })
	})
}

func TestFingersPlayAndDoNotScroll(t *testing.T) {
	p := clocked(t).do(chromedp.EmulateViewport(500, 700, chromedp.EmulateTouch)).show(controls).ready().run(`
		await clock.run(60, 0.1);
		equal(getComputedStyle(el.canvas).touchAction, "none", "touch-action");`)
	first, second := &input.TouchPoint{X: 160, Y: 190, ID: new(1.0)}, &input.TouchPoint{X: 300, Y: 190, ID: new(2.0)}
	p.touch(input.DispatchTouchEventTypeTouchStart, first).touch(input.DispatchTouchEventTypeTouchStart, first, second)
	second.Y = 70
	p.touch(input.DispatchTouchEventTypeTouchMove, first, second).run(`
		await until(async () => (await clock.frame(17), el.values.y === 50));
		equal([el.values.fingers, el.values.presses, el.values.x, scrollY], [2, 2, 500, 0], "two fingers");`)
	p.touch(input.DispatchTouchEventTypeTouchEnd).run(`
		await until(async () => (await clock.frame(17), el.values.fingers === 0));
		equal([el.values.presses, el.values.releases], [2, 1], "after they lift");`)
}

func TestAPauseMenuCostsOneFrameAnInput(t *testing.T) {
	p := clocked(t).show(controls).ready().run(`await clock.run(60, 0.1)`).click(`el`).tap("KeyP").run(`
		await clock.run(60, 0.1);
		equal([el.state, el.reason, clock.pending, pixels(el.canvas, 5, 5, 1, 1)[3]], ["paused", "scene", 0, 255], "paused");
		window.before = el.stats;`)
	p.click(`el`).run(`
		equal(clock.pending, 1, "requests after a click");
		await clock.frame(17);
		equal([el.values.menu, el.stats, clock.pending], [1, before, 0], "after its frame");`)
	p.tap("KeyP").run(`
		await clock.run(60, 0.2);
		equal([el.state, el.values.presses], ["running", 1], "resumed");`)
}

func TestEngines_TheExampleGamePlaysFromDisk(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		clocked(t).visit(fileURL(webDir, "index.html")).run(`ok($('a[href="dist/lantern/index.html"]'), "no link")`).
			visit(fileURL(webDir, "dist/lantern/index.html")).ready().run(`await clock.run(60, 0.1)`).tap("Space").run(`
			const { light } = el.values;
			await clock.run(60, 1);
			near(light - el.values.light, 1, 0.05, "the light burnt");
		`).tap("KeyP").run(`await clock.run(60, 0.1); equal(el.state, "paused", "after P")`)
	})
}
