// Package replay plays a recording to a game in headless Chrome, where floats have the same bits as they had for the player.
package replay

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/frameloop/frameloop/internal/tool/bundle"
	"github.com/frameloop/frameloop/internal/tool/chrome"
	"github.com/frameloop/frameloop/internal/tool/cli"
	"github.com/frameloop/frameloop/internal/tool/runfile"
	"github.com/frameloop/frameloop/internal/tool/serve"
)

//go:embed driver.ts
var driver string

// page replaces the game's own, which could start the loop or send it messages. The recording has all that the scene needs.
const page = `<!doctype html><link rel="icon" href="data:,"><script src="frameloop.js"></script><body>`

// Run builds the game that pattern names, and plays the recording in file to its end. The timeout does not count the build.
func Run(ctx context.Context, tools bundle.Toolchain, file, pattern string, timeout time.Duration) (Result, error) {
	text, err := runfile.Read(file)
	if err != nil {
		return Result{}, err
	}
	game, err := tools.FindGame(ctx, pattern)
	if err != nil {
		return Result{}, err
	}
	files, err := tools.Program(ctx, game.ImportPath)
	if err != nil {
		return Result{}, err
	}
	files[bundle.PageName], files["run.txt"] = []byte(page), []byte(text)

	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	result, err := play(ctx, handler(files, game.Static()))
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return Result{}, fmt.Errorf("the replay was not over after %v; look for a tick that never ends, or raise --timeout", timeout)
	case err == nil && result.Refusal != "":
		return Result{}, errors.New(cli.Printable(result.Refusal))
	}
	return result, err
}

func play(ctx context.Context, site http.Handler) (result Result, err error) {
	listener, err := serve.Listen("0")
	if err != nil {
		return result, err
	}
	go func() { _ = serve.Run(ctx, listener, site) }() // if it fails, so does the page

	browser, err := chrome.Launch(ctx)
	if err != nil {
		return result, err
	}
	defer browser.Close()
	tab, err := browser.NewPage()
	if err != nil {
		return result, err
	}
	defer tab.Close()
	if err := errors.Join(tab.AddTypeScript(driver), tab.Navigate(serve.URL(listener)+bundle.PageName)); err != nil {
		return result, err
	}
	err = tab.Eval("playRecording()", &result)
	return result, err
}

func handler(files bundle.Files, static bundle.Static) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/")
		if data, found := files[name]; found {
			http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
		} else {
			serve.ServeStatic(w, r, static, files)
		}
	}
}
