package capture

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// newTarget returns the target of top/game/page.html, among files that must not be served.
func newTarget(t *testing.T, root string) *Target {
	t.Chdir(t.TempDir())
	for _, name := range []string{"secret.txt", "top/lib.js", "top/game/page.html", "top/game/.env", "top/game/.git/config", "top/game/art/a.png", "top/game/level/index.html"} {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(name), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for link, to := range map[string]string{"out.txt": "../../secret.txt", "up": "..", "settings": ".env", "b.png": "art/a.png"} {
		if err := os.Symlink(to, filepath.Join("top/game", link)); err != nil {
			t.Skip(err) // Windows may not allow links
		}
	}
	target, err := Locate(t.Context(), "top/game/page.html", root)
	if err != nil {
		t.Fatal(err)
	}
	return target
}

func get(target *Target, path string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	target.files.ServeHTTP(w, httptest.NewRequest(http.MethodGet, path, nil))
	return w
}

func TestTheServerHandsOutOnlyWhatAHostWould(t *testing.T) {
	target := newTarget(t, "")
	for path, want := range map[string]int{
		"/page.html": 200, "/art/a.png": 200, "/b.png": 200, "/level/": 200, "/level/index.html": 200, "/level": 302,
		"/.env": 404, "/%2eenv": 404, "/settings": 404, "/.git/config": 404, "/.git/": 404, "/art/../.env": 404,
		"/": 404, "/art/": 404, "/art": 404, "/out.txt": 404, "/up/lib.js": 404, "/../lib.js": 404, "/..%2flib.js": 404, "/..%5clib.js": 404,
	} {
		if got := get(target, path); got.Code != want {
			t.Errorf("%s gives %d: %s", path, got.Code, got.Body)
		}
	}
}

func TestAMissingFileSuggestsTheRootThatHasIt(t *testing.T) {
	target := newTarget(t, "")
	if get(target, "/nowhere.js"); target.Advice() != "" {
		t.Errorf("for a file that is nowhere: %s", target.Advice())
	}
	if get(target, "/lib.js"); !strings.Contains(target.Advice(), `--root "top"`) {
		t.Errorf("the advice is %q", target.Advice())
	}
	if target = newTarget(t, "top"); get(target, "/lib.js").Code != 200 || !strings.HasSuffix(target.address, "/game/page.html") {
		t.Errorf("with a root, the page is at %s, and lib.js gives %d", target.address, get(target, "/lib.js").Code)
	}
}
