package frametest

import "slices"

// A Message is what a scene gave to [frameloop.Env.Emit].
type Message struct{ Name, Data string }

// Send is the page's send().
func (g *Game[S]) Send(name, data string) {
	g.t.Helper()
	if err := g.stage.Send(name, data); err != nil {
		g.fail(err.Error())
	}
}

// Messages returns all that the game has emitted, oldest first.
func (g *Game[S]) Messages() []Message { return slices.Clone(g.page.messages) }
