// Package storage is where a host saves: on a disk, and in memory where that fails.
package storage

import "github.com/frameloop/frameloop/internal/world"

// A Disk is the browser's localStorage, or a test's stand-in.
type Disk interface {
	Read(name string) (Item, error)
	// Write leaves the old item whole if it fails.
	Write(name string, item Item) error
}

// An Item is a stored text, or the lack of one.
type Item = world.Saved

// A Storage is a Disk, and the changes that the Disk refused.
type Storage struct {
	Disk    Disk
	unsaved map[string]Item
}

// Read asks the Disk each time, as another tab may have written to it.
func (s *Storage) Read(name string) (Item, error) {
	if item, unsaved := s.unsaved[name]; unsaved {
		return item, nil
	}
	return s.Disk.Read(name)
}

// Write keeps an item in memory if the Disk refuses it.
func (s *Storage) Write(name string, item Item) error {
	err := s.Disk.Write(name, item)
	if err == nil {
		delete(s.unsaved, name)
		return nil
	}
	if s.unsaved == nil {
		s.unsaved = map[string]Item{}
	}
	s.unsaved[name] = item
	return err
}
