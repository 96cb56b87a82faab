// Command server serves Swarm with a leaderboard, whose scores it works out for itself from the players' recordings.
//
// It builds the game in the folder above it, so run it with "go run". It keeps its scores in memory.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path"
	"path/filepath"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/frameloop/frameloop/verify"
)

func main() {
	address := flag.String("addr", "localhost:8081", "the `ADDRESS` to listen on")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, *address)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, address string) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("%w; choose another with -addr", err)
	}
	dir, err := os.MkdirTemp("", "swarm-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	verifier, err := build(ctx, dir)
	if err != nil {
		return err
	}
	defer verifier.Close()

	server := &http.Server{Handler: newSite(newBoard(verifier), os.DirFS(filepath.Join(dir, "dist"))), ReadTimeout: time.Minute}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	fmt.Printf("Swarm is at http://%s/ (Ctrl-C stops it)\n", listener.Addr())
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// build writes the game to dir/dist, and returns its verifier. Both come from one build, so they agree.
func build(ctx context.Context, dir string) (*verify.Verifier, error) {
	info, _ := debug.ReadBuildInfo()
	file := filepath.Join(dir, "verifier.wasm")
	command := exec.CommandContext(ctx, "go", "run", "github.com/frameloop/frameloop/cmd/frameloop",
		"build", "-o", filepath.Join(dir, "dist"), "--verifier", file, path.Dir(info.Path))
	if output, err := command.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("the game could not be built (%w); run this inside its module:\n%s", err, output)
	}
	program, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return verify.New(ctx, program)
}
