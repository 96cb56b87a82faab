package e2e

import (
	"bytes"
	"path/filepath"
	"slices"
	"testing"

	"github.com/frameloop/frameloop/internal/tool/bundle"
)

// Each replay compares its values with the recording's. The two are also compared with each other, pictures included.
func TestExtended_TheExamplesReplayAlikeWithAndWithoutTheOptimizer(t *testing.T) {
	t.Parallel()
	recordings, err := filepath.Glob("../examples/*/testdata/*.txt")
	if err != nil || len(recordings) < 2 {
		t.Fatalf("the recordings are %v; %v", recordings, err)
	}
	for _, recording := range recordings {
		example := filepath.Base(filepath.Dir(filepath.Dir(recording)))
		t.Run(example+"/"+filepath.Base(recording), func(t *testing.T) {
			linked, err := tools.Wasm(t.Context(), bundle.Module+"/examples/"+example)
			if err != nil {
				t.Fatal(err)
			}
			optimized := dist[example+"/main.wasm"]
			if len(optimized) == 0 || bytes.Equal(optimized, linked) {
				t.Fatal("the example has no optimized build")
			}
			text := read(t, recording)
			want, got := replaySamples(t, linked, text), replaySamples(t, optimized, text)
			if !slices.Equal(got, want) {
				t.Errorf("optimized: %q\nas linked: %q", got, want)
			}
		})
	}
}

// replaySamples returns the values, and a hash of the picture, after each tenth of a recording.
func replaySamples(t *testing.T, program []byte, recording string) (samples []string) {
	address := serve(t, routes{
		"/{$}":       html(loader + `<frame-loop src="game.wasm" muted></frame-loop>`),
		"/game.wasm": content("application/wasm", program),
	})
	clocked(t).visit(address).ready().read(&samples, `
		const errors = record(el, "error"), ends = record(el, "replayend"), samples = [], pictures = new Set();
		el.replay(%q);
		await until(() => el.replaying);
		const { ticks } = el.replaying;
		for (let tenth = 1; tenth <= 10; tenth++) {
			await el.seek(Math.round(ticks * tenth / 10));
			const hash = await crypto.subtle.digest("SHA-1", new TextEncoder().encode(el.canvas.toDataURL()));
			const picture = new Uint32Array(hash).join();
			pictures.add(picture);
			samples.push(JSON.stringify(el.values) + picture);
		}
		equal(errors, [], "the errors");
		ok(ends[0].compared > 20 && pictures.size > 5, "too little was compared: " + JSON.stringify([ends, samples]));
		return samples;`, recording)
	return samples
}
