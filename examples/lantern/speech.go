package main

import (
	"strconv"
	"strings"
)

// What a screen reader says of each screen.

func (g *game) sayRules(heading, prompt string) {
	parts := []string{heading + "."}
	for _, rule := range rules {
		parts = append(parts, rule.lines...)
	}
	g.env.Announce(strings.Join(append(parts, steeringHelp, keysHelp, prompt), " "))
}

func (g *game) sayMenu() {
	if g.menu.showRules {
		g.sayRules("How to play", backPrompt)
		return
	}
	g.env.Announce(menuItems[g.menu.choice].label + ", " + strconv.Itoa(g.menu.choice+1) + " of " + strconv.Itoa(len(menuItems)))
}

func (g *game) sayScore() {
	g.env.Announce(overHeading + ". Score " + strconv.Itoa(g.world.score) + ". Best " + strconv.Itoa(g.best) + ". " + againPrompt)
}
