package options

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/text/decimal"
	"github.com/frameloop/frameloop/internal/text/suggest"
)

// A Range is the numbers that an option or a parameter allows.
type Range struct {
	Min, Max float64
	Whole    bool // no fractions
	OrNone   bool // also 0, which may be written "none"
}

// Parse reads a decimal number. Its error names the option and what is allowed.
func (r Range) Parse(name, text string) (float64, error) {
	folded := suggest.Fold(text)
	if r.OrNone && folded == "none" {
		return 0, nil
	}
	n, isNumber := decimal.Parse(folded)
	var fault string
	switch {
	case strings.Contains(folded, ","):
		fault = "has a comma. Write decimals with a point, and thousands with no separator."
	case !isNumber:
		fault = "is not a number."
	case r.OrNone && n == 0:
		return 0, nil
	case n < r.Min || n > r.Max:
		fault = "is out of range."
	case r.Whole && n != math.Trunc(n):
		fault = "has a fraction."
	default:
		return n, nil
	}
	return 0, refusal(name, text, fault+" Use "+r.describe()+".")
}

func (r Range) describe() string {
	allowed := "a number"
	if r.Whole {
		allowed = "a whole number"
	}
	allowed += " from " + decimal.Format(r.Min) + " to " + decimal.Format(r.Max)
	if r.OrNone {
		allowed += `, or 0 or "none" for no limit`
	}
	return allowed
}

func parseWord(name, text string, words []string) (string, error) {
	if word := suggest.Fold(text); slices.Contains(words, word) {
		return word, nil
	}
	return "", refusal(name, text, "is not known. Use "+suggest.List(words)+". "+suggest.DidYouMean(text, words))
}

// parseSwitch also takes what JavaScript's booleans and HTML's bare attributes turn into.
func parseSwitch(name, text string) (bool, error) {
	switch suggest.Fold(text) {
	case "on", "true", "":
		return true, nil
	case "off", "false":
		return false, nil
	}
	// The guess goes by meaning, because by spelling "no" and "none" are nearest to "on".
	offWords := []string{"off", "no", "none", "never", "false", "0", "disabled"}
	onWords := []string{"on", "yes", "always", "true", "1", "enabled"}
	meant := "off"
	if slices.Contains(onWords, suggest.Nearest(text, append(offWords, onWords...))) {
		meant = "on"
	}
	return false, refusal(name, text, `is not known. Use "on" or "off". Did you mean "`+meant+`"?`)
}

func refusal(name, text, fault string) error {
	return errors.New(name + "=" + suggest.Quote(text) + " " + fault)
}
