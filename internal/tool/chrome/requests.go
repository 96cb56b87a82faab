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
			if l.open == nil {
				l.open = map[network.RequestID]bool{}
			}
			l.begun++
			l.open[e.RequestID] = e.LoaderID != "" // no event says when a worker's script has loaded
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
	for _, awaited := range p.requests.open {
		if awaited {
			open++
		}
	}
	return p.requests.begun, open
}
