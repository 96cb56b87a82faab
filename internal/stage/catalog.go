package stage

import (
	"github.com/frameloop/frameloop/internal/text/suggest"
	"github.com/frameloop/frameloop/internal/world"
)

// A Builder makes a fresh scene.
type Builder func(Env) world.Scene

// A Catalog holds a program's scenes by name. Spaces around a name and its case are ignored.
type Catalog struct {
	names    []string
	builders map[string]Builder
	only     Builder
}

// CatalogOf returns a Catalog that gives one scene for every name. It is for tests, which have no program around that scene.
func CatalogOf(only Builder) *Catalog { return &Catalog{only: only} }

// Add adds a scene, and reports false if its name is empty or taken.
func (c *Catalog) Add(name string, build Builder) bool {
	key := suggest.Fold(name)
	if key == "" || c.builders[key] != nil {
		return false
	}
	if c.builders == nil {
		c.builders = map[string]Builder{}
	}
	c.names, c.builders[key] = append(c.names, name), build
	return true
}

// First returns the name of the scene that is the default, as a recording has it, or "" if there is none.
func (c *Catalog) First() string {
	_, name, _ := c.find("")
	return name
}

// find returns the named scene or the first for no name, and its name. Otherwise it returns what to tell the user.
func (c *Catalog) find(name string) (build Builder, found, fault string) {
	if c.only != nil {
		return c.only, name, ""
	}
	if len(c.names) == 0 {
		return nil, "", "The program has no scenes. Call frameloop.Register before frameloop.Run."
	}
	if suggest.Fold(name) == "" {
		name = c.names[0]
	}
	if build := c.builders[suggest.Fold(name)]; build != nil {
		return build, suggest.Fold(name), ""
	}
	return nil, "", "There is no scene " + suggest.Quote(name) + ". " + suggest.DidYouMean(name, c.names) +
		" Use " + suggest.List(c.names) + "."
}
