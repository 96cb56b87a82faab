// Command bench prints the table in docs/performance.md. It takes a few minutes, and wants an idle machine.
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
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("bench takes no arguments; to choose rows, write -only %s", strings.Join(flag.Args(), ","))
	}
	if err := run(strings.Split(*only, ",")); err != nil {
		log.Fatal(err)
	}
}

func run(names []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	runner, err := bench.NewRunner(ctx)
	if err != nil {
		return err
	}
	defer runner.Close()
	return runner.Report(os.Stdout, names)
}
