package bench

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"maps"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/heapprofiler"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/chromedp"

	"github.com/frameloop/frameloop/internal/service/assets/manifest"
	"github.com/frameloop/frameloop/internal/tool/bundle"
	"github.com/frameloop/frameloop/internal/tool/chrome"
)

// levelFiles returns 100 files of about 500 KB: 60 images, 30 sounds and 10 of data. They are noise, which does not compress.
func levelFiles() (fstest.MapFS, error) {
	const fileBytes, imageSide = 500_000, 354
	files, noise := fstest.MapFS{}, rand.NewChaCha8([32]byte{})
	for i := range 100 {
		data := make([]byte, 4*imageSide*imageSide)
		_, _ = noise.Read(data) // it cannot fail
		var file bytes.Buffer
		var err error
		extension := ".bin"
		switch {
		case i%10 < 6:
			extension = ".png"
			err = png.Encode(&file, &image.NRGBA{Pix: data, Stride: 4 * imageSide, Rect: image.Rect(0, 0, imageSide, imageSide)})
		case i%10 < 9:
			extension = ".wav"
			file.Write(monoWAV(data[:fileBytes]))
		default:
			file.Write(data[:fileBytes])
		}
		if err != nil {
			return nil, err
		}
		files[fmt.Sprintf("level/%02d%s", i, extension)] = &fstest.MapFile{Data: file.Bytes()}
	}
	return files, nil
}

// monoWAV has 48,000 samples of 16 bits a second, which neither side has to convert.
func monoWAV(samples []byte) []byte {
	number := binary.LittleEndian.AppendUint32
	file := append(number([]byte("RIFF"), uint32(36+len(samples))), "WAVEfmt "...)
	for _, word := range []uint32{16, 1 | 1<<16, 48_000, 96_000, 2 | 16<<16} {
		file = number(file, word)
	}
	return append(number(append(file, "data"...), uint32(len(samples))), samples...)
}

// openLevel opens a page whose functions ours, plain and keeping each load the level, let it go, and return the time that loading took.
// Like Load, keeping leaves each file's bytes where they can be read with no wait.
func (r *Runner) openLevel() (*chrome.Page, error) {
	files, err := levelFiles()
	if err != nil {
		return nil, err
	}
	names := slices.Sorted(maps.Keys(files))
	m, err := manifest.Describe(files, names)
	if err != nil {
		return nil, err
	}
	program, err := r.file("load.wasm")
	if err != nil {
		return nil, err
	}
	m.Build = bundle.BuildOf(program)
	r.served.Store(manifest.Name, m.Text())
	for name, file := range files {
		r.served.Store(name, file.Data)
	}
	list, err := json.Marshal(names)
	if err != nil {
		return nil, err
	}
	const keepMemory = `const instantiate = WebAssembly.instantiate;
		WebAssembly.instantiate = async (...args) => {
			const instance = await instantiate(...args);
			window.memory = instance.exports?.mem ?? window.memory;
			return instance;
		};`
	doc := element("load.wasm", "")
	doc.html += `<script>
		const loop = document.querySelector("frame-loop");
		const timed = async (load, release) => {
			await loop.ready;
			const began = performance.now(), loaded = await load(), ms = performance.now() - began;
			release(loaded);
			await new Promise((settled) => setTimeout(settled, 100));
			return ms;
		};
		const ours = () => timed(() => new Promise((ready, failed) => {
			loop.addEventListener("message", ready, { once: true });
			loop.addEventListener("error", ({ detail }) => failed(new Error(detail.message)), { once: true });
			loop.send("load");
		}), () => loop.send("release"));
		const fetchAll = (decode) => timed(
			() => Promise.all(` + string(list) + `.map(async (name) => decode(name, await fetch(name)))),
			(loaded) => loaded.flat().forEach((each) => each.close?.()));
		const decodeSound = (bytes) => new OfflineAudioContext(1, 1, 48000).decodeAudioData(bytes);
		const plain = () => fetchAll(async (name, response) => {
			if (name.endsWith(".png")) return createImageBitmap(await response.blob());
			const bytes = await response.arrayBuffer();
			return name.endsWith(".wav") ? decodeSound(bytes) : bytes;
		});
		const keeping = () => fetchAll(async (name, response) => {
			if (name.endsWith(".png")) return response.blob().then((blob) => Promise.all([createImageBitmap(blob), blob.arrayBuffer()]));
			const bytes = await response.arrayBuffer();
			return name.endsWith(".wav") ? [await decodeSound(bytes.slice(0)), bytes] : bytes;
		});
	</script>`
	doc.realFrames = true
	return r.open(keepMemory, doc)
}

// timeLevel returns the times of some of the level's functions, which take turns to go first.
func (r *Runner) timeLevel(functions ...string) (map[string]series, error) {
	const rounds = 21
	page, err := r.openLevel()
	if err != nil {
		return nil, err
	}
	defer page.Close()
	timesMs := map[string]series{}
	for round := range rounds {
		for i := range functions {
			function := functions[(round+i)%len(functions)]
			var ms float64
			if err := page.Eval(function+"()", &ms); err != nil {
				return nil, err
			}
			timesMs[function] = append(timesMs[function], ms)
		}
	}
	return timesMs, nil
}

func loadSpeed(r *Runner) (row, error) {
	ms, err := r.timeLevel("ours", "keeping", "plain")
	if err != nil {
		return row{}, err
	}
	result := ratioRow("`Load` of 100 files and 50 MB, against `load-floor`", atMost(1.25), ms["ours"], ms["keeping"])
	result.detail += fmt.Sprintf("; %s× plain `fetch` and decoding", formatRatio(ms["ours"].over(ms["plain"]).median()))
	return result, nil
}

func loadFloor(r *Runner) (row, error) {
	ms, err := r.timeLevel("keeping", "plain")
	if err != nil {
		return row{}, err
	}
	return ratioRow("`fetch` and decoding that keeps those files' bytes, against dropping them", noTarget, ms["keeping"], ms["plain"]), nil
}

func loadMemory(r *Runner) (row, error) {
	// The first rounds fill the browser's own pools. One level that is not freed would add over 100 MB.
	const rounds, settledAfter, mostWasmMB, mostGrowthMB = 20, 5, 10, 25
	page, err := r.openLevel()
	if err != nil {
		return row{}, err
	}
	defer page.Close()
	var wasmMB, allMB [rounds + 1]float64
	for round := range rounds + 1 {
		step := "ours()"
		if round == 0 {
			step = "loop.ready"
		}
		if err := page.Eval(step+".then(() => memory.buffer.byteLength / 1e6)", &wasmMB[round]); err != nil {
			return row{}, err
		}
		if allMB[round], err = rendererMB(page); err != nil {
			return row{}, err
		}
	}
	wasmGrowth, allGrowth := wasmMB[rounds]-wasmMB[0], allMB[rounds]-allMB[settledAfter]
	return row{
		measure: "What twenty rounds of that `Load` and `Release` add to the wasm's memory", target: "< 10 MB, and all memory flat",
		missed: wasmGrowth >= mostWasmMB || allGrowth > mostGrowthMB, result: fmt.Sprintf("%.1f MB", wasmGrowth),
		detail: fmt.Sprintf("Chrome's renderers hold %.0f MB after five rounds, and %.0f MB after twenty", allMB[settledAfter], allMB[rounds]),
	}, nil
}

// rendererMB collects a page's garbage, and returns the resident memory of the processes that run pages.
func rendererMB(page *chrome.Page) (float64, error) {
	if _, err := chromedp.Call(page.Context, heapprofiler.CollectGarbage, cdp.Empty{}); err != nil {
		return 0, err
	}
	processes, err := chromedp.CallBrowser(page.Context, systeminfo.GetProcessInfo, cdp.Empty{})
	if err != nil {
		return 0, err
	}
	var ids []string
	for _, process := range processes.ProcessInfo {
		if process.Type == "renderer" {
			ids = append(ids, strconv.FormatInt(process.ID, 10))
		}
	}
	out, err := exec.CommandContext(page.Context, "ps", "-o", "rss=", "-p", strings.Join(ids, ",")).Output()
	var mb float64
	for kibibytes := range strings.FieldsSeq(string(out)) {
		n, _ := strconv.ParseFloat(kibibytes, 64)
		mb += n * 1024 / 1e6
	}
	return mb, err
}
