package e2e

import (
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestExtended_ReleasedProgramsDrawAsOnTheirOwnLoaders(t *testing.T) {
	for commit, scenes := range map[string][]string{"578714b": {"gallery"}, "85c8b0a": {"gallery", "effects", "dot"}} {
		t.Run(commit, func(t *testing.T) {
			if exec.CommandContext(t.Context(), "git", "cat-file", "-e", commit+"^{commit}").Run() != nil {
				t.Skipf("this copy lacks the release %s; run the test in a full clone, or after git fetch --unshallow", commit)
			}
			source, built := t.TempDir(), t.TempDir()
			archive := filepath.Join(t.TempDir(), "source.tar")
			command(t, "..", "git", "archive", "--output", archive, commit)
			command(t, source, "tar", "-xf", archive)
			command(t, source, "go", "run", "./cmd/frameloop", "build", "-o", built, "./e2e/probe")

			pictures := map[string][]string{}
			for name, script := range map[string]string{"then": "/old/frameloop.js", "now": "/dist/frameloop.js"} {
				var got []string
				newPage(t).visit(serve(t, routes{
					"/{$}":  html(`<script src="` + script + `"></script>`),
					"/old/": http.StripPrefix("/old/", http.FileServer(http.Dir(built))).ServeHTTP,
				})).read(&got, `
					return Promise.all(%q.split(" ").map(async (scene) => {
						const loop = add({ src: "/old/main.wasm", scene, style: "width: 750px" });
						await loop.ready;
						ok(pixels(loop.canvas).some(Boolean), scene + " is blank");
						return loop.canvas.toDataURL();
					}));`, strings.Join(scenes, " "))
				pictures[name] = got
			}
			for i, scene := range scenes {
				if pictures["now"][i] != pictures["then"][i] {
					t.Errorf("the scene %s looks different on today's loader", scene)
				}
			}
		})
	}
}
