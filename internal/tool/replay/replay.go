// Package replay plays a recording to a game in headless Chrome, where floats have the same bits as they had for the player.
package replay

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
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

// Run builds the game that pattern names, and plays the recording in file to its end, or to the tick of the options.
func Run(ctx context.Context, tools bundle.Toolchain, file, pattern string, o Options) (Result, error) {
	text, err := runfile.Read(file)
	if err != nil {
		return Result{}, err
	}
	goal, err := o.goal(text)
	if err != nil {
		return Result{}, err
	}
	game, err := tools.FindGame(ctx, pattern)
	if err != nil {
		return Result{}, err
	}
	tools.Inspect = o.Print != ""
	files, err := tools.Program(ctx, game.ImportPath)
	if err != nil {
		return Result{}, err
	}
	files[bundle.PageName], files["run.txt"] = []byte(page), []byte(text)

	result, err := play(ctx, handler(files, game.Static()), goal, o.Timeout.Duration())
	result.Game, result.wantsFields = game, o.Print != ""
	switch {
	case err != nil:
		return Result{}, err
	case result.Refusal != "":
		return Result{}, errors.New(cli.Printable(result.Refusal))
	case result.BadPath != "":
		return Result{}, fmt.Errorf(`after tick %d, %s; --print . lists all the fields`, result.Tick, cli.Printable(result.BadPath))
	case result.Picture != nil:
		return result, os.WriteFile(o.Screenshot, result.Picture, 0o666)
	}
	return result, nil
}

func play(ctx context.Context, site http.Handler, g goal, timeout time.Duration) (result Result, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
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
	argument, err := json.Marshal(g)
	if err != nil {
		return result, err
	}
	err = tab.Within(timeout, func() error { return tab.Eval("playRecording("+string(argument)+")", &result) })
	if errors.Is(err, context.DeadlineExceeded) {
		return result, fmt.Errorf("the replay was not over after %v%s; look for a tick that never ends, or raise --timeout", timeout, whereItHangs(tab))
	}
	return result, err
}

// whereItHangs ends the script that is running, and asks for the tick. It returns "" if the page does not answer even then.
func whereItHangs(tab *chrome.Page) string {
	var tick int
	err := tab.Within(10*time.Second, func() error {
		if err := tab.EndScript(); err != nil {
			return err
		}
		return tab.Eval("currentTick()", &tick)
	})
	if err != nil {
		return ""
	}
	return fmt.Sprint(", and was in tick ", tick)
}

func handler(files bundle.Files, static bundle.Static) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/")
		if data, found := files[name]; found {
			http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
		} else {
			serve.StaticFile(w, r, static, files)
		}
	}
}
