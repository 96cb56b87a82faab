package e2e

import (
	"net/http"
	"net/http/httptest"
	"testing"

	rooms "github.com/frameloop/frameloop/internal/tool/serve"
	"github.com/frameloop/frameloop/online/relay"
)

func TestExtended_FloePlaysFromDiskAndByALink(t *testing.T) {
	clocked(t).resize(400, 400, 1).visit(fileURL(webDir, "dist/floe/index.html")).ready().run(`
		await until(async () => (await clock.frame(33), el.stats.ticks > 0));`).tap("Space").tap("Enter").run(`
		await until(async () => (await clock.frame(33), el.values.players === 2));`)

	site := httptest.NewServer(rooms.WithRooms(http.FileServer(http.Dir(webDir)), relay.New(relay.Config{})))
	t.Cleanup(site.Close)
	for seat := range 2 {
		newPage(t).resize(300, 300, 1).visit(site.URL+"/dist/floe/?room=abc").ready().run(`
			await until(() => el.values.players === %d + 1);
			equal(el.values.seat, %[1]d, "the seat");`, seat)
	}
}
