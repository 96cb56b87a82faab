// Package diagnose looks for the cause of a divergence. It builds the game natively with package frametest, whose
// diagnose.go plays the recording as Deterministic does.
package diagnose

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"time"

	"github.com/frameloop/frameloop/internal/tool/bundle"
	"github.com/frameloop/frameloop/internal/tool/cli"
)

// Advice is for when the game's source is not at hand, or does not run natively.
const Advice = "For the tick and the field where it begins, give the recording to frametest.Deterministic in a test of the game."

const timeout = 2 * time.Minute

// Print plays the recording in a file up to a tick, several times, and says where the plays first differ.
func Print(ctx context.Context, out io.Writer, game bundle.Package, file string, lastTick int) {
	fmt.Fprintln(out, "\nTo find where it begins, the run is now played several times, with and without Draw.")
	finding, err := run(ctx, game, file, lastTick)
	if err != nil {
		fmt.Fprintf(out, "That did not work: %s\n%s\n", cli.Printable(err.Error()), Advice)
		return
	}
	fmt.Fprint(out, cli.Printable(finding))
}

func run(ctx context.Context, game bundle.Package, file string, lastTick int) (finding string, err error) {
	if file, err = filepath.Abs(file); err != nil {
		return "", err
	}
	temp, err := os.MkdirTemp("", "frameloop-diagnose")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(temp)
	program, err := build(ctx, game, temp)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	play := exec.CommandContext(ctx, program)
	play.Dir, play.Env = game.Dir, append(os.Environ(), "FRAMETEST_DIAGNOSE_FILE="+file, "FRAMETEST_DIAGNOSE_TICK="+strconv.Itoa(lastTick))
	printed, err := play.Output()
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return "", fmt.Errorf("it was not over after %v", timeout)
	}
	return string(printed), err
}

func build(ctx context.Context, game bundle.Package, temp string) (program string, err error) {
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {filepath.Join(game.Dir, "frameloop_diagnose.go"): filepath.Join(temp, "added.go")}})
	if err != nil {
		return "", err
	}
	added := "package main\n\nimport _ " + strconv.Quote(bundle.Module+"/frametest") + "\n"
	if err := (bundle.Files{"overlay.json": overlay, "added.go": []byte(added)}).Write(temp); err != nil {
		return "", err
	}
	program = filepath.Join(temp, "game.exe")
	command := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-overlay", filepath.Join(temp, "overlay.json"), "-o", program, "--", game.ImportPath)
	command.Env = append(os.Environ(), "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH)
	if printed, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("the game builds only for a browser:\n%s", printed)
	}
	return program, nil
}
