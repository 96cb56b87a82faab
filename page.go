package frameloop

import (
	"iter"

	"github.com/frameloop/frameloop/internal/service/address"
	"github.com/frameloop/frameloop/internal/service/screen"
	"github.com/frameloop/frameloop/internal/service/speech"
	"github.com/frameloop/frameloop/internal/stage"
)

// Emit gives the page a message event, whose detail is {name, data}, once the current frame is drawn.
// Both are text: JavaScript replaces any bytes that are not UTF-8.
func (e *Env) Emit(name, data string) { e.env.Post(stage.Message{Name: name, Data: data}) }

// Announce has a screen reader speak a text, once it has finished speaking. Call it when something changes, such as
// a menu's choice, and not in every tick. While the game has not started or is out of sight, the last eight texts wait.
// A replay says nothing.
func (e *Env) Announce(text string) { speech.Announce(e.env, text) }

// Messages yields the name and the data of each message that has come since the last tick, in order: from
// the page's send(), or from a task of [Env.Go]. One tick sees each. While the loop is paused they wait, unless UpdatePaused reads them.
func (in Input) Messages() iter.Seq2[string, string] {
	return func(yield func(name, data string) bool) {
		if !in.whole() {
			return
		}
		for _, m := range in.view.Messages() {
			if !yield(m.Name, m.Data) {
				return
			}
		}
	}
}

// Query returns a value from the page's address, such as "abcd" for the name "room" in ?room=abcd, or "" if there is none.
// It stays the same until the scene ends. Whoever made the link chose it, so check it before use. It is recorded:
// see [Env.Secret].
func (e *Env) Query(name string) string { return address.Query(e.env, name) }

// CopyLink is Copy for the page's address, with a value set in its query. The page that it opens gets that from Query.
func (e *Env) CopyLink(name, value string) { screen.CopyLink(e.env, name, value) }

// Copy puts a text on the clipboard. Browsers allow that only just after a click, a tap or a key, so at any other
// time it waits for the next one. A replay copies nothing.
func (e *Env) Copy(text string) { screen.Copy(e.env, text) }
