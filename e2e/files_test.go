package e2e

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/jpeg"
	"image/png"
	"math"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/canvas/images"
	"github.com/frameloop/frameloop/internal/dev/testmodule"
)

func TestEngines_AnImagesSizeIsTheOneThatBrowsersDecode(t *testing.T) {
	var plainPNG, plainJPEG bytes.Buffer
	picture := image.NewGray(image.Rect(0, 0, 40, 20))
	testmodule.Must(t, errors.Join(png.Encode(&plainPNG, picture), jpeg.Encode(&plainJPEG, picture, nil)))
	exif := func(orientation byte) []byte {
		return append([]byte("MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00"), orientation, 0, 0, 0, 0, 0, 0)
	}
	inPNG := func(at int, orientation byte) []byte {
		chunk := append([]byte("eXIf"), exif(orientation)...)
		chunk = binary.BigEndian.AppendUint32(append([]byte{0, 0, 0, byte(len(chunk) - 4)}, chunk...), crc32.ChecksumIEEE(chunk))
		return slices.Insert(bytes.Clone(plainPNG.Bytes()), at, chunk...)
	}
	segment := func(orientation byte) []byte {
		return append([]byte("\xff\xe1\x00\x22Exif\x00\x00"), exif(orientation)...)
	}
	inJPEG := func(parts ...[]byte) []byte {
		return slices.Insert(bytes.Clone(plainJPEG.Bytes()), 2, slices.Concat(parts...)...)
	}
	const afterHeader, endChunk = 33, 12
	files := map[string][]byte{
		"a turned PNG": inPNG(afterHeader, 6), "a mirrored PNG": inPNG(afterHeader, 2), "a PNG with Exif at its end": inPNG(plainPNG.Len()-endChunk, 6),
		"turned, then upright": inJPEG(segment(6), segment(1)), "upright, then turned": inJPEG(segment(1), segment(8)),
		"stray bytes": inJPEG(segment(5), []byte("\x00ab\xff\x00\xff")), "an orientation of 9": inJPEG(segment(9)),
	}
	inEachEngine(t, func(t *testing.T) {
		p := newPage(t).show("")
		for name, file := range files {
			if name == "a turned PNG" && strings.HasSuffix(t.Name(), "/webkit") {
				continue // WebKitGTK's own decoder ignores Exif in a PNG
			}
			var decoded [2]int
			p.read(&decoded, `
				const { width, height } = await createImageBitmap(new Blob([Uint8Array.from(atob(%q), (c) => c.charCodeAt(0))]));
				return [width, height]`, base64.StdEncoding.EncodeToString(file))
			if width, height := images.SizeOf(file); [2]int{width, height} != decoded {
				t.Errorf("%s is %v, and its Size %d × %d", name, decoded, width, height)
			}
		}
	})
}

func TestAnAVIFIsDrawnAtTheSizeThatChromeDecodes(t *testing.T) {
	t.Parallel()
	names, _ := filepath.Glob("../internal/canvas/images/testdata/*.avif")
	p := newPage(t).sketching()
	for _, name := range names {
		file := []byte(read(t, name))
		width, height := images.SizeOf(file)
		p.run(`
			const name = %q, file = Uint8Array.from(atob(%q), (c) => c.charCodeAt(0));
			const { width, height } = await createImageBitmap(new Blob([file]));
			equal([%d, %d], [width, height], "the Size of " + name);
			const loop = await sketch.open("2d", 200, 80, [file]);
			loop.draw([["Sprite", { index: 0 }, 100, 40, 1, 1, 0]]);
			equal(loop.read().filter((byte, i) => i %% 4 === 3 && byte).length, width * height, "the pixels of " + name);`,
			name, base64.StdEncoding.EncodeToString(file), width, height)
	}
	p.run(`
		equal(sketches.length, 8, "files");
		const bmp = Uint8Array.of(66, 77, 30, 0, 0, 0, 0, 0, 0, 0, 26, 0, 0, 0, 12, 0, 0, 0, 1, 0, 1, 0, 1, 0, 24, 0, 255, 0, 0, 0);
		const opened = sketch.open("2d", 8, 8, [bmp]), errors = record(document.body.lastElementChild, "error");
		await opened;
		equal(errors.map((e) => [e.code, e.fatal]), [["bad-image", false]], "the errors for a BMP");
		match(errors[0].message, /size cannot be read.*Use a PNG/);`)
}

func TestEngines_AWAVLoopsWithNoClick(t *testing.T) {
	const hz, level = 20, 0.25 // whole cycles, and at its peak where it loops
	tone := wav(1, func(seconds float64) float64 { return level * math.Cos(2*math.Pi*hz*seconds) })
	inEachEngine(t, func(t *testing.T) {
		listening(t).concert(band(""), nil).ready().unlock().run(`
			soundFiles["tone.wav"] = Uint8Array.from(atob(%q), (c) => c.charCodeAt(0));
			await ear.tell(el, "loop", "tone.wav 1 0 4");
			await ear.next((r) => r.peak > 0.24);
			const from = ear.reports.length + 10;
			await until(() => ear.reports.length > from + 80);
			const step = Math.max(...ear.reports.slice(from).map((r) => r.step));
			ok(step > 0 && step < 0.01, "the largest step is " + step);`, base64.StdEncoding.EncodeToString(tone))
	})
}

func TestExtended_MusicIsAFilesNameOrAURL(t *testing.T) {
	served := func(w http.ResponseWriter, r *http.Request) {
		if name := r.PathValue("name"); slices.Contains([]string{"C#.wav", "why?.wav", "100%.wav", "a%20b.wav", "No.2#.wav", "é.wav", "stream"}, name) {
			media(halfWAV)(w, r)
		} else {
			http.NotFound(w, r)
		}
	}
	inEachEngine(t, func(t *testing.T) {
		if strings.HasSuffix(t.Name(), "/webkit") {
			t.Skip("WebKitGTK's page process sometimes ends during this test, and the driver's session with it")
		}
		listening(t).expect("/a%20b.wav", "/No.2").concert(band(""), routes{"/dist/probe/tunes/{name}": served}).ready().unlock().run(`
			for (const name of ["C#.wav", "why?.wav", "100%.wav", "a%20b.wav", "No.2#.wav", "%C3%A9.wav?v=2", "stream?file=a.wav", "stream#start"]) {
				await ear.tell(el, "play", "music:tunes/" + name);
				await ear.hears(0.5);
				await ear.tell(el, "stop", "music:tunes/" + name);
				await ear.hears(0);
			}
			equal(errors, [], "errors");`)
	})
}
