package canvas_test

import (
	"math"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop/internal/canvas"
	_ "github.com/frameloop/frameloop/internal/dev/seeded"
)

// A fontTape is a renderer that notes the font in which it was last asked to measure.
type fontTape struct {
	canvas.Renderer
	css string
}

func (p *fontTape) Measure(css, _ string) float64 {
	p.css = css
	return 0
}

func write(f canvas.Font) (css string, namesFonts bool) {
	p := new(fontTape)
	l := canvas.NewList(p)
	l.Measure("", &f)
	return p.css, l.NamesFonts()
}

func TestFamiliesKeepTheirMeaning(t *testing.T) {
	for family, want := range map[string]string{
		``:                                 `sans-serif`,
		` ,"",;`:                           `sans-serif`,
		`Press Start 2P`:                   `"Press Start 2P"`,
		`8bitoperator, sans-serif`:         `"8bitoperator", sans-serif`,
		`'Press Start 2P',Cursive;`:        `"Press Start 2P", cursive`,
		"\tTimes \n New  Roman ,, serif, ": `"Times New Roman", serif`,
		`"serif", " a,  b; "`:              `"serif", " a,  b; "`,
		`-apple-system, system-ui`:         `-apple-system, system-ui`,
		`inherit, default`:                 `"inherit", "default"`,
		`Bob's 12", 'a "b" \'c\''`:         `"Bob's 12\"", "a \"b\" \'c\'"`,
		`\5FAE \8F6F, 微软雅黑, a\,b`:          `"\5FAE \8F6F", "微软雅黑", "a\,b"`,
		`"Open" serif, "unclosed`:          `"Open", serif, "unclosed"`,
		`a\\, b\`:                          `"a\\", "b"`,
	} {
		css, namesFonts := write(canvas.Font{Family: family, Size: 1.5, Bold: true, Italic: true})
		if css != "italic bold 1.5px "+want || namesFonts != strings.Contains(want, `"`) {
			t.Errorf("%q gives %s, want %s; NamesFonts is %t", family, css, want, namesFonts)
		}
	}
}

func TestEveryFontIsValidCSS(t *testing.T) {
	const entry = `(serif|"([^"\\\x00-\x1f]|\\[^\x00-\x1f])*")`
	valid := regexp.MustCompile(`^\d{1,5}(\.\d+)?px (sans-serif|` + entry + `(, ` + entry + `)*)$`)
	pieces := rapid.SampledFrom([]string{`"`, `'`, `\`, ",", ";", " ", "\n", "\r", "\f", "\x00", "\xff", "é", "2P", "serif", "initial", "/*", "("})
	sizes := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{math.NaN(), math.Inf(1), math.MaxFloat64, math.SmallestNonzeroFloat64, 16}))
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			f := canvas.Font{Family: strings.Join(rapid.SliceOf(pieces).Draw(t, "family"), ""), Size: sizes.Draw(t, "size")}
			if !f.Drawable() {
				continue
			}
			if css, _ := write(f); !valid.MatchString(css) {
				t.Fatalf("%+v gives %q", f, css)
			}
		}
	})
}

func TestChangingFontsAllocatesNothing(t *testing.T) {
	l := canvas.NewList(new(fontTape))
	fonts := []canvas.Font{{Family: `Press Start 2P, "a\"b", SERIF`, Size: 8}, {Size: 1e300}}
	allocations := testing.AllocsPerRun(10, func() {
		l.Begin(100, 100)
		for i := range fonts {
			l.Text("score", l.Measure("score", &fonts[i]), 0, &fonts[i], 0, 0, canvas.Color{A: 255})
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}
