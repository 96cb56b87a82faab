// Command bench prints each measurement with its target; docs/performance.md has the method. It takes over half an hour, and wants an idle machine.
//
// It can also profile a scene:
//
//	go run ./internal/dev/cmd/bench -profile turned -count 100000 >turned.cpuprofile
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"os/signal"
	"strings"

	"github.com/frameloop/frameloop/internal/dev/bench"
)

func main() {
	log.SetFlags(0)
	only := flag.String("only", strings.Join(bench.Names(), ","), "the `rows` to measure, with commas between")
	scene := flag.String("profile", "", "print a CPU profile of this `scene` on the GPU, and no table")
	count := flag.Int("count", 10_000, "how many sprites the profiled scene has")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("bench takes no arguments; to choose rows, write -only %s", strings.Join(flag.Args(), ","))
	}
	if err := run(strings.Split(*only, ","), *scene, *count); err != nil {
		log.Fatal(err)
	}
}

func run(names []string, scene string, count int) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	runner, err := bench.NewRunner(ctx)
	if err != nil {
		return err
	}
	defer runner.Close()
	if scene != "" {
		return runner.Profile(os.Stdout, scene, count)
	}
	return runner.Report(os.Stdout, names)
}
