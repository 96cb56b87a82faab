package e2e

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/chromedp"
)

var (
	//go:embed ear.js
	ear string
	//go:embed ear-worklet.js
	earWorklet []byte
)

// wav returns a mono file of 16-bit samples.
func wav(seconds int, sampleAt func(seconds float64) float64) []byte {
	const perSecond = 8000
	size := uint32(2 * seconds * perSecond)
	file := binary.LittleEndian.AppendUint32([]byte("RIFF"), 36+size)
	file = append(file, "WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x80\x3e\x00\x00\x02\x00\x10\x00data"...)
	file = binary.LittleEndian.AppendUint32(file, size)
	for i := range seconds * perSecond {
		file = binary.LittleEndian.AppendUint16(file, uint16(int16(32767*sampleAt(float64(i)/perSecond))))
	}
	return file
}

var (
	halfWAV = wav(60, func(float64) float64 { return 0.5 })
	riseWAV = wav(80, func(seconds float64) float64 { return seconds / 100 }) // like the band's own "rise"
)

func media(data []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, r.URL.Path, time.Time{}, bytes.NewReader(data))
	}
}

func band(attributes string) string {
	return `<frame-loop src="/dist/probe/main.wasm" scene="band" autoplay autofocus ` + attributes + `></frame-loop>`
}

// listening returns a page that has ear.js, and the files for the band's Env.Sound.
func listening(t *testing.T) *page {
	t.Helper()
	p := newPage(t)
	p.must(p.AddScript(fmt.Sprintf(`const earWorkletAsData = %q; %s
		const bytesOf = (base64) => Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));
		window.soundFiles = { "tenth.wav": bytesOf(%q), "broken.ogg": bytesOf(btoa("OggS, and nothing more")) };
		window.errors = [];
		addEventListener("error", (event) => event.detail && errors.push(event.detail), true);`,
		"data:text/javascript,"+url.PathEscape(string(earWorklet)), ear,
		base64.StdEncoding.EncodeToString(wav(2, func(float64) float64 { return 0.1 })))))
	return p
}

// concert shows a body under the documented policy, with music beside the probe's wasm.
func (p *page) concert(body string, own routes) *page {
	p.t.Helper()
	all := routes{
		"/{$}":                 withHeader("Content-Security-Policy", strictCSP, html(loader+body)),
		"/ear-worklet.js":      content("text/javascript", earWorklet),
		"/dist/probe/half.wav": media(halfWAV),
		"/dist/probe/rise.wav": media(riseWAV),
	}
	maps.Copy(all, own)
	return p.visit(serve(p.t, all))
}

// unlock gives a gesture that the band ignores, and waits until the ear works.
func (p *page) unlock() *page {
	p.t.Helper()
	return p.tap("KeyA").run(`await ear.next(() => true)`)
}

func TestExtended_EffectsReachTheOutput(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		listening(t).concert(band(""), nil).ready().unlock().run(`
			const tell = (command, data) => ear.tell(el, command, data);
			await tell("loop", "tenth.wav");
			await ear.hears(0.1);
			await tell("play", "level");
			await ear.hears(0.35);
			await tell("stop", "tenth.wav");
			await ear.hears(0.25);

			// A jump would be a step of 0.125 or more from one sample to the next.
			const largestStep = () => ear.most("step", async () => {
				for (const [change, level] of [
					[() => tell("volume", "level 0.5"), 0.125], [() => tell("volume", "level 1"), 0.25],
					[() => (el.volume = 0.5), 0.125], [() => (el.muted = true), 0], [() => Object.assign(el, { volume: 1, muted: false }), 0.25],
					[() => el.pause(), 0], [() => el.start(), 0.25], [() => tell("stop", "level"), 0],
				]) {
					await change();
					await ear.hears(level);
				}
			});
			// On a busy machine a ramp can reach the audio thread late, and so begin part-way. A missing one always jumps.
			let step = await largestStep();
			for (let tries = 1; step >= 0.02 && tries < 8; tries++) {
				await tell("play", "level");
				await ear.hears(0.25);
				step = await largestStep();
			}
			ok(step > 0 && step < 0.02, "the largest step is " + step);

			await tell("play", "level 0.5 -1");
			await ear.hears(0.125, 0);
			await tell("stop", "level");
			await tell("play", "rise 1 0 4");
			const first = await ear.next((r) => r.left > 0.01 && r.left === r.right), second = await ear.next((r) => r.at > first.at + 0.2);
			near((second.left - first.left) / (second.at - first.at), 0.04, 0.004, "the rise in a second, at pitch 4");
			await tell("stop", "rise");
			await ear.hears(0);

			const before = ear.sources;
			await tell("flood", "level");
			await ear.hears(0.25);
			equal(ear.sources - before, 1, "sources for a thousand plays");
			const peak = await ear.most("peak", async () => {
				for (let i = 0; i < 12; i++) await tell("flood", "level");
				await ear.next((r) => r.left > 0.8);
			});
			ok(peak <= 1, "eight voices that add up to 2 reach " + peak);

			el.stop();
			await ear.hears(0);
			el.start();
			await tell("loop", "tenth.wav");
			await ear.hears(0.1);
			equal([ear.decodings, ear.contexts.length, errors], [1, 1, []], "decodings, contexts and errors");`)
	})
}

func TestExtended_APauseHoldsSoundWhereItIs(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		p := listening(t).concert(band(""), nil).ready().unlock()
		for _, name := range []string{"rise", "music:rise.wav"} {
			// It rises by 0.02 a second. WebKit starts music only within seconds of a gesture, and else at the next.
			p.run(`await ear.tell(el, "play", "%s 1 0 2")`, name).tap("KeyA").run(`
				const name = %q;
				await ear.next((r) => r.left > 0.015);
				const held = await ear.most("peak", async () => {
					el.pause();
					ok(ear.elements.every((element) => element.paused), "the music plays on into the pause");
					await ear.hears(0);
				});
				let latest = held;
				if (name !== "rise") { // WebKitGTK's element runs ahead of what is heard
					latest = Math.max(held, ear.elements[0].currentTime / 100);
				}
				const pausedAt = ear.reports.at(-1).at;
				await ear.tell(el, "play", "level");
				await ear.hears(0.25);
				await ear.tell(el, "stop", "level");
				await ear.hears(0);
				await ear.next((r) => r.at > pausedAt + 0.8);
				el.start();
				const back = await ear.next((r) => r.left > 0.004);
				// On a busy machine a stream can run dry for a moment, and such a report tells no position.
				const steady = (r) => r.at > back.at + 0.04 && r.left > 0.004 && r.step < 0.001;
				const settled = ear.reports.find(steady) ?? (await ear.next(steady));
				ok(settled.left > held - 0.002 && settled.left < latest + 0.009, name + " was held at " + held + " and went on at " + settled.left);
				await ear.tell(el, "stop", name);
				await ear.hears(0);`, name)
		}
		p.run(`
			await until(() => ear.elements[0].networkState === HTMLMediaElement.NETWORK_EMPTY);
			equal(errors, [], "errors");`)
	})
}

func TestEngines_ABadSoundIsOneErrorAndTheGameRunsOn(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		listening(t).expect("404").concert(band(`data-loop="broken.ogg gone.wav music:gone.mp3 music:text.mp3 music:http://[ level"`), routes{
			"/dist/probe/text.mp3": media([]byte("these are not samples")),
		}).ready().run(`await until(() => errors.length === 5)`).unlock().run(`
			await ear.hears(0.25);
			el.stop();
			await ear.hears(0);
			el.start();
			await ear.hears(0.25);
			equal(errors.map((e) => [e.code, e.fatal, /MP3 and PCM WAV/.test(e.message)]), Array(5).fill(["bad-sound", false, true]), "errors");
			equal(errors.map((e) => e.message.split('"')[1]).sort(), ["broken.ogg", "gone.mp3", "gone.wav", "http://[", "text.mp3"], "their files");`)
	})
}

func TestEngines_SoundWorksFromDisk(t *testing.T) {
	folder := t.TempDir()
	if err := dist.Write(folder); err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string][]byte{
		"probe/half.wav": halfWAV,
		"index.html": []byte(`<!doctype html><script src="frameloop.js"></script>
			<frame-loop src="probe/main.wasm" scene="band" autoplay autofocus volume="0.5" data-loop="tenth.wav music:half.wav"></frame-loop>`),
	} {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	inEachEngine(t, func(t *testing.T) {
		p := listening(t)
		// Web Audio would get silence from this file, so no script can listen to it.
		p.must(p.AddScript(`AudioContext.prototype.createMediaElementSource = () => console.error("the music goes through Web Audio")`))
		p.visit(fileURL(folder, "index.html")).ready().unlock().run(`
			await ear.hears(0.05);
			const [music] = ear.elements;
			await until(() => music.currentTime > 0.1);
			near(music.volume, 0.5, 1e-6, "the music's volume");
			await ear.tell(el, "volume", "music:half.wav 0.5");
			await until(() => Math.abs(music.volume - 0.25) < 1e-6);
			el.muted = true;
			await until(() => music.muted);
			el.muted = false;
			el.pause();
			await until(() => music.paused);
			const at = music.currentTime;
			el.start();
			ok(music.currentTime >= at, "it goes on from where it was");
			await until(() => music.currentTime > at && !music.muted && Math.abs(music.volume - 0.25) < 1e-6);
			el.remove();
			await until(() => music.paused);
			equal(errors, [], "errors");`)
	})
}

func TestEngines_SoundWaitsForTheFirstGesture(t *testing.T) {
	inEachEngine(t, func(t *testing.T) {
		p := listening(t)
		warnings := p.warnings()
		p.concert(band(`data-loop="tenth.wav music:half.wav"`), nil).ready().run(`
			await ear.tell(el, "play", "rise");
			dispatchEvent(new KeyboardEvent("keydown", { key: "a" }));`).tap("Escape").run(`
			await ear.tell(el, "play", "blip");
			equal([ear.contexts.length, ear.elements.length], [0, 0], "contexts and elements before a gesture");`).tap("KeyA").run(`
			await ear.hears(0.6);
			equal(ear.sources, 1, "sources");

			// As Safari does for a call. It refuses to resume while that lasts.
			const [context] = ear.contexts;
			let asked = 0;
			context.resume = async () => asked++;
			Object.defineProperty(context, "state", { get: () => Reflect.get(AudioContext.prototype, "state", context).replace("suspended", "interrupted") });
			await context.suspend();
			await until(() => asked > 0 && ear.elements[0].paused);
			await ear.tell(el, "play", "level");
			delete context.resume;`).tap("KeyA").run(`
			await ear.hears(0.6);
			await ear.contexts[0].suspend();
			await ear.hears(0.6);`)
		if got := warnings(); len(got) > 0 {
			t.Errorf("the console has %q", got)
		}
	})
}

func TestAGestureDuringTheDownloadCountsAndMusicDelaysNothing(t *testing.T) {
	gestured, pictured := make(chan struct{}), make(chan struct{})
	after := func(event chan struct{}, next http.HandlerFunc) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			select {
			case <-event:
				next(w, r)
			case <-r.Context().Done():
			}
		}
	}
	p := listening(t).concert(band(`data-loop="level music:half.wav"`), routes{
		"/dist/probe/main.wasm": after(gestured, server.Config.Handler.ServeHTTP),
		"/dist/probe/half.wav":  after(pictured, media(halfWAV)),
	}).clickAt(900, 600)
	close(gestured)
	p.ready().run(`await ear.hears(0.25)`)
	close(pictured)
	p.run(`await ear.hears(0.75)`)
}

func TestLoopsShareAContextAndEachEndsItsOwnSound(t *testing.T) {
	other := `<frame-loop src="/dist/probe/main.wasm?other" scene="band" autoplay height="50" data-loop="level music:half.wav"></frame-loop>`
	p := listening(t).expect("as the page asked", "goroutine", "main.")
	p.concert(band(`height="50" data-loop="tenth.wav"`)+other, nil).ready().unlock().run(`
		await ear.hears(0.85);
		equal(ear.contexts.length, 1, "contexts for two programs");
		el.pause();
		await ear.hears(0.75);
		await ear.tell(el, "loop", "blip 0.8");
		await ear.hears(0.85);`).hide(true).run(`await ear.hears(0)`).hide(false).run(`
		await ear.hears(0.85);
		el.nextElementSibling.send("exit", "level");
		await ear.hears(0.1);
		await until(() => ear.elements[0].paused);
		el.send("panic", "level");
		await ear.hears(0);

		el.remove();
		await until(() => ear.contexts[0].state === "suspended");
		const fresh = add({ src: "/dist/probe/main.wasm", scene: "band", autoplay: "", "data-loop": "level" });
		await ear.hears(0.25);
		fresh.remove();
		await until(() => ear.contexts[0].state === "suspended");
		equal([ear.contexts.length, ear.reports.at(-1).left < 0.002], [1, true], "contexts, and silence");`)
}

// warnings returns a function that lists the warnings of Chrome itself, from now on. The other engines' drivers give none.
func (p *page) warnings() func() []string {
	var mu sync.Mutex
	var texts []string
	if otherEngineOf(p.t) != nil {
		return func() []string { return nil }
	}
	p.must(chromedp.Listen(p.inChrome().Context, func(event any) {
		if e, ok := event.(*log.EventEntryAdded); ok && e.Entry.Level == log.EntryLevelWarning {
			mu.Lock()
			defer mu.Unlock()
			texts = append(texts, e.Entry.Text)
		}
	}))
	return func() []string {
		mu.Lock()
		defer mu.Unlock()
		return slices.Clone(texts)
	}
}
