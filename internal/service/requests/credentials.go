package requests

import (
	"encoding/base64"
	"maps"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/text/percent"
	"github.com/frameloop/frameloop/internal/text/suggest"
)

var (
	// plainHeaders hold no credential.
	plainHeaders = []string{
		"accept", "accept-encoding", "accept-language", "cache-control", "content-encoding", "content-language", "content-length", "content-type",
		"if-match", "if-modified-since", "if-none-match", "if-range", "if-unmodified-since", "pragma", "prefer", "range", "x-requested-with",
	}
	// A header whose name has one of credentialWords holds a credential, however short it is.
	credentialWords = []string{"auth", "key", "pass", "pin", "secret", "session", "token"}
	// schemes stand before a credential, and are no part of it.
	schemes = []string{"basic", "bearer", "digest", "token"}
)

// minSecretBytes keeps a value such as "1" or "easy" from being hidden in every text that happens to hold it.
const minSecretBytes = 6

// secretsIn returns the texts that a recording must not hold once these headers have been sent.
func secretsIn(header map[string]string) (secrets []string) {
	for _, name := range slices.Sorted(maps.Keys(header)) {
		value := strings.TrimSpace(header[name])
		name = suggest.Fold(name)
		if slices.Contains(plainHeaders, name) {
			continue
		}
		scheme, rest, _ := strings.Cut(value, " ")
		if scheme = suggest.Fold(scheme); slices.Contains(schemes, scheme) {
			value = strings.TrimSpace(rest)
		}
		if len(value) >= minSecretBytes || slices.ContainsFunc(credentialWords, func(word string) bool { return strings.Contains(name, word) }) {
			secrets = append(secrets, value)
		}
		if login, err := base64.StdEncoding.DecodeString(value); scheme == "basic" && err == nil {
			_, password, _ := strings.Cut(string(login), ":")
			secrets = append(secrets, password)
		}
		secrets = append(secrets, partsOf(value)...)
	}
	return secrets
}

// partsOf returns the values in a list such as `id="ann", token=a%2Bb`, which the scene may have got one by one.
func partsOf(list string) (parts []string) {
	for part := range strings.FieldsFuncSeq(list, func(r rune) bool { return strings.ContainsRune(" ,;:&", r) }) {
		if _, value, _ := strings.Cut(part, "="); strings.Trim(value, "=") != "" { // and not the padding of base64
			part = value
		}
		if part = percent.Unescape(strings.Trim(part, `"`)); len(part) >= minSecretBytes {
			parts = append(parts, part)
		}
	}
	return parts
}
