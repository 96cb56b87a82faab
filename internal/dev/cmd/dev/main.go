// Command dev does the Makefile's work, from the repository's root.
//
//	dev build    writes web/dist
//	dev run      builds, serves web on loopback (ADDR names the address) and opens a browser
//	dev package  writes the npm tarball and the zip to build
//	dev chrome   prints where Chrome is, or fails
package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"

	"github.com/frameloop/frameloop/internal/dev/site"
	"github.com/frameloop/frameloop/internal/tool/bundle"
	"github.com/frameloop/frameloop/internal/tool/chrome"
	"github.com/frameloop/frameloop/internal/tool/cli"
	"github.com/frameloop/frameloop/internal/tool/serve"
	"github.com/frameloop/frameloop/online/relay"
)

func main() {
	ctx, stop := cli.Interruptible()
	err := dispatch(ctx, strings.Join(os.Args[1:], " "))
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func dispatch(ctx context.Context, command string) error {
	switch command {
	case "build":
		return write(ctx, "web/dist", site.Dist)
	case "package":
		return write(ctx, "build", site.Packages)
	case "run":
		return run(ctx)
	case "chrome":
		path, err := chrome.Find()
		if err == nil {
			fmt.Println(path)
		}
		return err
	}
	return errors.New("usage: dev build | run | package | chrome")
}

func write(ctx context.Context, dir string, build func(context.Context, bundle.Toolchain) (bundle.Files, error)) error {
	tools, err := bundle.FindToolchain(ctx, ".")
	if err != nil {
		return err
	}
	files, err := build(ctx, tools)
	if err != nil {
		return err
	}
	if err := files.Write(dir); err != nil {
		return err
	}
	fmt.Print(files.Sizes(dir))
	return nil
}

func run(ctx context.Context) error {
	listener, err := serve.Listen(os.Getenv("ADDR"))
	if err != nil {
		return err
	}
	if err := write(ctx, "web/dist", site.Dist); err != nil {
		return err
	}
	fmt.Printf("\nFrameloop is at %s (Ctrl-C stops it)\n", serve.URL(listener))
	serve.OpenBrowser(serve.URL(listener))
	rooms := relay.New(relay.Config{})
	defer rooms.Close()
	return serve.Run(ctx, listener, serve.WithRooms(http.FileServer(http.Dir("web")), rooms))
}
