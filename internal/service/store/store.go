// Package store keeps a game's saved values in the browser's storage, and in memory where that fails.
package store

import (
	"errors"

	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/text/suggest"
)

// A Host is a stage's host that has somewhere to save.
type Host interface {
	// Storage returns the same Storage for every loop of a program.
	Storage() *Storage
}

// A Disk is the browser's localStorage, or a test's stand-in.
type Disk interface {
	Read(name string) (Item, error)
	// Write leaves the old item whole if it fails.
	Write(name string, item Item) error
}

// An Item is a stored text, or the lack of one.
type Item struct {
	Text  string
	Found bool
}

// A Storage is a Disk, and the changes that the Disk refused.
type Storage struct {
	Disk    Disk
	unsaved map[string]Item
}

// A Service is one loop's use of the Storage.
type Service struct {
	link    stage.Link
	storage *Storage
	warned  bool
}

// Of returns a scene's Service.
func Of(env stage.Env) *Service {
	return stage.Use(env, func(link stage.Link) *Service {
		return &Service{link: link, storage: link.Host().(Host).Storage()}
	})
}

// Notice implements [stage.Service]. Saved values outlast all that it could hear of.
func (*Service) Notice(stage.Notice) {}

// Get returns a value.
func (s *Service) Get(game, key string) (value string, found bool) {
	name := Name(game, key)
	recorder, replay := s.link.Tape()
	var item Item
	if replay != nil {
		item.Text, item.Found = replay.Read(name)
	} else {
		item = s.read(key, name)
	}
	recorder.Read(name, item.Text, item.Found)
	return Unescape(item.Text), item.Found
}

// read asks the Disk each time, as another tab may have written to it.
func (s *Service) read(key, name string) Item {
	if item, unsaved := s.storage.unsaved[name]; unsaved {
		return item
	}
	item, err := s.storage.Disk.Read(name)
	if err != nil {
		s.warn(failure("read", key, err))
	}
	return item
}

// Set saves a value.
func (s *Service) Set(game, key, value string) error {
	return s.change("save", game, key, Item{Text: Escape(value), Found: true})
}

// Delete removes a value.
func (s *Service) Delete(game, key string) error { return s.change("delete", game, key, Item{}) }

func (s *Service) change(verb, game, key string, item Item) (err error) {
	name := Name(game, key)
	recorder, replay := s.link.Tape()
	if replay != nil {
		err = replay.Write(name, item.Text, item.Found)
	} else {
		err = s.write(verb, key, name, item)
	}
	recorder.Wrote(name, item.Text, item.Found, err)
	return err
}

func (s *Service) write(verb, key, name string, item Item) error {
	err := s.storage.Disk.Write(name, item)
	if err == nil {
		delete(s.storage.unsaved, name)
		return nil
	}
	if s.storage.unsaved == nil {
		s.storage.unsaved = map[string]Item{}
	}
	s.storage.unsaved[name] = item
	err = failure(verb, key, err)
	s.warn(err)
	return err
}

func (s *Service) warn(err error) {
	if !s.warned {
		s.warned = true
		s.link.Warn(stage.Storage, err.Error())
	}
}

func failure(verb, key string, cause error) error {
	return errors.New("The game could not " + verb + " " + suggest.Quote(key) + " (" + cause.Error() + "). " +
		"Its changes last until the page is closed. To keep them, allow this site to store data, or free some of its space.")
}
