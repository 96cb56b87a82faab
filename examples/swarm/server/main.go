// Command server serves Swarm with a leaderboard, whose scores it works out for itself from the players' recordings.
//
// It builds the game in the folder above it, so run it with "go run". The scores and the runs are in the SQLite file
// that -db names. A folder beside that keeps each build, so that its runs can still be checked and watched.
// Delete an old build to save room: its scores stay.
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
	"os/signal"
	"runtime"
	"sync"
	"syscall"
	"time"

	"github.com/frameloop/frameloop/verify"
)

// maxWorkers bounds the memory that checking takes, on a machine of any size.
const maxWorkers = 3

func main() {
	address := flag.String("addr", "localhost:8081", "the `ADDRESS` to listen on")
	file := flag.String("db", "swarm.db", "the SQLite `FILE` for the scores, which is made if need be")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := start(ctx, *address, *file)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func start(ctx context.Context, address, file string) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("%w; choose another with -addr", err)
	}
	scores, err := openStore(file)
	if err != nil {
		return err
	}
	defer scores.db.Close()
	all := &builds{dir: file + "-builds", verifiers: map[string]*verify.Verifier{}}
	if err := all.addCurrent(ctx); err != nil {
		return err
	}
	if _, err := all.verifier(ctx, all.current); err != nil {
		return err
	}
	return serve(ctx, listener, scores, all, all.judge)
}

// serve returns once the context has ended. What is unchecked then is checked after the next start.
func serve(ctx context.Context, listener net.Listener, scores *store, all *builds, j judge) error {
	b, err := newBoard(scores, j)
	if err != nil {
		return err
	}
	var workers sync.WaitGroup
	defer workers.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	for range min(runtime.GOMAXPROCS(0), maxWorkers) {
		workers.Go(func() { b.work(ctx) })
	}

	server := &http.Server{Handler: (&site{board: b, builds: all}).handler(), ReadTimeout: time.Minute, MaxHeaderBytes: 32 << 10}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	fmt.Printf("Swarm is at http://%s/ (Ctrl-C stops it)\n", listener.Addr())
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
