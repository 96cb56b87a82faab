// Package store keeps a game's saved values in the browser's storage, and in memory where that fails.
package store

import (
	"errors"

	"github.com/frameloop/frameloop/internal/service/storage"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/text/suggest"
	"github.com/frameloop/frameloop/internal/world"
)

// A Service is one loop's use of the storage. The scene reads and writes its world's
// [world.Saves]; while it is live, the Service keeps those in step with the storage.
type Service struct {
	link   stage.Link
	warned bool // of a failure of the storage

	// conflict is why the scene may not write: it has gone live after a replay, with values that storage does not hold.
	conflict         error
	warnedOfConflict bool
}

// Of returns a scene's Service.
func Of(env stage.Env) *Service {
	return stage.Use(env.Link(), func(link stage.Link) *Service { return &Service{link: link} })
}

// Notice implements [stage.Service].
func (s *Service) Notice(n stage.Notice) {
	switch n {
	case stage.SceneEnded:
		s.conflict, s.warnedOfConflict = nil, false
	case stage.WentLive:
		s.conflict = s.findConflict()
	}
}

// findConflict names the first value that storage does not hold as the scene has it.
// A scene that wrote now could replace a player's progress with a recording's.
func (s *Service) findConflict() error {
	first, saves := "", &s.link.World().Saves
	disk, open := s.link.Storage()
	for name, key := range saves.Used {
		if open && (first == "" || name < first) && s.read(disk, key, name) != saves.Get(name) {
			first = name
		}
	}
	if first == "" {
		return nil
	}
	return errors.New("This run began as a replay, in which " + suggest.Quote(saves.Used[first]) + " is not what is saved in this browser. " +
		"So that nothing saved is lost, its changes last only until it ends. Restart the game to save again.")
}

// Get returns a value.
func (s *Service) Get(game, key string) (value string, found bool) {
	name, saves := Name(game, key), &s.link.World().Saves
	_, used := saves.Used[name]
	saves.Used[name] = key
	if disk, open := s.link.Storage(); open && (s.conflict == nil || !used) {
		if item := s.read(disk, key, name); item != saves.Get(name) {
			s.link.Send(world.Change{Kind: world.Stored, Name: name, Saved: item})
		}
	}
	item := saves.Get(name)
	return Unescape(item.Text), item.Found
}

func (s *Service) read(disk *storage.Storage, key, name string) world.Saved {
	item, err := disk.Read(name)
	if err != nil {
		s.warnOnce(&s.warned, failure("read", key, err))
	}
	return item
}

// Set saves a value.
func (s *Service) Set(game, key, value string) error {
	return s.change("save", game, key, world.Saved{Text: Escape(value), Found: true})
}

// Delete removes a value.
func (s *Service) Delete(game, key string) error { return s.change("delete", game, key, world.Saved{}) }

func (s *Service) change(verb, game, key string, item world.Saved) error {
	name, saves := Name(game, key), &s.link.World().Saves
	saves.Used[name] = key
	if disk, open := s.link.Storage(); open {
		if err := s.write(disk, verb, key, name, item); err != nil {
			s.link.Send(world.Change{Kind: world.Refused, Number: saves.NextWrite(), Text: new(err.Error())})
		}
	}
	return saves.Write(name, item)
}

func (s *Service) write(disk *storage.Storage, verb, key, name string, item world.Saved) error {
	if s.conflict != nil {
		s.warnOnce(&s.warnedOfConflict, s.conflict)
		return s.conflict
	}
	err := disk.Write(name, item)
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
