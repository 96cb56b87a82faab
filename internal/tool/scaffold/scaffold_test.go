package scaffold_test

import (
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/dev/testmodule"
	"github.com/frameloop/frameloop/internal/tool/scaffold"
)

func TestAFolderThatGoCannotBuildIsRefused(t *testing.T) {
	dir := testmodule.Enter(t)
	before := testmodule.Read(t, os.DirFS(dir))
	refused := func(name string) {
		err := scaffold.New(t.Context(), name, io.Discard)
		if err == nil || !strings.Contains(err.Error(), "could not be built") {
			t.Errorf("%q gave %v", name, err)
		}
	}
	for _, name := range []string{"a b", "a b/game", "jeu-d'été", "game@2", "-x", "con", "vendor", "vendor/game"} {
		refused(name)
	}
	testmodule.Must(t, os.Mkdir("c d", 0o777))
	t.Chdir("c d")
	refused(".")
	if after := testmodule.Read(t, os.DirFS(dir)); !maps.Equal(before, after) {
		t.Error("files were written")
	}
}

func TestTheCommandThatItSuggestsCanBePasted(t *testing.T) {
	dir := testmodule.Enter(t) // which has a space
	third := filepath.Join(dir, "third")
	for name, want := range map[string]string{"games/Snake_2.0": "serve games/Snake_2.0\n", third: "serve '" + third + "'\n"} {
		var out strings.Builder
		testmodule.Must(t, scaffold.New(t.Context(), name, &out))
		if !strings.HasSuffix(out.String(), want) {
			t.Errorf("it printed:\n%s", &out)
		}
	}
}
