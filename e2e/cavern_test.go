package e2e

import (
	"testing"

	"github.com/frameloop/frameloop/internal/dev/engine"
)

func TestEngines_CavernPlaysFromDisk(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		p := clocked(t).resize(640, 400, 1).visit(fileURL(webDir, "dist/cavern/index.html")).ready().run(`
			ok([...document.fonts].some((font) => font.status === "loaded"), "the font did not load");
			await clock.run(30, 0.1);`)
		p.hold("ArrowRight").run(`
			await clock.run(30, 1.5);
			equal(el.values.gems, 2, "the gems after a run");
			window.floor = el.values.y;

			const row = pixels(el.canvas, 0, Math.round(0.6 * el.canvas.height) + 2, el.canvas.width, 1);
			const green = row.filter((level, i) => i % 4 === 1 && level > 140 && level > row[i - 1] + 40).length;
			ok(green > 200, "the layer's moss covers only " + green + " pixels of the floor");`)
		p.hold("Space").run(`
			await clock.run(30, 0.3);
			ok(el.values.y < floor - 40, "a jump reached " + el.values.y);`)

		// WebKit has no touch, so it ends here.
		p.release("ArrowRight").release("Space").resize(375, 667, 2).run(`
			await clock.run(30, 1);
			window.from = { ...el.values };`)
		p.finger(1, engine.Down, 32, 400).finger(2, engine.Down, 343, 400).run(`
			await until(async () => (await clock.frame(33), el.values.x < from.x - 10 && el.values.y < from.y - 40));`)
	})
}
