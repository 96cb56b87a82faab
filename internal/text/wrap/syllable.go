package wrap

import (
	"strings"
	"unicode/utf8"

	"github.com/frameloop/frameloop/internal/text/cluster"
)

// Thai, Lao, Khmer, Burmese and the Tai scripts put no spaces between words, and finding those takes a dictionary.
// But some of their signs show that a syllable goes on.
const (
	// Vowels that are written before their consonant: Thai, Lao, New Tai Lue and Tai Viet.
	leadingVowels = "เแโใไ" + "ເແໂໃໄ" + "\u19b5\u19b6\u19b7\u19ba" + "\uaab5\uaab6\uaab9\uaabb\uaabc"
	// Vowels that need a consonant after them: Thai and Lao.
	openVowels = "\u0e31\u0e37\u0e47" + "\u0eb1\u0ebb"
	// Signs that join the next consonant to the last: Khmer, Burmese and Tai Tham, and then the viramas of India.
	joiningSigns = "\u17d2\u1039\u1a60" + "\u094d\u09cd\u0acd\u0b4d\u0c4d\u0ccd\u0d4d"

	// Vowels that are written after their consonant: Thai, Lao, New Tai Lue with its tones, and Tai Viet.
	trailingVowels = "ะาำๅ" + "ະາຳຽ" + "\u19b0\u19b1\u19b2\u19b3\u19b4\u19b8\u19b9\u19bb\u19bc\u19bd\u19be\u19bf\u19c0\u19c8\u19c9" + "\uaab1\uaabd"
	// Signs that repeat, shorten or end what is before them: Thai, Lao, Khmer and Burmese.
	endingSigns = "ๆฯ" + "ໆຯ" + "ៗ។៕" + "၊။"
	// Marks on a consonant that show it to end a syllable: Thai, Lao, Khmer and Burmese.
	finalMarks = "\u0e4c\u0ecc\u17cb\u17cd\u103a"

	// Tones may follow an open vowel: Thai and Lao.
	toneMarks = "\u0e48\u0e49\u0e4a\u0e4b" + "\u0ec8\u0ec9\u0eca\u0ecb"
)

// splitsSyllable reports whether the signs around a place between two characters show it to be inside a syllable.
func splitsSyllable(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(before, toneMarks))
	next, _ := utf8.DecodeRuneInString(after)
	return strings.ContainsRune(leadingVowels+openVowels+joiningSigns, last) ||
		strings.ContainsRune(trailingVowels+endingSigns, next) ||
		strings.ContainsAny(after[:cluster.First(after)], finalMarks)
}
