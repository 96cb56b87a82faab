// Package fonts keeps the font files of one loop for as long as its scenes ask for them.
package fonts

import (
	"hash/fnv"
	"strconv"

	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/stage"
)

// A File is a font as a scene gave it.
type File struct {
	Name string
	Data []byte
	Err  error // why it could not be read
}

// family follows from the contents alone. So it is the same in each run, and
// two programs on a page share a name only if they also share the font.
func (f File) family() string {
	hash := fnv.New64a()
	hash.Write(f.Data)
	if len(f.Data) == 0 {
		hash.Write([]byte(f.Name)) // each missing or empty file gets its own error
	}
	return canvas.OwnFamilyPrefix + strconv.FormatUint(hash.Sum64(), 36)
}

// Load begins to load a font, unless the stage has it already or the scene has been released, and returns its family.
func Load(env stage.Env, file File) (family string) {
	family = file.family()
	if media, open := env.Link().Media(); open && env.Current() {
		use(env.Link(), media).load(family, file)
	}
	return family
}

// Hold loads a font ahead of any scene's Load, and keeps it until the function that it returns is called.
// It calls done, now or later, with "" or the reason that it could not.
func Hold(link stage.Link, media stage.Media, data []byte, done func(fault string)) (release func()) {
	s, family := use(link, media), File{Data: data}.family()
	f := s.byFamily[family]
	if f != nil && !f.broken {
		f.holders++
		f.whenLoaded(done)
	} else {
		f = &font{holders: 1}
		s.add(family, f, data, done)
	}
	return func() {
		f.holders--
		s.sweepDue = true
	}
}

// A service ties a set of fonts to its stage. A font that a fresh scene asks for
// again is not loaded again, so a stop or a restart never flickers.
type service struct {
	link     stage.Link
	set      stage.FontSet
	byFamily map[string]*font
	sweepDue bool
}

type font struct {
	wanted  bool // by the current scene
	holders int
	loading bool
	broken  bool
	waiting []func(fault string) // while it is loading
}

func (f *font) whenLoaded(done func(fault string)) {
	if f.loading {
		f.waiting = append(f.waiting, done)
	} else {
		done("")
	}
}

func use(link stage.Link, media stage.Media) *service {
	return stage.Use(link, func(stage.Link) *service {
		return &service{link: link, set: media.NewFontSet(), byFamily: map[string]*font{}}
	})
}

func (s *service) load(family string, file File) {
	if known := s.byFamily[family]; known != nil {
		known.wanted = true
		return
	}
	f := &font{wanted: true}
	s.byFamily[family] = f
	if file.Err != nil {
		s.refuse(f, "The font "+file.Name+" could not be read ("+file.Err.Error()+"). Check the name, and the go:embed line or the Assets.")
		return
	}
	s.add(family, f, file.Data, func(fault string) {
		if fault != "" {
			s.refuse(f, "The browser could not load the font "+file.Name+" ("+fault+"). Use a WOFF2, WOFF, TTF or OTF file.")
		}
	})
}

func (s *service) add(family string, f *font, data []byte, done func(fault string)) {
	s.byFamily[family], f.waiting = f, append(f.waiting, done)
	ended := false
	s.set.Add(family, data, func(fault string) {
		ended, f.broken = true, fault != ""
		for _, done := range f.waiting {
			done(fault)
		}
		f.waiting = nil
		if f.loading {
			f.loading = false // after the error, so that the page hears of that before the first picture
			s.link.Redraw()
		}
	})
	f.loading = !ended
}

func (s *service) refuse(f *font, message string) {
	f.broken = true
	s.link.Warn(stage.BadFont, message)
}

// Loading implements [stage.Loader].
func (s *service) Loading() bool {
	for _, f := range s.byFamily {
		if f.wanted && f.loading {
			return true
		}
	}
	return false
}

// Notice implements [stage.Service].
func (s *service) Notice(n stage.Notice) {
	switch n {
	case stage.SceneEnded:
		for _, f := range s.byFamily {
			f.wanted = false
		}
		s.sweepDue = true
	case stage.TurnEnding, stage.Destroyed: // by now a fresh scene, if any follows, has been built
		if s.sweepDue {
			s.sweep()
		}
	}
}

// sweep frees the fonts that are not wanted. It remembers the broken ones, so that each is reported once.
func (s *service) sweep() {
	s.sweepDue = false
	for family, f := range s.byFamily {
		if !f.wanted && f.holders == 0 && !f.broken {
			s.set.Remove(family)
			delete(s.byFamily, family)
		}
	}
}
