// Package assets downloads and decodes folders of a game's static files, and keeps them outside Go's memory.
//
// A [Folder] is what one scene has asked for, and only a [world.Change] makes it ready. The files
// belong to the stage, and last until a scene releases them, so a restart or a seek downloads nothing again.
package assets

import (
	"cmp"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/text/nfc"
	"github.com/frameloop/frameloop/internal/world"
)

type service struct {
	link stage.Link
	list *canvas.List
	library

	folders []*Folder // of the current scene, but for those that it has released
	awaited *Folder   // by a replay
}

// A Folder is a scene's use of the files under one name.
type Folder struct {
	service *service // nil once it is released, or its scene has ended
	env     stage.Env
	load    *world.Load

	files    []*file // nil until the manifest has come
	fault    string  // that keeps it from having any
	progress float64
}

// Load begins to download a folder. A replay does so too.
func Load(env stage.Env, name string) *Folder {
	inUse.Store(true)
	env.World.RequireTick("Load")
	f := &Folder{env: env}
	f.load = &world.Load{Folder: cmp.Or(strings.Trim(strings.TrimPrefix(name, "./"), "/"), "."), Outcome: f.await}
	if env.Current() {
		f.service = stage.Use(env.Link(), func(link stage.Link) *service {
			return &service{link: link, list: env.List(), library: library{files: map[string]*file{}}}
		})
		env.World.Pending.Loads = append(env.World.Pending.Loads, f.load)
		f.service.folders = append(f.service.folders, f)
		f.begin()
	}
	return f
}

// None returns a Folder that is never ready.
func None() *Folder { return &Folder{load: new(world.Load)} }

// begin asks for whatever the folder lacks.
func (f *Folder) begin() {
	s := f.service
	f.load.Err, f.fault = nil, ""
	if s.entries == nil {
		s.fetchManifest()
	} else {
		f.list()
	}
	s.link.Do(s.report)
}

func (f *Folder) list() {
	s := f.service
	f.files = nil
	prefix := nfc.String(f.load.Folder) + "/"
	for _, entry := range s.entries {
		if f.load.Folder == "." || strings.HasPrefix(entry.Name, prefix) {
			f.files = append(f.files, s.want(entry))
		}
	}
	if f.files == nil {
		f.fault = explainEmpty(f.load.Folder)
	}
	s.startDownloads()
}

// outcome says whether the downloads are over, and what went wrong.
func (f *Folder) outcome() (over bool, fault string) {
	if f.files == nil {
		return f.fault != "", f.fault
	}
	failures := 0
	for _, file := range slices.Backward(f.files) {
		switch file.state {
		case failed:
			fault = file.fault
			failures++
		case queued, downloading, decoding:
			return false, ""
		}
	}
	return true, fault + countOthers(failures)
}

// report tells a live scene of each folder whose downloads are over.
func (s *service) report() {
	s.link.Refresh()
	for _, f := range s.folders {
		if over, _ := f.outcome(); over && !f.load.Ended() && s.link.Status().Live {
			s.deliver(f)
		}
	}
}

func (s *service) deliver(f *Folder) {
	c := world.Change{Kind: world.Loaded, Name: f.load.Folder}
	if _, fault := f.outcome(); fault != "" {
		c.Text = &fault
		s.link.Warn(stage.BadAsset, fault)
	}
	s.link.Send(c)
	s.collectDue = true
}

// await is outcome for a scene that is about to hear that the folder is ready. If it is not, a replay waits for it.
func (f *Folder) await() (over bool, fault string) {
	s := f.service
	s.awaited = nil
	if over, fault = f.outcome(); !over {
		s.awaited = f
	} else if fault != "" {
		s.link.Warn(stage.BadAsset, fault)
	}
	return over, fault
}

// Loading implements [stage.Loader].
func (s *service) Loading() bool {
	if s.awaited == nil {
		return false
	}
	over, _ := s.awaited.outcome()
	return !over
}

// Notice implements [stage.Service].
func (s *service) Notice(n stage.Notice) {
	switch n {
	case stage.WentLive:
		s.awaited = nil
		s.link.Do(s.report)
	case stage.SceneEnded:
		for _, f := range s.folders {
			f.service, f.files = nil, nil
		}
		s.folders, s.awaited = nil, nil
	case stage.TurnEnding: // by now a fresh scene, if any follows, has asked for what it needs
		s.sweep()
	case stage.Destroyed:
		s.close()
	}
}

// Ready reports whether the scene has heard that all the files are there.
func (f *Folder) Ready() bool { return f.load.Ready }

// Err returns why the latest attempt failed, or nil.
func (f *Folder) Err() error { return f.load.Err }

// Progress returns the share of the bytes that have come. It is not recorded, so outside Draw it is 0 or 1.
func (f *Folder) Progress() float64 {
	if f.load.Ready {
		return 1
	}
	if f.service == nil || !f.env.World.Drawing() {
		return 0
	}
	var received, all int
	for _, file := range f.files {
		received, all = received+min(file.received, file.Size), all+file.Size
	}
	f.progress = max(f.progress, float64(received)/float64(max(1, all))) // a file that is tried again begins at 0
	return f.progress
}

// Retry begins again after a failure.
func (f *Folder) Retry() {
	if f.service != nil && f.load.Err != nil {
		f.env.World.RequireTick("Retry")
		f.begin()
	}
}

// Release has the files freed as this turn ends, but for those that another folder has.
func (f *Folder) Release() {
	s := f.service
	if s == nil {
		return
	}
	f.env.World.RequireTick("Release")
	s.link.BarRewinds()
	s.folders = slices.DeleteFunc(s.folders, func(other *Folder) bool { return other == f })
	s.released = append(s.released, f.files...)
	f.env.World.Pending.Release(f.load)
	*f = Folder{load: f.load}
}
