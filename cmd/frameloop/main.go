// Command frameloop starts, builds, serves, hosts, replays, verifies and checks games. Run it with --help.
package main

import (
	"cmp"
	"context"
	"flag"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"

	"github.com/frameloop/frameloop/internal/tool/bundle"
	"github.com/frameloop/frameloop/internal/tool/check"
	"github.com/frameloop/frameloop/internal/tool/check/capture"
	"github.com/frameloop/frameloop/internal/tool/cli"
	"github.com/frameloop/frameloop/internal/tool/diagnose"
	"github.com/frameloop/frameloop/internal/tool/host"
	"github.com/frameloop/frameloop/internal/tool/replay"
	"github.com/frameloop/frameloop/internal/tool/scaffold"
	"github.com/frameloop/frameloop/internal/tool/serve"
	"github.com/frameloop/frameloop/internal/tool/verifying"
)

type action = func(ctx context.Context, arguments []string) error

func main() {
	tool := cli.Tool{
		Name: "frameloop", Summary: "Frameloop runs games written in Go in a browser.", Version: version(),
		Commands: []cli.Command{newCommand, serveCommand, buildCommand, hostCommand, replayCommand, verifyCommand, checkCommand},
	}
	ctx, stop := cli.Interruptible()
	code := tool.Run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(code)
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(info.Main.Version, "(devel)") + " " + info.GoVersion
	}
	return "(unknown)"
}

// toolchainFlags adds the flags that every command that compiles a game has. The function that it returns obeys them.
func toolchainFlags(flags *flag.FlagSet) func(context.Context) (bundle.Toolchain, error) {
	noOptimize := flags.Bool("no-optimize", false, "leave the wasm as Go's linker wrote it, which is larger and slower")
	return func(ctx context.Context) (bundle.Toolchain, error) {
		tools, err := bundle.FindToolchain(ctx, ".")
		tools.NoOptimize = *noOptimize
		return tools, err
	}
}

// withToolchain is toolchainFlags for a command that always compiles.
func withToolchain(flags *flag.FlagSet, run func(context.Context, bundle.Toolchain, []string) error) action {
	findToolchain := toolchainFlags(flags)
	return func(ctx context.Context, args []string) error {
		tools, err := findToolchain(ctx)
		if err != nil {
			return err
		}
		return run(ctx, tools, args)
	}
}

var newCommand = cli.Command{
	Name: "new", Argument: "[DIR]", Failure: 1,
	Summary: "write a small game and its test",
	Details: "Writes a small playable game and its test in DIR, which is the current folder by\ndefault and must be inside a Go module. It never overwrites a file.",
	Flags: func(*flag.FlagSet) action {
		return func(ctx context.Context, args []string) error {
			return scaffold.New(ctx, cmp.Or(args[0], "."), os.Stdout)
		}
	},
}

var serveCommand = cli.Command{
	Name: "serve", Argument: "[PKG]", Failure: 1,
	Summary: "play a game, rebuilt on each save",
	Details: "Builds the game in PKG, or in the current folder, serves it on localhost with all of\n" +
		"its static/ folder, and opens a browser (BROWSER=none does not). A save rebuilds it\n" +
		"and reloads the page; a change in static/ only reloads. The new build replays the\n" +
		"run so far, so play goes on where it was. It has a relay for online play under rooms/.",
	Flags: func(flags *flag.FlagSet) action {
		var o serve.Options
		flags.StringVar(&o.Address, "addr", "", "the `ADDRESS` to listen on, which is loopback without --lan (default "+serve.DefaultAddress+", or a free port)")
		flags.BoolVar(&o.LAN, "lan", false, "let anyone on your network connect, to try the game on a phone")
		flags.Func("lag", "the round trip that its relay adds, as a `DURATION` such as 150ms", o.SetLag)
		flags.StringVar(&o.Replay, "replay", "", "begin by showing the recording in `FILE`")
		return withToolchain(flags, func(ctx context.Context, tools bundle.Toolchain, args []string) error {
			return serve.Game(ctx, tools, cmp.Or(args[0], "."), o, os.Stdout)
		})
	},
}

var buildCommand = cli.Command{
	Name: "build", Argument: "[PKG]", Failure: 1,
	Summary: "write a folder that runs anywhere",
	Details: "Builds the game in PKG, or in the current folder, into a folder that runs from disk\n" +
		"or from any static host. It uses the package's own index.html if there is one, and\n" +
		"adds all of its static/ folder. It never replaces a file that it did not write.",
	Flags: func(flags *flag.FlagSet) action {
		var to bundle.Destination
		flags.StringVar(&to.Dir, "o", "dist", "the `DIR` to write")
		flags.StringVar(&to.Zip, "zip", "", "also write a zip `FILE` for a portal such as itch.io, with index.html at the top")
		flags.StringVar(&to.Verifier, "verifier", "", "also write the game as a `FILE` with which a server can verify runs")
		names := flags.Bool("names", false, "keep the functions' names, for a browser's profiler")
		return withToolchain(flags, func(ctx context.Context, tools bundle.Toolchain, args []string) error {
			tools.Names = *names
			return tools.Build(ctx, cmp.Or(args[0], "."), to, os.Stdout)
		})
	},
}

var hostCommand = cli.Command{
	Name: "host", Argument: "DIR", Failure: 1,
	Summary: "serve a build, with a relay for online play",
	Details: "Serves the build in DIR, compressed, with a relay under rooms/ and a health check at\n" +
		"/healthz. It logs to standard error. On SIGTERM it opens no more rooms, and stops when\n" +
		"its matches have ended. Ctrl-C ends them at once.",
	Flags: func(flags *flag.FlagSet) action {
		var o host.Options
		flags.StringVar(&o.Address, "addr", "", "the `ADDRESS` to listen on, such as :8080 to let anyone connect (default "+serve.DefaultAddress+")")
		flags.Func("origin", "also let the pages of the origin at `URL` use the relay; it may repeat", o.AddOrigin)
		flags.BoolVar(&o.Relay.BehindProxy, "behind-proxy", false, "take players' addresses from X-Forwarded-For; only the proxy may be able to connect")
		return func(ctx context.Context, args []string) error {
			ctrlC, stop := signal.NotifyContext(context.Background(), os.Interrupt)
			defer stop()
			o.Dir = args[0]
			return host.Run(ctx, ctrlC, o, os.Stdout, slog.New(slog.NewTextHandler(os.Stderr, nil)))
		}
	},
}

var replayCommand = cli.Command{
	Name: "replay", Argument: "FILE [PKG]", Failure: 2,
	Summary: "run a recording in Chrome, exactly",
	Details: "Builds the game in PKG, or in the current folder, and plays the recording in FILE to\n" +
		"it in headless Chrome. Prints the final values, or the panic and its tick. Exits with\n" +
		"0 if it ran as recorded, 1 if it diverged or panicked, and 2 if it could not run.",
	Flags: func(flags *flag.FlagSet) action {
		o := replay.Options{Timeout: 300}
		flags.Var(&o.Timeout, "timeout", "the `SECONDS` after which to give up")
		flags.StringVar(&o.Screenshot, "screenshot", "", "write the last picture as a PNG `FILE`")
		flags.StringVar(&o.Print, "print", "", "list the scene's field at `PATH`, such as world.bugs[3], or . for all; * marks what the last tick changed")
		flags.Func("tick", "stop after tick `N`, and not at the end", o.SetTick)
		return withToolchain(flags, func(ctx context.Context, tools bundle.Toolchain, args []string) error {
			result, err := replay.Run(ctx, tools, args[0], cmp.Or(args[1], "."), o)
			if err != nil {
				return err
			}
			if result.Print(os.Stdout); result.Divergence != "" {
				diagnose.Print(ctx, os.Stdout, result.Game, args[0], result.DivergedBy)
			}
			if result.Failed() {
				return cli.Exit(1)
			}
			return nil
		})
	},
}

var verifyCommand = cli.Command{
	Name: "verify", Argument: "RECORDING [PKG]", Failure: 2,
	Summary: "recompute a run as a server does",
	Details: "Checks RECORDING against the rules, and plays it with no browser. With no flags, a\n" +
		"run may have only the first scene, 60 ticks a second and a player's own input.\n" +
		"Without --program it builds the game in PKG, or in the current folder.\n" +
		"Exits with 0 if the run is accepted, 1 if it is refused, and 2 if it could not run.",
	Flags: func(flags *flag.FlagSet) action {
		programFile := flags.String("program", "", "the `FILE` that build --verifier wrote")
		asJSON := flags.Bool("json", false, "print the result as JSON")
		rules, findToolchain := verifying.RuleFlags(flags), toolchainFlags(flags)
		return func(ctx context.Context, args []string) error {
			return verifying.Run(ctx, args[0], *rules, *asJSON, os.Stdout, func() ([]byte, *bundle.Package, error) {
				if *programFile != "" {
					program, err := os.ReadFile(*programFile)
					return program, nil, err
				}
				tools, err := findToolchain(ctx)
				if err != nil {
					return nil, nil, err
				}
				game, err := tools.FindGame(ctx, cmp.Or(args[1], "."))
				if err != nil {
					return nil, nil, err
				}
				program, err := tools.Verifier(ctx, game.ImportPath)
				return program, &game, err
			})
		}
	},
}

var checkCommand = cli.Command{
	Name: "check", Argument: "URL|FILE", Failure: 2,
	Summary: "test any page's frame timing in Chrome",
	Details: "Runs any page that animates in headless Chrome, at several refresh rates, through a\n" +
		"gap in frames, a hidden tab and a restart, and compares what it shows. Most pages\n" +
		"need no flags. --press, --hold, --click and --setup may repeat, and run in order.\n" +
		"Exits with 0 if nothing fails, 1 if a check fails, and 2 if it could not run.",
	Flags: func(flags *flag.FlagSet) action {
		o := check.DefaultOptions()
		flags.StringVar(&o.Probe, "probe", "", "judge not by pictures, but by a JavaScript `EXPRESSION` for a number that advances steadily")
		step := func(parse func(string) (capture.Step, error)) func(string) error {
			return func(text string) error {
				step, err := parse(text)
				o.Steps = append(o.Steps, step)
				return err
			}
		}
		flags.Func("press", "press a `KEY`, such as Space, ArrowUp or KeyW", step(capture.Press))
		flags.Func("hold", "hold a `KEY` down from then on, in place of the arrows and WASD", step(capture.Hold))
		flags.Func("click", "click the element that matches a `SELECTOR`", step(capture.Click))
		flags.Func("setup", "run some `JAVASCRIPT`", step(capture.Setup))
		flags.StringVar(&o.Root, "root", "", "serve the file from a `DIR` above its own")
		flags.StringVar(&o.ReportFile, "report", "", "also write an HTML `FILE` that shows what was found")
		flags.BoolVar(&o.Strict, "strict", false, "exit with 2 if no timing check could be made")
		flags.StringVar(&o.Restart, "restart", "", "the `JAVASCRIPT` that restarts the game")
		flags.Var(&o.Rates, "rates", "the refresh rates to try, as a `LIST` in Hz")
		flags.Var(&o.Length, "seconds", "the `SECONDS` that each measurement lasts")
		flags.Var(&o.Timeout, "timeout", "the `SECONDS` that the whole run may take; without it, it gives up after 30 s with no progress")
		asJSON := flags.Bool("json", false, "print the result as JSON")
		return func(ctx context.Context, args []string) error {
			report, err := check.Run(ctx, args[0], o, check.Progress(os.Stderr))
			if *asJSON {
				report.PrintJSON(os.Stdout)
			} else if len(report.Checks) > 0 {
				report.PrintTable(os.Stdout)
			}
			if err == nil && report.Failed() {
				return cli.Exit(1)
			}
			return err
		}
	},
}
