package serve

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/frameloop/frameloop/internal/tool/bundle"
)

// A staticState is what the static folder held at one moment.
type staticState struct {
	fingerprint string // changes with any file that is published, and with the error
	leftOut     []string
	err         error
}

// A staticFolder lists its files again when the system tells of a change.
// A network drive tells of none, so it also does so now and then, for a two-hundredth of the time.
type staticFolder struct {
	static  bundle.Static
	events  *fsnotify.Watcher // nil if the system has no more to give
	changed atomic.Bool

	latest staticState
	root   fs.FileInfo // nil if there was no folder
	due    time.Time
}

func watchStatic(static bundle.Static) *staticFolder {
	f := &staticFolder{static: static}
	if f.events, _ = fsnotify.NewWatcher(); f.events == nil {
		return f
	}
	go func() {
		for open := true; open; f.changed.Store(true) {
			select {
			case _, open = <-f.events.Events:
			case _, open = <-f.events.Errors: // events were lost
			}
		}
	}()
	return f
}

func (f *staticFolder) close() {
	if f.events != nil {
		_ = f.events.Close()
	}
}

func (f *staticFolder) state() staticState {
	root, _ := os.Stat(string(f.static))
	sameRoot := root == nil && f.root == nil || os.SameFile(root, f.root)
	if f.changed.Swap(false) || !sameRoot || time.Now().After(f.due) {
		began := time.Now()
		f.root, f.latest = root, f.list()
		f.due = began.Add(max(2*time.Second, 200*time.Since(began)))
	}
	return f.latest
}

func (f *staticFolder) list() staticState {
	listing, err := f.static.List()
	f.watch(listing.Folders)
	sum := sha256.New()
	fmt.Fprintln(sum, err)
	for _, file := range listing.Files {
		fmt.Fprintln(sum, file.Name, file.Info.Size(), file.Info.ModTime().UnixNano())
	}
	return staticState{fingerprint: fmt.Sprintf("%.8x", sum.Sum(nil)), leftOut: listing.LeftOut, err: err}
}

func (f *staticFolder) watch(folders []string) {
	if f.events == nil {
		return
	}
	watched := len(f.events.WatchList())
	for _, folder := range folders {
		_ = f.events.Add(folder)
	}
	if len(f.events.WatchList()) > watched {
		f.changed.Store(true) // a file may have come between the listing and now
	}
}
