// Package address tells a scene the query of its page's address.
package address

import (
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/world"
)

// Query returns one value. It stays as the scene first found it.
func Query(env stage.Env, name string) string {
	if page, open := env.Link().Screen(); open && env.Current() && !env.World.KnowsQuery(name) {
		env.Link().Send(world.Change{Kind: world.Queried, Name: name, Body: page.Query(name)})
	}
	return env.World.Query(name)
}
