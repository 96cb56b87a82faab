// Package raf delivers the browser's frames and its visibility to every loop of
// a program, with one pending request between them and none while nothing runs.
// A loop that runs with no frames has an Alarm of its own.
package raf

import (
	"slices"
	"time"
)

// A Source asks the browser for one frame at a time, and passes each to [Hub.Frame].
type Source interface {
	Request()
	Cancel()
	Hidden() bool
}

// A Client is one loop.
type Client interface {
	WantsFrame() bool
	Frame(timestamp time.Duration)
	SetHidden(hidden bool)
}

// A Hub shares a Source among clients.
type Hub struct {
	Source Source

	clients          []Client // replaced and never changed, so a client may come or go during a frame
	pending, inFrame bool
	hidden           bool
}

// Add adds a client and tells it whether the page is hidden.
func (h *Hub) Add(c Client) {
	h.CheckVisibility()
	h.clients = append(slices.Clip(h.clients), c)
	c.SetHidden(h.hidden)
}

// Remove removes a client.
func (h *Hub) Remove(c Client) {
	h.clients = slices.DeleteFunc(slices.Clone(h.clients), func(other Client) bool { return other == c })
	h.Sync()
}

// Sync requests or cancels the frame, after a client's WantsFrame has changed.
func (h *Hub) Sync() {
	wanted := slices.ContainsFunc(h.clients, Client.WantsFrame)
	if h.inFrame || wanted == h.pending {
		return
	}
	h.pending = wanted
	if wanted {
		h.Source.Request()
	} else {
		h.Source.Cancel()
	}
}

// Frame gives a frame to each client that wants one, and requests the next.
func (h *Hub) Frame(timestamp time.Duration) {
	h.pending, h.inFrame = false, true
	h.CheckVisibility() // Firefox can deliver a frame between hiding a page and saying so
	for _, c := range h.clients {
		if c.WantsFrame() {
			c.Frame(timestamp)
		}
	}
	h.inFrame = false
	h.Sync()
}

// CheckVisibility tells the clients if the page has been hidden or shown.
func (h *Hub) CheckVisibility() {
	if hidden := h.Source.Hidden(); hidden != h.hidden {
		h.hidden = hidden
		for _, c := range h.clients {
			c.SetHidden(hidden)
		}
	}
}
