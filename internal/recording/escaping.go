package recording

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// An escaping is a way to write some characters as others. It lets a secret be replaced where it stands escaped.
type escaping struct {
	sign string // that each escape begins with
	// read returns what the escape at the start of a text stands for, and its length, or 0 if it is not one.
	read func(text string) (value string, length int)
	// write returns the escape for a value.
	write func(value string) string
}

var percentEscaping = escaping{
	sign: "%",
	read: func(text string) (string, int) {
		if b, ok := hexAfter(text, "%", 2); ok {
			return string([]byte{byte(b)}), len("%XX")
		}
		return "", 0
	},
	write: func(value string) string { return "%" + hex(rune(value[0]), 2) },
}

var jsonEscaping = escaping{
	sign: `\`,
	read: func(text string) (string, int) {
		const length = len(`\uXXXX`)
		if first, ok := hexAfter(text, `\u`, 4); ok {
			if second, ok := hexAfter(text[length:], `\u`, 4); ok && utf16.DecodeRune(first, second) != utf8.RuneError {
				return string(utf16.DecodeRune(first, second)), 2 * length
			}
			return string(first), length
		}
		const letters, values = `"\/bfnrt`, "\"\\/\b\f\n\r\t"
		if i := strings.Index(letters, text[1:min(2, len(text))]); i >= 0 && len(text) > 1 {
			return values[i : i+1], 2
		}
		return "", 0
	},
	write: func(value string) (escape string) {
		for _, unit := range utf16.Encode([]rune(value)) {
			escape += `\u` + hex(rune(unit), 4)
		}
		return escape
	},
}

func hexAfter(text, prefix string, digits int) (n rune, ok bool) {
	rest, found := strings.CutPrefix(text, prefix)
	if !found || len(rest) < digits {
		return 0, false
	}
	parsed, err := strconv.ParseUint(rest[:digits], 16, 16)
	return rune(parsed), err == nil
}

func hex(n rune, digits int) string {
	text := strconv.FormatInt(int64(n), 16)
	return strings.Repeat("0", digits-len(text)) + text
}

// first returns what the first escape or byte of a text stands for, and its length.
func (e *escaping) first(text string) (value string, length int) {
	if strings.HasPrefix(text, e.sign) {
		if value, length := e.read(text); length > 0 {
			return value, length
		}
	}
	return text[:1], 1
}

// overwrite replaces one escape or byte with another of the same form.
func (e *escaping) overwrite(written []byte, value string) {
	if len(written) > 1 {
		value = e.write(value)
	}
	copy(written, value)
}

// edit gives change what a text stands for, and escapes the result in the same places. Both keep their length.
func (e *escaping) edit(text string, change func(plain string) string) string {
	var plain strings.Builder
	for at := 0; at < len(text); {
		value, length := e.first(text[at:])
		plain.WriteString(value)
		at += length
	}
	changed := change(plain.String())
	edited := []byte(text)
	for at := 0; at < len(text); {
		value, length := e.first(text[at:])
		if !strings.HasPrefix(changed, value) {
			e.overwrite(edited[at:at+length], changed[:len(value)])
		}
		changed, at = changed[len(value):], at+length
	}
	return string(edited)
}
