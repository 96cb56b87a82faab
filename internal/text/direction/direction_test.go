package direction

import "testing"

func TestTheFirstLetterDecides(t *testing.T) {
	for text, want := range map[string]bool{
		"": false, "12!": false, "Hi שלום": false, "語 שלום": false, "\u200eשלום": false, "١٢ go": false, "\u2067שלום\u2069 won": false,
		"שלום Bob": true, "«12» 😀 مرحبا": true, "\u200fBob": true, "\u2068Bob\u2069 ניצח": true, "\u2069ދިވެހި": true, "𞤀": true,
	} {
		if RightToLeft(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}
