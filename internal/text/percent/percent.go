// Package percent writes any bytes as text that survives JavaScript and an editor.
package percent

import "unicode/utf8"

const digits = "0123456789ABCDEF"

// Escape writes as %XX each byte that would not come back from JavaScript: those that are not UTF-8, and those of
// a byte-order mark, which is dropped from the start of a string. It does the same for %, and for each rune that also picks.
func Escape(escaped []byte, text string, also func(rune) bool) []byte {
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if r == '%' || r == '\uFEFF' || r == utf8.RuneError && size == 1 || also(r) {
			for i := range size {
				escaped = append(escaped, '%', digits[text[i]>>4], digits[text[i]&15])
			}
		} else {
			escaped = append(escaped, text[:size]...)
		}
		text = text[size:]
	}
	return escaped
}

// Unescape undoes Escape. A % that two hexadecimal digits do not follow stands for itself, as in text edited by hand.
func Unescape(text string) string {
	plain := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		b := text[i]
		if b == '%' && i+2 < len(text) && value(text[i+1]) >= 0 && value(text[i+2]) >= 0 {
			b = byte(value(text[i+1])<<4 | value(text[i+2]))
			i += 2
		}
		plain = append(plain, b)
	}
	return string(plain)
}

// value returns that of a hexadecimal digit, or -1.
func value(digit byte) int {
	switch lower := digit | 0x20; {
	case '0' <= digit && digit <= '9':
		return int(digit - '0')
	case 'a' <= lower && lower <= 'f':
		return int(lower-'a') + 10
	}
	return -1
}
