package recording_test

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/frameloop/frameloop/internal/dev/seeded"
	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/world"
)

const start, start2, start3 = "frameloop recording 1\n0 rate 60\n", "frameloop recording 2\n0 rate 60\n", "frameloop recording 3\n0 rate 60\n"

func TestEachFaultIsNamedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "Line 1: it does not begin",
		"\xff\xfef\x00r\x00":                "saved as UTF-8",
		"\n\n{}":                            "Line 3: it does not begin",
		"frameloop recording 4\n0 end":      "Line 1: it is of version 4",
		"frameloop recording 1\n5 end":      `Line 2: no line "rate"`,
		start + "5 +Space\n":                "Line 3: the text ends here",
		start + "5 pre":                     `Line 3: "pre" is not valid`,
		start + "5 +\n6 end":                "Line 3: something is missing",
		start + "5 pause now\n6 end":        "Line 3: it has too many words",
		start + "5 pointer 1 x\n6 end":      `Line 3: "x" is not a number`,
		start + "5 +PadA 99\n6 end":         "Line 3: its number 99 is out of range",
		start + "5 rate 0\n6 end":           "out of range",
		start + "5 size 1e9 1\n6 end":       "out of range",
		start + "5 seed 1.5\n6 end":         "has a fraction",
		start + "5 device pad\n6 end":       `"device" is not valid`,
		start2 + "5 device wand\n6 end":     `"wand" is not a device`,
		start2 + "5 screen 0 9\n6 end":      "out of range",
		start2 + "5 safe 0 NaN 0 0\n6 end":  "out of range",
		start + "5 pause\n4 end":            "Line 4: its tick comes before",
		start + "<<<<<<< HEAD\n4 end":       "Line 3:",
		start + "5 end\n" + start + "5 end": "Line 4: more follows the end",
		start + "10000001 end":              "over 10000000 ticks",
	} {
		if _, err := recording.Open(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
	for _, axes := range []string{"dw", "dwdwd", "dwdwdwdwdw", "dwrt", "dwDW", "dw-1"} {
		if _, err := recording.Open(start3 + "1 ~" + axes + "\n2 end"); err == nil || !strings.Contains(err.Error(), `Line 3: "`+axes+`" is not the position`) {
			t.Errorf("%s: %v", axes, err)
		}
	}
	for line, want := range map[string]string{
		"*i0": "is not a move", "*i0i0i0": "is not a move", "*i0I0": "is not a move", "*i0i1 1": "out of range",
	} {
		if _, err := recording.Open(start3 + "1 " + line + "\n2 end"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", line, err, want)
		}
	}
	// Each of these would be paid for again in every tick.
	for line, want := range map[string]string{
		"touches" + strings.Repeat(" 1 2 3", 65): "over 64 fingers", "+" + strings.Repeat("K", 257): "over 256 bytes",
		"values " + strings.Repeat("v", 257) + " 1": "over 256 bytes",
	} {
		if _, err := recording.Open(start + "1 " + line + "\n2 end"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: %v, want %q", line, err, want)
		}
	}
	if _, err := recording.Open(strings.Repeat(" ", recording.MaxBytes+1)); err == nil || !strings.Contains(err.Error(), "64 MB") {
		t.Errorf("a large text gave %v", err)
	}
}

func emptyWorld() *world.World {
	return world.New(world.Origin{}, &input.Claims{Pointer: true}, func(string) {})
}

func TestAFullRecorderSaysSoOnceAndKeepsWhatFitted(t *testing.T) {
	for name, limit := range map[string]func(*recording.Recorder){
		"ticks": func(r *recording.Recorder) { r.MaxTicks = 20 }, "bytes": func(r *recording.Recorder) { r.MaxBytes = 400 },
	} {
		w := emptyWorld()
		r := recording.NewRecorder("scene", w)
		r.Built()
		limit(r)
		var filledAt []int
		for tick := range 100 {
			w.Input.Now.X++
			if r.Add(&world.Change{Kind: world.Tick, TickRate: 60}) {
				filledAt = append(filledAt, tick)
			}
		}
		text := r.Text()
		replayer, err := recording.Open(text)
		if err != nil || len(filledAt) != 1 || replayer.Ticks != filledAt[0] || len(text) > r.MaxBytes || replayer.Ticks > r.MaxTicks {
			t.Errorf("%s: %v, filled at %v:\n%s", name, err, filledAt, text)
		}
	}
}

func TestShortLinesMeanWhatTheyAlwaysHaveAndAreWrittenBackAsTheyWere(t *testing.T) {
	const lines = "0 ~rsdw\n1 ~00rs6opr 3\n2 sticks 0 0.1234567 0 0 0\n3 :AAAA\n3 :BBBB 2\n3 ~dwdw\n4 end\n"
	replayer, err := recording.Open(start3 + lines)
	if err != nil {
		t.Fatal(err)
	}
	w := world.New(replayer.Origin, &input.Claims{Pads: true}, func(string) {})
	r := recording.NewRecorder("", w)
	r.Built()
	replayer.Judge = func(_ string, _ recording.Rule, c *world.Change) {
		if c.Kind == world.Heard {
			r.Add(c)
		}
	}
	third := input.Sticks{-0.7071067811865475, 0.7071067811865475, -0.5199815360670892, 0.8539696765409502}
	for tick, want := range [][input.MaxPads]input.Sticks{{0: {1}}, {0: {1}, 3: third}, {0: {0.1234567}, 3: third}, {3: third}} {
		if w.Input.Now = replayer.BeforeTick(w); w.Input.Now.Sticks != want {
			t.Errorf("tick %d has the sticks %v", tick, w.Input.Now.Sticks)
		}
		r.Add(&world.Change{Kind: world.Tick, TickRate: 60})
		replayer.AfterTick()
	}
	if text := r.Text(); !strings.HasSuffix(text, lines) {
		t.Errorf("it is written as:\n%s", text)
	}
}

func sample(t testing.TB, version int) string {
	data, err := os.ReadFile("../../frametest/testdata/version" + strconv.Itoa(version) + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// refusedOrPlayed fails if a text is neither refused with a line, nor played to its end.
func refusedOrPlayed(t rapid.TB, text string) {
	replayer, err := recording.Open(text)
	if err != nil {
		if !strings.Contains(err.Error(), "Line ") {
			t.Fatalf("%v names no line", err)
		}
		return
	}
	if replayer.Ticks > 100_000 {
		return
	}
	w := world.New(replayer.Origin, new(input.Claims), func(string) {})
	for range replayer.Ticks {
		replayer.PlayLoads(w)
		if rate, length := replayer.Pace(); (rate > 0) == (length > 0) {
			t.Fatalf("tick %d has the rate %v and the length %v", replayer.Tick, rate, length)
		}
		replayer.BeforeTick(w)
		replayer.AfterTick()
	}
	if replayer.BeforeTick(w); !replayer.Ended() {
		t.Fatalf("it did not end")
	}
}

func TestNoDamageBreaksTheReplayer(t *testing.T) {
	texts := []string{sample(t, 1), sample(t, 2)}
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SampledFrom(texts).Draw(t, "sample")
		from := rapid.IntRange(0, len(text)).Draw(t, "from")
		to := min(len(text), from+rapid.IntRange(0, 30).Draw(t, "length"))
		refusedOrPlayed(t, text[:from]+rapid.StringMatching(`[0-9 \n%#"e.a-z-]{0,6}`).Draw(t, "insert")+text[to:])
	})
}

func TestEveryCutIsNoticed(t *testing.T) {
	text := strings.TrimSpace(sample(t, 1))
	for length := range len(text) {
		if _, err := recording.Open(text[:length]); err == nil {
			t.Errorf("it opened with only %d of %d bytes", length, len(text))
		}
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(sample(f, 1))
	f.Add(sample(f, 2))
	f.Add(start3 + "1 touches 1 2 3\n1 *00zz 1\n1 ~00rs6opr 3\n1 :AAAA 2\n1 answer 1 200\n2 end")
	f.Add(start + "1 touches 1 2 3\n1 values a - b NaN\n2 end")
	f.Fuzz(func(t *testing.T, text string) { refusedOrPlayed(t, text) })
}

func TestALongTextFromAnEmailOpensWhereverItsStepsEnd(t *testing.T) {
	for shift := range 12 {
		text := strings.Repeat(" ", shift) + start + strings.Repeat("1\u00a0menu\u202f\r\n", 25_000) + "2 oops\r"
		if _, err := recording.Open(text); err == nil || !strings.Contains(err.Error(), `Line 25003: "oops"`) {
			t.Errorf("shifted by %d: %v", shift, err)
		}
	}
}
