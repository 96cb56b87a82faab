package capture

import (
	"net/url"
	"testing"
)

func TestFileAddressesBecomePaths(t *testing.T) {
	for _, c := range []struct{ goos, address, want string }{
		{"windows", "file:///C:/My%20Games/dist/index.html?x=1", `C:\My Games\dist\index.html`},
		{"windows", "file:///c%3A/dist", `c:\dist`},
		{"windows", "file://localhost/C:/dist", `C:\dist`},
		{"windows", "file://C:/dist", `C:\dist`},
		{"windows", `file:///C:\dist\index.html`, `C:\dist\index.html`},
		{"windows", "file://server/share/index.html", `\\server\share\index.html`},
		{"linux", "file:///home/a%20b/index.html", "/home/a b/index.html"},
		{"linux", "file:///C:/dist", "/C:/dist"},
	} {
		u, err := url.Parse(c.address)
		if err != nil {
			t.Fatal(err)
		}
		if got := filePath(u, c.goos); got != c.want {
			t.Errorf("%s on %s is %s", c.address, c.goos, got)
		}
	}
}
