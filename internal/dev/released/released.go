// Package released checks that what earlier releases promised is still there.
//
// The lists in this folder have one fact a line. Tests gather today's facts from
// the compiler, the command and a real page, and fail if a listed one is missing.
// With -release they also add today's facts to the lists. Nothing removes one.
package released

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
)

var release = flag.Bool("release", false, "add today's facts to the lists of what is released")

// Check fails the test for each line of the list at path that is not among today's facts.
func Check(t testing.TB, path string, today []string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	listed := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	if len(listed) == 0 && !*release {
		t.Fatalf("%s is empty. Restore it from version control.", path)
	}
	for _, fact := range listed {
		if !slices.Contains(today, fact) {
			t.Errorf("released, but gone or changed: %s", fact)
		}
	}
	if !*release || t.Failed() {
		return
	}
	all := slices.Compact(slices.Sorted(slices.Values(today)))
	if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o666); err != nil {
		t.Fatal(err)
	}
}
