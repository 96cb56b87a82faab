// Package site builds this repository's own pages and packages.
package site

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/frameloop/frameloop/internal/tool/bundle"
	"github.com/frameloop/frameloop/web"
)

// Dist returns the contents of web/dist.
func Dist(ctx context.Context, tools bundle.Toolchain) (bundle.Files, error) {
	dist, err := tools.Program(ctx, bundle.Module+"/cmd/wasm")
	if err != nil {
		return nil, err
	}
	lab, err := tools.Program(ctx, bundle.Module+"/cmd/lab")
	if err != nil {
		return nil, err
	}
	dist.Add("lab/", lab)

	for _, name := range []string{"lantern", "cavern", "swarm", "floe"} {
		game, err := tools.Game(ctx, bundle.Module+"/examples/"+name)
		if err != nil {
			return nil, err
		}
		game["index.html"] = withHomeLink(game["index.html"])
		dist.Add(name+"/", game)
	}

	root, err := tools.Go(ctx, "list", "-m", "-f", "{{.Dir}}", bundle.Module)
	if err != nil {
		return nil, err
	}
	manual, err := Manual(os.DirFS(root))
	if err != nil {
		return nil, err
	}
	dist.Add("docs/", manual)

	pages, err := fs.Glob(web.Source, "src/pages/*.page.ts")
	if err != nil {
		return nil, err
	}
	for _, page := range pages {
		name := "pages/" + strings.TrimSuffix(path.Base(page), ".page.ts") + ".js"
		if dist[name], err = tools.Script(strings.TrimPrefix(page, "src/")); err != nil {
			return nil, err
		}
	}
	return dist, nil
}

// withHomeLink adds a link to the front page at the foot of an example's page. The example itself has none, as it is there to be copied.
func withHomeLink(page []byte) []byte {
	const link = `<a href="../../index.html" style="justify-self: center; padding: 12px; font: 15px/20px system-ui, sans-serif; color: #a9b4d0">Made with Frameloop: back to the site</a>`
	return bytes.Replace(page, []byte("</body>"), []byte(link+"</body>"), 1)
}
