package bundle_test

import (
	"archive/zip"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/dev/testmodule"
	"github.com/frameloop/frameloop/internal/tool/bundle"
)

type texts = testmodule.Texts

var must = testmodule.Must

const record = ".frameloop-build.json"

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want an error with %q", err, text)
	}
}

// publish publishes, from the current folder, a site whose files all hold a version.
func publish(t *testing.T, version string, to bundle.Destination) error {
	site := bundle.Site{Static: "static", Built: bundle.Files{"index.html": []byte(version + "\n"), "main.wasm": []byte(version + "\n")}}
	return site.Publish(t.Context(), to, io.Discard)
}

func toolchain(t *testing.T) bundle.Toolchain {
	t.Helper()
	tools, err := bundle.FindToolchain(t.Context(), ".")
	must(t, err)
	return tools
}

var toDist = bundle.Destination{Dir: "dist"}

func contents(t *testing.T, dir string) texts {
	t.Helper()
	return testmodule.Read(t, os.DirFS(dir))
}

func wantContents(t *testing.T, dir string, want texts) {
	t.Helper()
	got := contents(t, dir)
	delete(got, record)
	if !maps.Equal(got, want) {
		t.Errorf("%s holds %q, want %q", dir, got, want)
	}
}

// wantRefusal checks that an attempt fails and changes no file in the current folder.
func wantRefusal(t *testing.T, text string, attempt func() error) {
	t.Helper()
	before := contents(t, ".")
	wantError(t, attempt(), text)
	if !maps.Equal(contents(t, "."), before) {
		t.Errorf("files changed, though the error was to be %q", text)
	}
}

func TestAFileThatWeDidNotWriteIsNeverReplaced(t *testing.T) {
	for name, want := range (texts{
		"index.html":       "index.html is not from an earlier build",
		"main.wasm":        "main.wasm is not from an earlier build",
		"old.css":          "old.css is not from an earlier build",
		"new.css":          "new.css is not from an earlier build",
		"new.css/mine.txt": "new.css is not from an earlier build",
		"music":            "music is not from an earlier build",
		record:             "is damaged",
	}) {
		t.Chdir(t.TempDir())
		testmodule.Write(t, "static", texts{"old.css": "1"})
		must(t, publish(t, "1", toDist))
		testmodule.Write(t, "static", texts{"new.css": "2", "music/theme.ogg": "2"})
		testmodule.Write(t, "dist", texts{name: "mine"})
		wantRefusal(t, want, func() error { return publish(t, "2", bundle.Destination{Dir: "dist", Zip: "game.zip"}) })
	}
}

func TestALinkInTheOutputIsTheUsers(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, publish(t, "1", toDist))
	must(t, os.Rename("dist/index.html", "page.html"))
	must(t, os.Symlink("../page.html", "dist/index.html"))
	wantRefusal(t, "would be replaced", func() error { return publish(t, "2", toDist) })
}

func TestWhatHasLeftStaticGoesIfItIsOursAndUnchanged(t *testing.T) {
	t.Chdir(t.TempDir())
	testmodule.Write(t, "dist", texts{"CNAME": "mine", "same.css": "1"})
	testmodule.Write(t, "static", texts{"a/b/gone.ogg": "1", "edited.css": "1", "same.css": "1", "was-file": "1", "was-folder/x": "1", "Case.png": "1"})
	must(t, publish(t, "1", toDist))
	testmodule.Write(t, "dist", texts{"edited.css": "mine"})

	must(t, os.RemoveAll("static"))
	testmodule.Write(t, "static", texts{"was-file/x": "2", "was-folder": "2", "case.png": "2"})
	must(t, publish(t, "2", toDist))
	wantContents(t, "dist", texts{
		"index.html": "2\n", "main.wasm": "2\n", "was-file/x": "2", "was-folder": "2", "case.png": "2",
		"CNAME": "mine", "edited.css": "mine", "same.css": "1",
	})
	if _, err := os.Stat("dist/a"); err == nil {
		t.Error("an empty folder is left")
	}
}

// The record is spelt out, as users keep folders that hold it.
func TestTheRecordOutlastsGitAndReachesNothingOutside(t *testing.T) {
	t.Chdir(t.TempDir())
	const oneAndNewline = `"4355a46b19d348dc2f57c046f8ef63d4538ebb936000f3c9ee954a27460dd865"`
	testmodule.Write(t, ".", texts{
		"dist/" + record:  `{"files": {"index.html": ` + oneAndNewline + `, "../mine.txt": ` + oneAndNewline + "}}\r\n",
		"dist/index.html": "1\r\n", "mine.txt": "1\n",
	})
	must(t, publish(t, "2", toDist))
	if got := contents(t, "."); got["dist/index.html"] != "2\n" || got["mine.txt"] != "1\n" {
		t.Errorf("the files are %q", got)
	}
}

func TestTheZipHoldsTheGameAloneAndIsReplacedOnlyIfOurs(t *testing.T) {
	t.Chdir(t.TempDir())
	testmodule.Write(t, ".", texts{"static/music/thème.ogg": "tune", "static/.DS_Store": "", "dist/mine.txt": "mine"})
	to := bundle.Destination{Dir: "dist", Zip: "dist/game.zip"}
	must(t, publish(t, "1", to))
	must(t, publish(t, "2", to))
	archive, err := zip.OpenReader(to.Zip)
	must(t, err)
	defer archive.Close()
	if got := testmodule.Read(t, archive); !maps.Equal(got, texts{"index.html": "2\n", "main.wasm": "2\n", "music/thème.ogg": "tune"}) {
		t.Errorf("the zip holds %q", got)
	}

	// An archiver that adds or removes a file keeps the comment.
	var edited strings.Builder
	w := zip.NewWriter(&edited)
	must(t, w.Copy(archive.File[0]))
	must(t, w.SetComment(archive.Comment))
	must(t, w.Close())
	for _, mine := range []string{edited.String(), "my notes", ""} {
		testmodule.Write(t, ".", texts{to.Zip: mine})
		wantRefusal(t, "game.zip is not from an earlier build", func() error { return publish(t, "3", to) })
	}
}

func TestPlacesThatCannotBeWrittenTo(t *testing.T) {
	t.Chdir(t.TempDir())
	testmodule.Write(t, ".", texts{"static/static/a.css": "", "file": "", "folder/a": ""})
	must(t, os.Symlink("static", "link"))
	for to, want := range map[bundle.Destination]string{
		{Dir: "static"}:                           "is inside static",
		{Dir: "link/new/dist"}:                    "is inside static",
		{Dir: "."}:                                "is inside static",
		{Dir: "file"}:                             "is a file",
		{Dir: "dist", Zip: "static/game.zip"}:     "is inside static",
		{Dir: "dist", Zip: "dist/Index.html"}:     "collides",
		{Dir: "dist", Verifier: "dist/main.wasm"}: "collides",
		{Dir: "dist", Verifier: "file"}:           "is not a verifier",
		{Dir: "dist", Zip: "dist"}:                "collides",
		{Dir: "dist", Zip: "folder"}:              "is a folder",
		{Dir: "dist", Zip: "new/"}:                "is a folder",
		{Dir: "dist", Zip: "file/game.zip"}:       "that can be written",
	} {
		wantRefusal(t, want, func() error { return publish(t, "1", to) })
	}
}

func TestAFolderWithNoRecordIsRefusedWithTheRemedy(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, publish(t, "1", toDist))
	must(t, os.Remove("dist/"+record))
	wantRefusal(t, "has no "+record+", by which a build knows its own files.\nNothing was written. Move or delete", func() error { return publish(t, "2", toDist) })
}

func TestOnlyAbandonedTemporaryFoldersAreCleared(t *testing.T) {
	t.Chdir(t.TempDir())
	kept := texts{fmt.Sprintf(".frameloop-tmp-%d-1/a", os.Getpid()): "a running build's", ".frameloop-tmp-notes/a": "mine"}
	testmodule.Write(t, "dist", kept)
	const noProcess = 1<<31 - 1
	testmodule.Write(t, "dist", texts{fmt.Sprintf(".frameloop-tmp-%d-1/main.wasm", noProcess): "a killed build's"})
	must(t, publish(t, "1", toDist))
	kept["index.html"], kept["main.wasm"] = "1\n", "1\n"
	wantContents(t, "dist", kept)
}

func TestTheStaticFolderIsTheOneBesideTheGame(t *testing.T) {
	testmodule.Enter(t)
	testmodule.Write(t, ".", texts{"static/other.css": "", "two/main.go": testmodule.Main, "two/static/music/a.ogg": "tune", "two/static/.env": ""})
	want := []string{bundle.NoticesName, "frameloop.js", "index.html", "main.wasm", "main.wasm.js", "music/a.ogg"}

	var out strings.Builder
	must(t, toolchain(t).Build(t.Context(), "two", toDist, &out))
	if got := slices.Sorted(maps.Keys(contents(t, "dist"))); !slices.Equal(got, append([]string{record}, want...)) {
		t.Errorf("dist holds %q", got)
	}
	if !strings.Contains(out.String(), "1 file from static") || !strings.Contains(out.String(), ".env: its name begins with a dot") {
		t.Errorf("it printed:\n%s", &out)
	}

	// This is how the project's own site builds its example.
	files, err := toolchain(t).Game(t.Context(), "example.com/game/two")
	must(t, err)
	if !slices.Equal(files.Names(), want) {
		t.Errorf("the game has %q", files.Names())
	}
}

func TestAFileIsNotAGame(t *testing.T) {
	dir := testmodule.Enter(t)
	testmodule.Write(t, ".", texts{"two/main.go": testmodule.Main, "index.html": "", "broken.go": "pakage"})
	for file, folder := range (texts{"main.go": ".", "./two/main.go": "two", "index.html": ".", "broken.go": ".", "mian.go": ".", filepath.Join(dir, "go.mod"): dir}) {
		wantError(t, toolchain(t).Build(t.Context(), file, toDist, io.Discard), file+` names a file, and a game is a whole package; name its folder, which is "`+folder+`"`)
	}
}
