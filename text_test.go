package frameloop_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
)

// letter is how wide frametest takes each rune of the default style to be.
const letter = 0.55 * 16

func wrapped(text string, letters float64) (lines []string) {
	play(nil, scene{draw: func(c *frameloop.Canvas, _ frameloop.Frame) {
		lines = slices.Collect(c.WrapText(text, letters*letter+0.01, frameloop.TextStyle{}))
	}})
	return lines
}

func TestWrapText(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "",
		"one two three four":      "one two|three|four",
		"exactly8 fits":           "exactly8|fits",
		"a\n\nb  \r\n  c\n":       "a||b|  c",
		"go      on    and on":    "go|on|and on",
		"an unpronounceable word": "an|unpronou|nceable|word",
		"a well-known fact":       "a well-|known|fact",
		"minus -1234":             "minus|-1234",
		"no\u00a0break here":      "no\u00a0break|here",
		"これは日本語の文。次の文です":          "これは日本語の|文。次の文です",
		"彼はそう言った「はい」と":            "彼はそう言った|「はい」と",
		"ที่นี่ที่นั่น":           "ที่นี่|ที่นั่น",
		"abcd👨\u200d👩\u200d👧🇧🇷🇧🇷": "abcd|👨\u200d👩\u200d👧🇧🇷|🇧🇷",
	} {
		if got := strings.Join(wrapped(text, 8), "|"); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestASoftHyphenShowsOnlyAtABreak(t *testing.T) {
	for _, c := range []struct {
		text    string // with ~ for a soft hyphen
		letters float64
		want    string
	}{
		{"Ein Zauber~trank~flaschen~regal", 18, "Ein Zaubertrank-|flaschenregal"},
		{"Ein Zauber~trank~flaschen~regal", 15, "Ein Zauber-|trankflaschen-|regal"},
		{"Zauber~trank", 11, "Zaubertrank"},
		{"four~teen", 4, "four|teen"},
		{"~one~ ~two~~ well-~known~", 5, "one|two|well-|known"},
	} {
		if got := strings.Join(wrapped(strings.ReplaceAll(c.text, "~", "\u00ad"), c.letters), "|"); got != c.want {
			t.Errorf("%q gave %q, want %q", c.text, got, c.want)
		}
	}
}

func TestNoLineEndsInsideASyllable(t *testing.T) {
	for _, c := range []struct{ text, neverLast, neverFirst string }{
		{"เจ้าหญิงเดินไปเก็บดาบในถ้ำแล้วทำลายประตูเมือง", "เแโใไ\u0e47", "ะาำ"},
		{"ເຈົ້າຍິງຍ່າງໄປເກັບດາບໃນຖ້ຳແລະທຳລາຍປະຕູ", "ເແໂໃໄ\u0eb1", "ະາຳ"},
		{"ព្រះនាងស្វែងរកដាវក្នុងល្អាងខ្មៅ។", "\u17d2", "។"},
		{"မင်းသမီးကမ္ဘာမန္တလေးသွားသည်။", "\u1039", "ငည။"},
	} {
		for letters := 6; letters <= 20; letters++ {
			lines := wrapped(c.text, float64(letters))
			for _, line := range lines {
				runes := []rune(line)
				if len(runes) > letters || strings.ContainsRune(c.neverFirst, runes[0]) || strings.ContainsRune(c.neverLast, runes[len(runes)-1]) {
					t.Errorf("at %d letters, %q is one of %q", letters, line, lines)
				}
			}
			if strings.Join(lines, "") != c.text {
				t.Errorf("%q became %q", c.text, lines)
			}
		}
	}
}

func TestWrappedLinesFitAndLoseNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOfN(rapid.SampledFrom([]rune("aaaabé  -\n語。「😀เกา")), 0, 400, -1).Draw(t, "text") + rapid.SampledFrom([]string{"", "\x80\x80"}).Draw(t, "damage")
		letters := rapid.SampledFrom([]float64{math.NaN(), -1, 0, 1, 5, 30, 150, math.Inf(1)}).Draw(t, "letters")
		lines := wrapped(text, letters)
		for _, line := range lines {
			if n := utf8.RuneCountInString(line); float64(n) > letters && utf8.RuneCountInString(strings.TrimLeft(line, " ")) > 1 {
				t.Fatalf("%q is too wide", line)
			}
		}
		if got, want := strings.Fields(strings.Join(lines, "")), strings.Fields(text); strings.Join(got, "") != strings.Join(want, "") {
			t.Fatalf("it became %q", lines)
		}
	})
}

func TestOutlinesPanelsAndSnappedText(t *testing.T) {
	red := frameloop.RGB(0xff0000)
	var panel frameloop.Path
	panel.RoundRect(110, 20, -100, 30, 99)
	g := play(t, scene{draw: func(c *frameloop.Canvas, _ frameloop.Frame) {
		c.FillPath(&panel, red)
		c.FillGradient(&panel, frameloop.LinearGradient(0, 20, 0, 50, red, frameloop.White))
		c.FillPath(&panel, red)
		for _, nothing := range []frameloop.Gradient{
			{}, frameloop.LinearGradient(1, 1, 1, 1, red), frameloop.LinearGradient(0, 0, math.NaN(), 1, red),
			frameloop.RadialGradient(0, 0, -1, red), frameloop.RadialGradient(0, 0, math.Inf(1), red), frameloop.RadialGradient(0, 0, 1),
		} {
			c.FillGradient(&panel, nothing)
		}
		c.StrokeText("none", 0, 0, 0, frameloop.TextStyle{}, red)
		c.Snap(true)
		c.Translate(0.3, 0.3)
		c.Scale(-2, 2)
		c.StrokeText("odd", -50, 10.2, 3, frameloop.TextStyle{Align: frameloop.AlignCenter}, red)
	}})
	shapes := g.Picture().Shapes
	if len(shapes) != 4 {
		t.Fatalf("it drew %+v", shapes)
	}
	flat := frametest.Shape{Kind: frametest.Path, X: 10, Y: 20, Width: 100, Height: 30, Color: red, Opacity: 1}
	if gradient := shapes[1].Gradient; shapes[0] != flat || shapes[2] != flat || gradient.Y2 != 50 || !slices.Equal(gradient.Colors, []frameloop.Color{red, frameloop.White}) {
		t.Errorf("the panels are %+v, with %+v", shapes[:3], gradient)
	}
	if text := shapes[3]; text.LineWidth != 3 || math.Abs(text.X+text.Width-127) > 1e-9 || math.Abs(text.Y-21) > 1e-9 {
		t.Errorf("the mirrored text is %+v", text)
	}
}
