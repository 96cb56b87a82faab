package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/tool/bundle"
)

// A watcher keeps a handler up to date with a game's folder.
type watcher struct {
	tools   bundle.Toolchain
	pattern string
	out     io.Writer
	handler *handler

	sources   sources
	builtFrom string       // the fingerprint of the sources before the latest build
	built     bundle.Files // by the last build that succeeded
	buildErr  error        // of the latest build
	folder    staticFolder
	static    staticState
}

func newWatcher(ctx context.Context, tools bundle.Toolchain, pattern string, out io.Writer) (*watcher, error) {
	game, err := tools.FindGame(ctx, pattern)
	if err != nil {
		return nil, err
	}
	h, err := newHandler(tools, game.Static())
	if err != nil {
		return nil, err
	}
	return &watcher{tools: tools, pattern: pattern, out: out, handler: h, folder: staticFolder{static: game.Static()}}, nil
}

// refresh looks for changes, and builds again only if the Go program may have changed.
func (w *watcher) refresh(ctx context.Context) {
	first := w.built == nil && w.buildErr == nil
	static := w.folder.state()
	staticChanged := static.fingerprint != w.static.fingerprint
	// A build that failed may have lacked a static file to embed.
	rebuild := first || w.sources.fingerprint() != w.builtFrom || staticChanged && w.buildErr != nil
	if !rebuild && !staticChanged {
		return
	}
	if rebuild {
		w.build(ctx)
	}
	if ctx.Err() != nil {
		return
	}
	w.handler.update(w.built, static.fingerprint, errors.Join(w.buildErr, static.err))
	if staticChanged {
		w.reportStatic(static, rebuild)
	}
	w.static = static
}

func (w *watcher) build(ctx context.Context) {
	// First, so that a save during the build brings another.
	listErr := w.sources.find(ctx, w.tools, w.pattern)
	w.builtFrom = w.sources.fingerprint()
	began := time.Now()
	site, err := w.tools.Site(ctx, w.pattern)
	err = cmp.Or(err, listErr) // the compiler says it better
	w.buildErr = err
	switch {
	case ctx.Err() != nil:
	case err != nil:
		fmt.Fprintf(w.out, "The build failed:\n%v\n", err)
	default:
		w.built = site.Built
		fmt.Fprintf(w.out, "Built in %.1f s\n", time.Since(began).Seconds())
	}
}

func (w *watcher) reportStatic(static staticState, rebuilt bool) {
	for _, note := range static.leftOut {
		if !slices.Contains(w.static.leftOut, note) {
			fmt.Fprintln(w.out, "Left out", note)
		}
	}
	if static.err != nil {
		fmt.Fprintf(w.out, "The build failed:\n%v\n", static.err)
	} else if !rebuilt {
		fmt.Fprintln(w.out, "The static files changed")
	}
}
