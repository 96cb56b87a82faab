package recording

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/internal/world"
	"github.com/frameloop/frameloop/internal/world/params"
)

// top is the lines that a recording begins with. They change as the run goes on: a parameter
// is listed only once the scene has read it, and with the text that it had at that moment.
type top struct {
	scene  string
	origin world.Origin
	read   map[string]bool // the parameters that the scene has asked for, also those that the page did not give

	head  part
	notes []byte // the lines that only the private text has
}

// These comments tell [Public] what to leave out of a private text.
const (
	readNote   = "#read"
	secretNote = "#secret"
)

func (r *Recorder) addReadParam(name string) {
	if !r.full && !r.read[name] {
		r.read[name] = true
		r.writeTop()
	}
}

func (r *Recorder) followUnreadParam(name string) {
	delete(r.origin.Params, name)
	if value, given := r.world.Params.Values()[name]; given {
		r.origin.Params[name] = value
	}
	r.writeTop()
}

func (r *Recorder) writeTop() {
	head := writer{text: []byte(heading + " " + strconv.Itoa(newestVersion)), tick: beforeBuild}
	head.line("scene").word(r.scene)
	head.change(world.Change{Kind: world.Reseed, Seed: r.origin.Seed})
	head.change(world.Change{Kind: world.Resize, Width: r.origin.Width, Height: r.origin.Height})

	notes := writer{tick: beforeBuild}
	notes.line(readNote)
	for _, name := range slices.Sorted(maps.Keys(r.read)) {
		notes.word(name)
	}
	for _, name := range slices.Sorted(maps.Keys(r.origin.Params)) {
		if r.read[name] {
			head.param(name, r.origin.Params[name])
		} else {
			notes.param(name, r.origin.Params[name])
		}
	}
	for _, s := range r.secrets {
		notes.line(secretNote).word(s.text)
	}
	r.head, r.notes = part{}, notes.text
	r.head.grow(head.text, r.secrets)
	r.noteTexts()
}

func (w *writer) param(name string, value params.Value) {
	w.line(paramVerb).word(name).word(value.Text)
	if value.LastGood != "" && value.LastGood != value.Text {
		w.word(value.LastGood)
	}
}

// Hide keeps a text out of the recording: out of the lines so far, and of those to come.
func (r *Recorder) Hide(text string) {
	if text == "" || slices.ContainsFunc(r.secrets, func(s *secret) bool { return s.text == text }) {
		return
	}
	s := newSecret(text, len(r.secrets))
	r.secrets = append(r.secrets, s)
	r.head.hide(s, 0)
	r.body.hide(s, 0)
	notes := writer{text: r.notes, tick: beforeBuild}
	r.notes = notes.line(secretNote).word(text).text
	r.noteTexts()
	r.noteLastLines()
}

// Public returns the Text of a recording, given its PrivateText. Any other text stays as it is.
func Public(text string) string {
	var read map[string]bool
	var secrets []*secret
	for line := range strings.Lines(text) {
		note := reader{lines: scanner{line: lineOf(line)}}
		switch note.lines.verb {
		case readNote:
			read = map[string]bool{}
			for note.lines.more() {
				read[note.word()] = true
			}
		case secretNote:
			secrets = append(secrets, newSecret(note.word(), len(secrets)))
		}
	}
	if read == nil {
		return text
	}
	var p part
	p.grow([]byte(without(text, func(l line) bool {
		return l.verb == readNote || l.verb == secretNote || l.verb == paramVerb && !read[paramName(l)]
	})), secrets)
	return withoutUnread(string(p.public()))
}
