package chrome

import (
	"sync"

	"github.com/chromedp/cdproto/network"
)

// A requestLog counts a page's requests for files. Streams, which need never end, are left out.
type requestLog struct {
	mu    sync.Mutex
	begun int
	open  map[network.RequestID]bool
}

func (l *requestLog) note(event any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		switch e.Type {
		case network.ResourceTypeScript, network.ResourceTypeStylesheet, network.ResourceTypeImage, network.ResourceTypeFont:
			l.begun++
			if e.LoaderID != "" { // a worker's script has none, and no event says when that has loaded
				l.open[e.RequestID] = true
			}
		default:
		}
	case *network.EventLoadingFinished:
		delete(l.open, e.RequestID)
	case *network.EventLoadingFailed:
		delete(l.open, e.RequestID)
	}
}

// Requests returns how many scripts, styles, images and fonts the page has asked for, and how many are on their way.
func (p *Page) Requests() (begun, open int) {
	p.requests.mu.Lock()
	defer p.requests.mu.Unlock()
	return p.requests.begun, len(p.requests.open)
}
