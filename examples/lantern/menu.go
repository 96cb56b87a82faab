package main

import "github.com/frameloop/frameloop"

// A button is a box that can be tapped.
type button struct{ x, y, width, height float64 }

var (
	muteButton       = button{x: width - 156, width: 52, height: 64}
	fullscreenButton = button{x: width - 104, width: 52, height: 64}
	pauseButton      = button{x: width - 52, width: 52, height: 64}
)

func (b button) tapped(in frameloop.Input) bool {
	x, y := in.Pointer()
	return in.Pressed(frameloop.PointerPrimary) && b.x <= x && x < b.x+b.width && b.y <= y && y < b.y+b.height
}

// A menu is where the player is in the pause menu.
type menu struct {
	choice    int
	showRules bool
}

var menuItems = [...]struct {
	label  string
	action func(*game)
}{
	{"Resume", func(g *game) { g.env.Start() }},
	{"How to play", func(g *game) { g.menu.showRules = true }},
	{"Start again", func(g *game) { g.begin(); g.env.Start() }},
}

func menuButton(item int) button {
	return button{x: 120, y: 240 + 76*float64(item), width: 240, height: 60}
}

func (g *game) UpdatePaused(in frameloop.Input) {
	m, before := &g.menu, g.menu
	_, direction := in.DirectionPressed()
	chosen, back := in.Pressed(confirmKeys...), in.Pressed(pauseKeys...) || in.Pressed(frameloop.PadB)
	switch {
	case g.useCornerButtons(in):
	case pauseButton.tapped(in):
		g.env.Start()
	case m.showRules:
		m.showRules = !chosen && !back && !in.Pressed(frameloop.PointerPrimary)
	case back:
		g.env.Start()
	case direction != 0:
		m.choice = (m.choice + int(direction) + len(menuItems)) % len(menuItems)
		g.sounds.play(g.sounds.tick)
	default:
		for i, item := range menuItems {
			if menuButton(i).tapped(in) || chosen && i == m.choice {
				m.choice = i
				item.action(g)
			}
		}
	}
	if *m != before {
		g.sayMenu()
	}
}
