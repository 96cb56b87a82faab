package screen

import "github.com/frameloop/frameloop/internal/stage"

// A clipboard keeps a text that the browser has refused, and tries it once more at the next gesture.
type clipboard struct {
	link    stage.Link
	text    string
	waiting bool
}

// Copy puts a text on the clipboard.
func Copy(env stage.Env, text string) {
	host, open := env.Link().Screen()
	if !open || !env.Current() {
		return
	}
	c := stage.Use(env.Link(), func(link stage.Link) *clipboard {
		c := &clipboard{link: link}
		host.OnGesture(c.retry)
		return c
	})
	c.text, c.waiting = text, false
	host.Copy(text, func() { c.waiting = c.waiting || c.text == text })
}

// CopyLink copies the page's address, with one value of its query set.
func CopyLink(env stage.Env, name, value string) {
	if host, open := env.Link().Screen(); open {
		Copy(env, host.Link(name, value))
	}
}

func (c *clipboard) retry() {
	if host, open := c.link.Screen(); open && c.waiting {
		c.waiting = false
		host.Copy(c.text, func() {})
	}
}

// Notice implements [stage.Service].
func (*clipboard) Notice(stage.Notice) {}
