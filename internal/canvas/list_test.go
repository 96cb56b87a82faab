package canvas_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/canvas"
)

// A fakeRenderer notes what it is sent.
type fakeRenderer struct {
	canvas.Renderer
	reader   canvas.Reader
	words    int
	ops      []string
	texts    []string
	measures int
}

func (p *fakeRenderer) Play(words []float64) {
	p.words, p.ops, p.texts = len(words), nil, nil
	p.reader.Read(words, func(op canvas.Op, _ []float64) {
		if p.ops = append(p.ops, canvas.Ops[op].Name); op == canvas.OpText {
			p.texts = append(p.texts, p.reader.Text())
		}
	}, nil)
}

func (p *fakeRenderer) Measure(_, text string) float64 {
	p.measures++
	return float64(len(text))
}

var red = canvas.Color{R: 255, A: 255}

var font = canvas.Font{Family: "serif", Size: 10}

func TestOnlyStateThatChangesIsSent(t *testing.T) {
	p := new(fakeRenderer)
	l := canvas.NewList(p)
	l.Begin(100, 100)
	l.Clear(red)
	for _, color := range []canvas.Color{red, red, {}} {
		l.Save()
		l.Translate(5, 5)
		l.Restore()
		l.FillRect(0, 0, 1, 1, color)
		l.StrokeRect(0, 0, 1, 1, 3, red)
	}
	l.Play()
	want := "Clear FillColor FillRect StrokeColor LineWidth StrokeRect FillRect StrokeRect FillColor FillRect StrokeRect"
	if got := strings.Join(p.ops, " "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAStringIsMeasuredOnce(t *testing.T) {
	p := new(fakeRenderer)
	l := canvas.NewList(p)
	text := strings.Repeat("long ", 100)
	for range 3 {
		l.Begin(100, 100)
		l.Text(text, l.Measure(text, &font), 0, &font, 0, 0, red)
		l.Play()
	}
	if p.words > len(text)/4 || p.measures != 1 || p.texts[0] != text {
		t.Errorf("a list of %d words, and %d measures", p.words, p.measures)
	}
}

func TestTextSurvivesTheTableFillingUp(t *testing.T) {
	p := new(fakeRenderer)
	l := canvas.NewList(p)
	for frame := range 4 {
		want := []string{"always", "", "𝄞 é", strings.Repeat("larger than the table ", 4000), "always"}
		for i := range 1500 * frame {
			want = append(want, strconv.Itoa(i%2500))
		}
		l.Begin(100, 100)
		for _, text := range want {
			l.Text(text, 0, 0, &font, 0, 0, red)
			if got := l.Measure(text, &font); got != float64(len(text)) {
				t.Fatalf("%.20q measures %v", text, got)
			}
		}
		if l.Play(); !slices.Equal(p.texts, want) {
			t.Fatalf("frame %d drew other texts", frame)
		}
	}
}
