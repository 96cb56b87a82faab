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

// Announced returns all that the scene has had a screen reader say, oldest first.
func (g *Game[S]) Announced() []string { return slices.Clone(g.page.announced) }

func (p *page) Announce(text string) { p.announced = append(p.announced, text) }
