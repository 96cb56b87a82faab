package recording

import (
	"bytes"
	"strconv"
	"strings"
)

// This file keeps the body of an answer out of a recording until the scene reads it.

// unreadMark stands before such a body, in place of a space. No word holds one unescaped.
// A replay takes it as a space, and a text that is for anyone has each line cut off at it.
// web/src/loader/remains.ts does that for a program that has crashed.
const unreadMark = '\t'

// body is that of an answer, which a public text may lack.
func (w words) body(text *string) {
	switch {
	case !w.reading():
		w.to.text = appendWord(append(w.to.text, unreadMark), *text)
	case w.from.lines.more():
		w.text(text)
	}
}

// noteUnread is called once an answer's line is written.
func (r *Recorder) noteUnread(request int) {
	r.unread[request] = bytes.LastIndexByte(r.out.text, unreadMark)
}

func (r *Recorder) addReadBody(request int) {
	at, unread := r.unread[request]
	if !unread {
		return
	}
	delete(r.unread, request)
	for _, text := range [...][]byte{r.out.text, r.body.plain, r.body.hidden} {
		if at < len(text) {
			text[at] = ' '
		}
	}
}

func withoutUnread(text string) string {
	var kept strings.Builder
	kept.Grow(len(text))
	for line := range strings.Lines(text) {
		read, _, wasCut := strings.Cut(line, string(unreadMark))
		if kept.WriteString(read); wasCut {
			kept.WriteByte('\n')
		}
	}
	return kept.String()
}

// WithBody returns a [Plain] recording in which the first answer to a request has a body, if it was left out.
func WithBody(text string, request int, body string) string {
	end := 0
	for line := range strings.Lines(text) {
		end += len(line)
		if l := lineOf(line); l.verb == answerVerb && l.take() == strconv.Itoa(request) {
			if status := l.take(); status == "" || l.more() {
				break
			}
			at := len(strings.TrimSuffix(text[:end], "\n"))
			return text[:at] + " " + string(appendWord(nil, body)) + text[at:]
		}
	}
	return text
}
