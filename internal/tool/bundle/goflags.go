package bundle

import (
	"regexp"
	"strings"
)

// buildFlags returns the flags for go build. A flag on the command line replaces the
// same one in GOFLAGS, so each of the user's that has a default here is repeated after it.
func (t Toolchain) buildFlags(goflags string) []string {
	stripFlags := "-s -w" // leave out the functions' names and the debugging data
	if t.Names {
		stripFlags = "-w"
	}
	flags := []string{"-trimpath", "-ldflags=" + stripFlags}
	tags := ""
	for _, flag := range splitGoflags(goflags) {
		switch name, value, _ := strings.Cut(strings.TrimLeft(flag, "-"), "="); name {
		case "trimpath":
			flags = append(flags, flag)
		case "ldflags":
			flags = append(flags, "-ldflags="+withStripFlags(value, stripFlags))
		case "tags":
			tags = strings.ReplaceAll(value, " ", ",") // the go command takes either, but not both
		}
	}
	if t.Inspect {
		flags = append(flags, "-tags="+tags+",frameloop_inspect")
	}
	return flags
}

// withStripFlags adds to a value of the form "[pattern=]flags", as only the last -ldflags that matches a package counts.
// The user's flags come last, so that they can undo ours.
func withStripFlags(value, stripFlags string) string {
	pattern, flags, found := strings.Cut(value, "=")
	if !found || strings.HasPrefix(strings.TrimSpace(value), "-") {
		return stripFlags + " " + value
	}
	return pattern + "=" + stripFlags + " " + flags
}

// goflag matches a word as the go command reads it: a quote counts only at the start, and nothing is escaped.
var goflag = regexp.MustCompile(`'([^']*)'|"([^"]*)"|(\S+)`)

func splitGoflags(goflags string) (words []string) {
	for _, match := range goflag.FindAllStringSubmatch(goflags, -1) {
		words = append(words, match[1]+match[2]+match[3])
	}
	return words
}
