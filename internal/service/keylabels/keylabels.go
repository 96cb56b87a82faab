// Package keylabels names keys as the player's keyboard does.
package keylabels

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/stage"
)

type service struct {
	link    stage.Link
	keys    map[string]rune // what each types, by its code
	learned map[string]string
}

// Notice implements [stage.Service].
func (*service) Notice(stage.Notice) {}

// Label returns a key's label. Only Draw gets the player's own, as a recording does not hold the layout.
func Label(env stage.Env, code string) string {
	s := stage.Use(env.Link(), func(link stage.Link) *service {
		s := &service{link: link, keys: map[string]rune{}, learned: map[string]string{}}
		if media, open := link.Media(); open {
			media.WatchLayout(s.learn)
		}
		return s
	})
	if label := s.learned[code]; label != "" && env.World.Drawing() {
		return label
	}
	return usLabel(code)
}

// learn leaves out the digits, which some layouts give only with Shift, and keys that type no character.
func (s *service) learn(code, key string) {
	r, size := utf8.DecodeRuneInString(key)
	if size != len(key) || r <= ' ' || strings.HasPrefix(code, "Digit") || strings.HasPrefix(code, "Numpad") {
		return
	}
	if s.keys[code] != r {
		s.keys[code] = r
		s.relabel()
	}
}

func (s *service) relabel() {
	var rules unicode.SpecialCase
	for _, r := range s.keys {
		if r == 'ı' || r == 'İ' {
			rules = unicode.TurkishCase
		}
	}
	changed := false
	for code, r := range s.keys {
		label := string(capital(r, rules))
		changed = changed || label != cmp.Or(s.learned[code], usLabel(code))
		s.learned[code] = label
	}
	if changed {
		s.link.Redraw()
	}
}

// capital leaves a letter small if its capital is that of another too, as with the Greek ς and σ.
func capital(r rune, rules unicode.SpecialCase) rune {
	if upper := rules.ToUpper(r); rules.ToLower(upper) == r {
		return upper
	}
	return r
}

var usLabels = [...][2]string{
	{"Backquote", "`"}, {"Minus", "-"}, {"Equal", "="}, {"BracketLeft", "["}, {"BracketRight", "]"}, {"Backslash", `\`},
	{"IntlBackslash", `\`}, {"Semicolon", ";"}, {"Quote", "'"}, {"Comma", ","}, {"Period", "."}, {"Slash", "/"}, {"Escape", "Esc"},
	{"ShiftLeft", "Left Shift"}, {"ShiftRight", "Right Shift"}, {"ControlLeft", "Left Ctrl"}, {"ControlRight", "Right Ctrl"},
	{"AltLeft", "Left Alt"}, {"AltRight", "Right Alt"}, {"MetaLeft", "Left Meta"}, {"MetaRight", "Right Meta"},
	{input.Primary, "Click"}, {input.Secondary, "Right Click"}, {input.Middle, "Middle Click"},
}

func usLabel(code string) string {
	for _, pair := range usLabels {
		if pair[0] == code {
			return pair[1]
		}
	}
	for _, prefix := range [...]string{"Key", "Digit", "Arrow"} {
		if rest, found := strings.CutPrefix(code, prefix); found && rest != "" {
			return rest
		}
	}
	return spaced(code)
}

// spaced parts the words of a name such as PageDown, Numpad1 or PadL2.
func spaced(code string) string {
	for i := 1; i < len(code); i++ {
		if isLower(code[i-1]) && !isLower(code[i]) {
			return code[:i] + " " + spaced(code[i:])
		}
	}
	return code
}

func isLower(letter byte) bool { return 'a' <= letter && letter <= 'z' }
