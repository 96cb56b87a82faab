package images

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnAVIFHasTheSizeInItsName(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.avif")
	if len(names) == 0 {
		t.Fatal("there are no files")
	}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		check := func(data []byte) {
			if width, height := SizeOf(data); !strings.HasSuffix(name, fmt.Sprintf("-%dx%d.avif", width, height)) {
				t.Errorf("%s is %d by %d", name, width, height)
			}
		}
		check(data)
		if strings.Contains(name, "animated") {
			check(bytes.Replace(data, []byte("meta"), []byte("free"), 1)) // with no item
		}
		// No damage may cause a panic or an endless loop.
		for at := range data {
			SizeOf(data[:at])
			for _, wrong := range []byte{0, 1, 0xff} {
				damaged := bytes.Clone(data)
				damaged[at] = wrong
				SizeOf(damaged)
			}
		}
	}
}
