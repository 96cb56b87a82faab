package nfc_test

import (
	"testing"
	"testing/fstest"

	"github.com/frameloop/frameloop/internal/text/nfc"
)

func TestANameIsFoundInEitherSpelling(t *testing.T) {
	for decomposed, composed := range map[string]string{
		"cha\u0302teau/e\u0301te\u0301.png":     "ch\u00e2teau/\u00e9t\u00e9.png",
		"Vie\u0323\u0302t":                      "Vi\u1ec7t",
		"\u0438\u0306 \u03b1\u0301":             "\u0439 \u03ac",
		"\u30b1\u3099\u30fc\u30e0":              "\u30b2\u30fc\u30e0",
		"\u1112\u1161\u11ab\u1100\u1173":        "\ud55c\uadf8",
		"\u0301q\u0301 \u8a9e\U0001F600e\u0301": "\u0301q\u0301 \u8a9e\U0001F600\u00e9",
	} {
		if got := nfc.String(decomposed); got != composed || nfc.String(composed) != composed {
			t.Errorf("%+q became %+q", decomposed, got)
		}
		for stored, asked := range map[string]string{decomposed: composed, composed: decomposed} {
			if data, err := nfc.ReadFile(fstest.MapFS{stored: {Data: []byte("a")}}, asked); string(data) != "a" {
				t.Errorf("%+q: %v", asked, err)
			}
		}
	}
}
