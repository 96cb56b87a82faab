package screen

import (
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/text/suggest"
)

const cursorNames = "auto default none context-menu help pointer progress wait cell crosshair text vertical-text alias copy move " +
	"no-drop not-allowed grab grabbing e-resize n-resize ne-resize nw-resize s-resize se-resize sw-resize w-resize ew-resize " +
	"ns-resize nesw-resize nwse-resize col-resize row-resize all-scroll zoom-in zoom-out"

type cursor struct {
	link    stage.Link
	known   []string
	shown   string
	refused []string
}

// SetCursor chooses the cursor. A name that is not known is reported once, and changes nothing.
func SetCursor(env stage.Env, name string) {
	if !env.Current() {
		return
	}
	c := stage.Use(env.Link(), func(link stage.Link) *cursor { return &cursor{link: link, known: strings.Fields(cursorNames)} })
	switch {
	case name == "" || slices.Contains(c.known, name):
		env.World.Cursor = name
	case !slices.Contains(c.refused, name):
		c.refused = append(c.refused, name)
		c.link.Warn(stage.BadOption, "Cursor got "+suggest.Quote(name)+`, which is not a keyword of CSS. Use one such as "none", "pointer" or "crosshair".`)
	}
}

// Notice implements [stage.Service]. Only the last name of a frame reaches the page.
func (c *cursor) Notice(n stage.Notice) {
	host, open := c.link.Screen()
	if name := c.link.World().Cursor; open && name != c.shown && (n == stage.TurnEnding || n == stage.SceneEnded || n == stage.Rewinding) {
		c.shown = name
		host.ShowCursor(name)
	}
}
