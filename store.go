package frameloop

import "github.com/frameloop/frameloop/internal/service/store"

// A Store holds a game's saved values in the player's browser. Keys and values may be any strings.
//
// If the browser's storage is blocked or full, the page gets one storage error, and changes
// last in memory until it is closed. What was saved before stays as it was.
//
// A replay writes only to memory. So does a run that goes live after one, unless storage holds every value that it has read or written.
type Store struct {
	service *store.Service
	game    string
}

// Store returns a game's saved values. Choose a name that no other game has, such as "example.com/snake",
// and keep it: sites that host games may serve them all from one origin, and change a game's URL at each
// upload. It panics if the name is empty.
func (e *Env) Store(game string) Store {
	if game == "" {
		panic(`frameloop: Store needs the game's name, such as "example.com/snake"`)
	}
	return Store{store.Of(e.env), game}
}

// Get returns a value, and whether there is one. It asks the browser each time, so cache a value that you
// need in every frame.
func (s Store) Get(key string) (value string, found bool) { return s.use().Get(s.game, key) }

// Set saves a value. After an error, Get still returns it for as long as the page is open.
func (s Store) Set(key, value string) error { return s.use().Set(s.game, key, value) }

// Delete removes a value, if there is one. After an error, it is gone only for as long as the page is open.
func (s Store) Delete(key string) error { return s.use().Delete(s.game, key) }

func (s Store) use() *store.Service {
	if s.service == nil {
		panic("frameloop: the zero Store cannot be used; get one from Env.Store")
	}
	return s.service
}
