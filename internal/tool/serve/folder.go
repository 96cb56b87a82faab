package serve

import (
	"crypto/sha256"
	"fmt"
	"time"

	"github.com/frameloop/frameloop/internal/tool/bundle"
)

// A staticState is what the static folder held at one moment.
type staticState struct {
	fingerprint string // changes with any file that is published, and with the error
	leftOut     []string
	err         error
}

// Listings begin restFactor times as far apart as one takes, so that a large folder is no burden.
const restFactor = 30

// A staticFolder is polled, as the sources are. The system's notifications miss a network
// drive, keep a folder's parent from being renamed on Windows, and take a descriptor for each file on macOS.
type staticFolder struct {
	static bundle.Static
	latest staticState
	took   time.Duration // by the latest listing
	due    time.Time
}

func (f *staticFolder) state() staticState {
	if began := time.Now(); !began.Before(f.due) {
		f.latest = f.list()
		took := time.Since(began)
		f.due = began.Add(restFactor * min(took, f.took)) // one slow listing, as from a disk that was asleep, delays none
		f.took = took
	}
	return f.latest
}

func (f *staticFolder) list() staticState {
	listing, err := f.static.List()
	sum := sha256.New()
	fmt.Fprintln(sum, err)
	for _, file := range listing.Files {
		fmt.Fprintln(sum, file.Name, file.Info.Size(), file.Info.ModTime().UnixNano())
	}
	return staticState{fingerprint: fmt.Sprintf("%.8x", sum.Sum(nil)), leftOut: listing.LeftOut, err: err}
}
