package canvas

import (
	"math"
	"strconv"
	"strings"
)

// OwnFamilyPrefix begins the family name of each font that a scene loads for itself.
const OwnFamilyPrefix = "frameloop-"

// maxFontSize is Chrome's own limit.
const maxFontSize = 10_000

// A Font is a typeface at a size.
type Font struct {
	Family       string // a CSS font-family list, in which quotes are optional
	Size         float64
	Bold, Italic bool
}

// Drawable reports whether the size is above zero and finite. A List takes no other font.
func (f *Font) Drawable() bool { return f.Size > 0 && f.Size <= math.MaxFloat64 }

// NamesFonts reports whether any text so far has named a family that the page could supply.
func (s *Screen) NamesFonts() bool { return s.namesFonts }

// A fontCSS is a font as a 2D context takes it.
type fontCSS struct {
	font Font
	text []byte
	hash hash
}

// recentFonts lets labels take turns among a few fonts, at no cost.
type recentFonts struct {
	all  [8]fontCSS
	next int
}

// cssOf returns a font's CSS, which is good until the next call.
func (l *List) cssOf(f *Font) *fontCSS {
	r := &l.fonts
	for i := range r.all {
		if r.all[i].font.Size == f.Size && r.all[i].font == *f {
			return &r.all[i]
		}
	}
	l.writeFont(f)
	css := &r.all[r.next]
	r.next = (r.next + 1) % len(r.all)
	*css = fontCSS{*f, append(css.text[:0], l.scratch...), hash(0).withText(view(l.scratch))}
	return css
}

// writeFont leaves a font in l.scratch as CSS. That is valid whatever the family,
// because a context ignores an invalid font and draws with the one before.
func (l *List) writeFont(f *Font) {
	l.scratch = l.scratch[:0]
	if f.Italic {
		l.write("italic ")
	}
	if f.Bold {
		l.write("bold ")
	}
	l.scratch = strconv.AppendFloat(l.scratch, min(f.Size, maxFontSize), 'f', -1, 64)

	separator := "px "
	for rest := f.Family; rest != ""; {
		var next Family
		next, rest = CutFamily(rest)
		if next.Name != "" {
			l.write(separator)
			l.writeFamily(next)
			separator = ", "
		}
	}
	if separator == "px " {
		l.write("px sans-serif")
	}
}

// writeFamily writes all but a keyword as a CSS string, which can hold any name.
func (l *List) writeFamily(f Family) {
	if keyword := f.keyword(); keyword != "" {
		l.write(keyword)
		return
	}
	if !strings.HasPrefix(f.Name, OwnFamilyPrefix) {
		l.namesFonts = true
	}
	l.write(`"`)
	for i := 0; i < len(f.Name); i++ {
		switch c := f.Name[i]; {
		case c == '\\':
			// An escape means the same in a string. A backslash that escapes nothing is left out.
			if i+1 < len(f.Name) && f.Name[i+1] >= ' ' {
				l.write(f.Name[i : i+2])
				i++
			}
		case c == '"':
			l.write(`\"`)
		case !isBlank(c):
			l.write(f.Name[i : i+1])
		case f.Quoted || !isBlank(f.Name[i-1]): // outside quotes, a run of blanks is one space
			l.write(" ")
		}
	}
	l.write(`"`)
}

func (l *List) write(css string) { l.scratch = append(l.scratch, css...) }
