// Package cli reads a command line of the form "tool command [flags] [arguments]",
// with the flags on either side of the arguments.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/text/suggest"
)

// A Tool is a program with commands.
type Tool struct {
	Name, Summary, Version string
	Commands               []Command
}

// A Command takes flags and a few arguments.
type Command struct {
	Name, Argument   string // Argument has a word for each, in brackets if it may be left out
	Summary, Details string
	// Flags defines the flags, and returns what to run once they are read. An argument that was left out is "".
	Flags func(*flag.FlagSet) func(ctx context.Context, arguments []string) error
	// Failure is the exit code for an error that has none of its own.
	Failure int
}

// An Exit is an error that only sets the exit code: the command has printed its own message.
type Exit int

func (e Exit) Error() string { return fmt.Sprint("exit status ", int(e)) }

const usageExit = 2

// Run runs the command that args name, and returns the exit code.
func (t Tool) Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	if len(args) == 0 {
		t.printHelp(stderr)
		return usageExit
	}
	if strings.TrimLeft(args[0], "-") == "help" && len(args) > 1 {
		args = []string{args[1], "--help"}
	}
	name := strings.TrimLeft(args[0], "-")
	switch {
	case name == "help" || name == "h":
		t.printHelp(stdout)
		return 0
	case name == "version" && (slices.Contains(args, "--help") || slices.Contains(args, "-h")):
		fmt.Fprintf(stdout, "Usage: %s version\n\nPrints the version of %[1]s.\n", t.Name)
		return 0
	case name == "version":
		fmt.Fprintln(stdout, t.Name, t.Version)
		return 0
	}
	i := slices.IndexFunc(t.Commands, func(c Command) bool { return c.Name == args[0] })
	if i < 0 {
		names := []string{"help", "version"}
		for _, c := range t.Commands {
			names = append(names, c.Name)
		}
		fmt.Fprintf(stderr, "%s: there is no command %q. %s\nRun \"%[1]s --help\" for the list.\n", t.Name, args[0], suggest.DidYouMean(name, names))
		return usageExit
	}
	return t.run(ctx, t.Commands[i], args[1:], stdout, stderr)
}

func (t Tool) run(ctx context.Context, c Command, args []string, stdout, stderr io.Writer) int {
	title := t.Name + " " + c.Name
	flags := flag.NewFlagSet(title, flag.ContinueOnError)
	run := c.Flags(flags)
	arguments, err := parse(flags, args, strings.Fields(c.Argument))
	switch {
	case errors.Is(err, flag.ErrHelp):
		c.printHelp(stdout, flags)
		return 0
	case errors.Is(err, errVersion):
		fmt.Fprintln(stdout, t.Name, t.Version)
		return 0
	case err != nil:
		fmt.Fprintf(stderr, "%s: %v\nRun \"%[1]s --help\" for its usage.\n", title, err)
		return usageExit
	}

	err = run(ctx, arguments)
	if exit, ok := errors.AsType[Exit](err); ok || err == nil {
		return int(exit)
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	fmt.Fprintf(stderr, "%s: %v\n", title, err)
	return c.Failure
}

var errVersion = errors.New("the version was asked for")

// parse sets the flags, and returns as many arguments as are wanted.
func parse(flags *flag.FlagSet, args, wanted []string) ([]string, error) {
	var given []string
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		var err error
		switch {
		case arg == "--":
			given, args = append(given, args...), nil
		case len(arg) > 1 && arg[0] == '-':
			if args, err = setFlag(flags, arg, args); err != nil {
				return nil, err
			}
		default:
			given = append(given, arg)
		}
	}
	switch {
	case len(given) > len(wanted):
		names := strings.NewReplacer("[", "", "]", "").Replace(strings.Join(wanted, " and one "))
		return nil, fmt.Errorf("takes one %s, and got %d: %q", names, len(given), given)
	case len(given) < len(wanted) && !strings.HasPrefix(wanted[len(given)], "["):
		return nil, fmt.Errorf("needs a %s", wanted[len(given)])
	}
	return append(given, make([]string, len(wanted)-len(given))...), nil
}

// setFlag sets one flag, and returns the arguments that it did not take.
func setFlag(flags *flag.FlagSet, arg string, rest []string) ([]string, error) {
	spelled, value, hasValue := strings.Cut(arg, "=")
	name := strings.TrimLeft(spelled, "-")
	f := flags.Lookup(name)
	switch {
	case name == "help" || name == "h":
		return nil, flag.ErrHelp
	case name == "version":
		return nil, errVersion
	case f == nil:
		var names []string
		flags.VisitAll(func(f *flag.Flag) { names = append(names, f.Name) })
		return nil, fmt.Errorf("there is no flag %s. Did you mean %s?", spelled, dashed(suggest.Nearest(name, append(names, "help"))))
	case hasValue:
	case isBool(f):
		value = "true"
	case len(rest) == 0:
		return nil, fmt.Errorf("%s needs a value", spelled)
	default:
		value, rest = rest[0], rest[1:]
	}
	if err := f.Value.Set(value); err != nil {
		return nil, fmt.Errorf("%s %q: %w", spelled, value, err)
	}
	return rest, nil
}

func isBool(f *flag.Flag) bool {
	b, ok := f.Value.(interface{ IsBoolFlag() bool })
	return ok && b.IsBoolFlag()
}

func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}
