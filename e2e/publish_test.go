package e2e

import (
	"archive/zip"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
)

// testPortal uploads a zip as to a portal, which unpacks it deep in another origin and frames it.
func (w testModule) testPortal(t *testing.T) {
	command(t, w.dir, w.tool, "new", "jam")
	write(t, filepath.Join(w.dir, "jam"), map[string]string{
		"index.html": `<!doctype html><link rel="stylesheet" href="look/my style.css"><script src="frameloop.js"></script>
			<frame-loop autoplay autofocus></frame-loop><script src="report.js"></script>`,
		"static/look/my style.css": `body { color: rgb(1, 2, 3) }`,
		"static/report.js": `setInterval(() => parent.postMessage(
			{ color: getComputedStyle(document.body).color, ...document.querySelector("frame-loop").values }, "*"), 20)`,
	})
	command(t, w.dir, w.tool, "build", "jam", "-o", "jam/dist", "--zip", "jam.zip")

	p, unpacked := newPage(t), t.TempDir()
	archive, err := zip.OpenReader(filepath.Join(w.dir, "jam.zip"))
	p.must(err)
	defer archive.Close()
	p.must(os.CopyFS(unpacked, archive))
	const folder = "/html/1234567/"
	host := httptest.NewServer(http.StripPrefix(folder, http.FileServer(http.Dir(unpacked))))
	t.Cleanup(host.Close)

	p.expect("Blocked autofocusing") // Chrome says so of that attribute on any element in such a frame
	p.show(`<script>onmessage = ({ data }) => window.game = data</script>
		<iframe width="750" height="450" src="` + host.URL + folder + `index.html"></iframe>`).run(`
		await until(() => window.game?.paddle);
		equal($("iframe").contentDocument, null, "the frame's document, from the portal");
		equal(game.color, "rgb(1, 2, 3)", "the colour from the stylesheet");
		window.first = game.paddle;
	`).click(`$("iframe")`).hold("ArrowLeft").run(`await until(() => game.paddle < first - 50)`)
}

// openManyTabs opens more tabs than a browser has connections for one server, and changes a static file.
// The page opens them itself, as each of newPage's has a profile, and so connections, of its own.
func (w testModule) openManyTabs(t *testing.T, p *page) {
	write(t, w.dir, map[string]string{"static/version.js": "version = 1", "static/opener.html": `<link rel="icon" href="data:,">`})
	write(t, w.dir, map[string]string{"index.html": `<link rel="icon" href="data:,"><script src="version.js"></script>`})
	var opener string
	p.across(`window.version === 1`).read(&opener, `return location.href + "opener.html"`)
	p.visit(opener).run(`
		window.tabs = [];
		while (tabs.length < 7) {
			tabs.push(open("/"));
			await until(() => tabs.at(-1).version === 1 && tabs.at(-1).document.readyState === "complete");
		}`)
	write(t, w.dir, map[string]string{"static/version.js": "version = 22"})
	p.run(`await until(() => tabs.every((tab) => tab.version === 22)); tabs.forEach((tab) => tab.close())`)
}
