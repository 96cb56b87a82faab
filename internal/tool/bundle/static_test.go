package bundle_test

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/dev/testmodule"
	"github.com/frameloop/frameloop/internal/service/assets/manifest"
	"github.com/frameloop/frameloop/internal/tool/bundle"
)

func TestDotfilesAndLinksThatLeadOutsideStayOut(t *testing.T) {
	home := t.TempDir()
	testmodule.Write(t, home, texts{
		"assets/music/a é#1.ogg": "tune", "assets/empty": "", "assets/help/index.html": "help",
		"assets/.env": "private", "assets/.git/config": "private", "assets/music/.DS_Store": "private",
		"notes.txt": "private", "assets-old/notes.txt": "private",
	})
	for link, target := range (texts{
		"static":           "assets",
		"assets/theme.ogg": "music/a é#1.ogg", "assets/songs": filepath.Join(home, "assets/music"),
		"assets/notes.txt": "../notes.txt", "assets/old": "../assets-old", "assets/up": "..", "assets/twice": "notes.txt",
		"assets/env": ".env", "assets/git": ".git", "assets/broken": "nowhere", "assets/self": "self", "assets/help/top": "..",
	}) {
		must(t, os.Symlink(target, filepath.Join(home, link)))
	}
	static := bundle.Static(filepath.Join(home, "static"))

	listing, err := static.List()
	must(t, err)
	var names []string
	for _, file := range listing.Files {
		names = append(names, file.Name)
	}
	want := texts{"music/a é#1.ogg": "tune", "songs/a é#1.ogg": "tune", "theme.ogg": "tune", "empty": "", "help/index.html": "help"}
	if !slices.Equal(names, slices.Sorted(maps.Keys(want))) {
		t.Errorf("published %q", names)
	}
	if notes := strings.Join(listing.LeftOut, "\n"); !strings.Contains(notes, "notes.txt: it is a link that leads out") || !strings.Contains(notes, ".env: its name") {
		t.Errorf("the notes are:\n%s", notes)
	}

	for name, text := range want {
		file, err := static.Open(name)
		must(t, err)
		if data, _ := io.ReadAll(file); string(data) != text {
			t.Errorf("%s holds %q", name, data)
		}
		file.Close()
	}
	for _, name := range []string{"", ".", "music", ".env", ".git/config", "env", "git/config", "notes.txt", "twice", "old/notes.txt", "up/notes.txt", "../notes.txt", "self"} {
		if _, err := static.Open(name); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("opening %q gave %v", name, err)
		}
	}
}

func TestANameThatCannotBePublishedIsAnError(t *testing.T) {
	for name, want := range (texts{
		"index.html":              "beside the Go files",
		"Index.HTML":              "collides with the index.html",
		"frameloop.js":            "collides with the frameloop.js",
		"MAIN.wasm/inside.txt":    "collides with the main.wasm",
		"main.wasm.JS":            "collides with the main.wasm.js",
		"third-party-notices.txt": "collides with the THIRD-PARTY-NOTICES.txt",
		`music\theme.ogg`:         "backslash",
	}) {
		dir := t.TempDir()
		testmodule.Write(t, dir, texts{name: ""})
		_, err := bundle.Static(dir).List()
		wantError(t, err, want)
	}
}

func TestWhatHostsWouldDropOrRefuse(t *testing.T) {
	t.Chdir(t.TempDir())
	publish := func(static texts) (printed string, hasNoJekyll bool) {
		testmodule.Write(t, "static", static)
		var out strings.Builder
		site := bundle.Site{Built: bundle.Files{"index.html": []byte("page")}, Static: "static"}
		must(t, site.Publish(t.Context(), bundle.Destination{Dir: "docs", Zip: "game.zip"}, &out))
		_, err := os.Stat("docs/.nojekyll")
		return out.String(), err == nil
	}
	if printed, hasNoJekyll := publish(texts{"my_music/a.ogg": ""}); hasNoJekyll || strings.Contains(printed, "itch.io") {
		t.Errorf("it wrote .nojekyll: %t, and printed:\n%s", hasNoJekyll, printed)
	}
	many := texts{}
	for i := range 999 {
		many[fmt.Sprint("_music/", i)] = ""
	}
	for range 2 {
		if printed, hasNoJekyll := publish(many); !hasNoJekyll || !strings.Contains(printed, "1002 files, and itch.io refuses") {
			t.Errorf("it wrote .nojekyll: %t, and printed:\n%s", hasNoJekyll, printed)
		}
	}
}

func TestJekyllRewritesNothingAndAnyChangeOfAFileShows(t *testing.T) {
	t.Chdir(t.TempDir())
	publish := func(binaryMap string) string {
		testmodule.Write(t, "static", texts{"map.bin": binaryMap, "story.yml": "---\ntitle: a\n---\n"})
		site := bundle.Site{Built: bundle.Files{"main.wasm": []byte(manifest.Build)}, Static: "static"}
		must(t, site.Publish(t.Context(), bundle.Destination{Dir: "docs"}, io.Discard))
		text, err := os.ReadFile("docs/" + manifest.Name)
		must(t, err)
		return string(text)
	}
	if publish("\x00\r\x00\x00") == publish("\x00\x00\r\x00") {
		t.Error("the manifest is the same for two maps")
	}
	_, err := os.Stat("docs/.nojekyll")
	must(t, err)

	// In a folder of a larger site, that file does not count.
	m, _ := manifest.Parse(publish(""))
	copies := texts{}
	for _, e := range m.Entries {
		if data, err := os.ReadFile("docs/" + e.Copy); err == nil {
			copies[e.Name] = string(data)
		}
	}
	if want := (texts{"story.yml": "\x00---\ntitle: a\n---\n"}); !maps.Equal(copies, want) {
		t.Errorf("the copies are %q", copies)
	}
}
