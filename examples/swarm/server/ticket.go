package main

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"
)

// ticketLife leaves room for a round that is paused overnight.
const ticketLife = 24 * time.Hour

// issue returns a ticket for one round of a build: a seed, the time when it expires, and a signature, with "-" between them.
// The signature lets the server know its own tickets with no list of them, so no number of requests can use anything up.
func issue(secret, build string, now time.Time) string {
	return sign(secret, build, fmt.Sprint(rand.Uint64(), "-", now.Add(ticketLife).Unix()))
}

func sign(secret, build, text string) string {
	mac := hmac.New(sha256.New, []byte(secret))
	fmt.Fprint(mac, build, " ", text)
	return fmt.Sprintf("%s-%x", text, mac.Sum(nil)[:16])
}

// isValid reports whether a ticket was issued for the build, and has not expired.
func isValid(ticket, secret, build string, now time.Time) bool {
	parts := strings.SplitN(ticket, "-", 4)
	if len(parts) != 3 || !hmac.Equal([]byte(ticket), []byte(sign(secret, build, parts[0]+"-"+parts[1]))) {
		return false
	}
	expires, _ := strconv.ParseInt(parts[1], 10, 64) // it is the server's own
	return now.Unix() < expires
}
