// Package store keeps a game's saved values in the browser's storage, and in memory where that fails.
package store

import (
	"errors"

	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/text/suggest"
	"github.com/frameloop/frameloop/internal/world"
)

// A Service is one loop's use of the Storage. The scene reads and writes its world's
// [world.Saves]; while it is live, the Service keeps those in step with the Storage.
type Service struct {
	link    stage.Link
	storage *Storage
	warned  bool // of a failure of the Storage
	run     run
}

// A run is what a Service keeps until the scene ends.
type run struct {
	used map[string]string // the key of each value that the scene has read or written, by its name

	// conflict is why the run may not write: it has gone live after a replay, with values that storage does not hold.
	conflict error
	warned   bool
}

func newRun() run { return run{used: map[string]string{}} }

// Of returns a scene's Service.
func Of(env stage.Env) *Service {
	return stage.Use(env, func(link stage.Link) *Service {
		return &Service{link: link, storage: link.Host().(Host).Storage(), run: newRun()}
	})
}

// Notice implements [stage.Service].
func (s *Service) Notice(n stage.Notice) {
	switch n {
	case stage.WentLive:
		s.run.conflict = s.findConflict()
	case stage.SceneEnded:
		s.run = newRun()
	}
}

// findConflict names the first value that storage does not hold as the scene has it.
// A scene that wrote now could replace a player's progress with a recording's.
func (s *Service) findConflict() error {
	first := ""
	for name, key := range s.run.used {
		if (first == "" || name < first) && s.read(key, name) != s.link.World().Saves.Get(name) {
			first = name
		}
	}
	if first == "" {
		return nil
	}
	return errors.New("This run began as a replay, in which " + suggest.Quote(s.run.used[first]) + " is not what is saved in this browser. " +
		"So that nothing saved is lost, its changes last only until it ends. Restart the game to save again.")
}

// Get returns a value.
func (s *Service) Get(game, key string) (value string, found bool) {
	name, saves := Name(game, key), &s.link.World().Saves
	_, used := s.run.used[name]
	s.run.used[name] = key
	if s.link.Allows(stage.Saves) && (s.run.conflict == nil || !used) {
		if item := s.read(key, name); item != saves.Get(name) {
			s.link.Send(world.Change{Kind: world.Stored, Name: name, Saved: item})
		}
	}
	item := saves.Get(name)
	return Unescape(item.Text), item.Found
}

func (s *Service) read(key, name string) Item {
	item, err := s.storage.read(name)
	if err != nil {
		s.warnOnce(&s.warned, failure("read", key, err))
	}
	return item
}

// Set saves a value.
func (s *Service) Set(game, key, value string) error {
	return s.change("save", game, key, Item{Text: Escape(value), Found: true})
}

// Delete removes a value.
func (s *Service) Delete(game, key string) error { return s.change("delete", game, key, Item{}) }

func (s *Service) change(verb, game, key string, item Item) error {
	name, saves := Name(game, key), &s.link.World().Saves
	s.run.used[name] = key
	if s.link.Allows(stage.Saves) {
		if err := s.write(verb, key, name, item); err != nil {
			s.link.Send(world.Change{Kind: world.Refused, Number: saves.NextWrite(), Text: new(err.Error())})
		}
	}
	return saves.Write(name, item)
}

func (s *Service) write(verb, key, name string, item Item) error {
	if s.run.conflict != nil {
		s.warnOnce(&s.run.warned, s.run.conflict)
		return s.run.conflict
	}
	err := s.storage.write(name, item)
	if err != nil {
		err = failure(verb, key, err)
		s.warnOnce(&s.warned, err)
	}
	return err
}

func (s *Service) warnOnce(warned *bool, err error) {
	if !*warned {
		*warned = true
		s.link.Warn(stage.Storage, err.Error())
	}
}

func failure(verb, key string, cause error) error {
	return errors.New("The game could not " + verb + " " + suggest.Quote(key) + " (" + cause.Error() + "). " +
		"Its changes last until the page is closed. To keep them, allow this site to store data, or free some of its space.")
}
