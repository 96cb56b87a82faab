package frametest

import (
	"errors"

	"github.com/frameloop/frameloop/internal/service/storage"
	"github.com/frameloop/frameloop/internal/service/store"
)

// Saved gives the browser a value from an earlier visit, for [frameloop.Env.Store].
func Saved(game, key, value string) Option {
	return func(s *setup) { s.disk.items[store.Name(game, key)] = store.Escape(value) }
}

// BlockStorage makes the browser refuse to read or save, as it does in some frames.
// The storage error that follows does not end the test.
func BlockStorage() Option { return func(s *setup) { s.disk.blocked = true } }

// FillStorage is BlockStorage for a browser that is full: it still reads and deletes.
func FillStorage() Option { return func(s *setup) { s.disk.full = true } }

// Saved returns a value as the next visit would find it.
func (g *Game[S]) Saved(game, key string) (value string, found bool) {
	text, found := g.page.disk.items[store.Name(game, key)]
	return store.Unescape(text), found
}

// SetSaved saves a value as another tab would, with no word to the scene.
func (g *Game[S]) SetSaved(game, key, value string) {
	g.page.disk.items[store.Name(game, key)] = store.Escape(value)
}

// Storage implements stage.Devices.
func (p *page) Storage() *storage.Storage { return &p.storage }

type disk struct {
	items         map[string]string
	blocked, full bool
}

var errBlocked = errors.New("storage is blocked")

func (d *disk) Read(name string) (storage.Item, error) {
	if d.blocked {
		return storage.Item{}, errBlocked
	}
	text, found := d.items[name]
	return storage.Item{Text: text, Found: found}, nil
}

func (d *disk) Write(name string, item storage.Item) error {
	switch {
	case d.blocked:
		return errBlocked
	case !item.Found:
		delete(d.items, name)
	case d.full:
		return errors.New("storage is full")
	default:
		d.items[name] = item.Text
	}
	return nil
}
