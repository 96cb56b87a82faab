package serve

import (
	"net/http"
	"strings"
)

// WithRooms gives a relay the WebSockets under any folder named rooms, and gives the site all else.
// So a game can also have files in static/rooms.
func WithRooms(site, relay http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "/rooms/") && strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
			relay.ServeHTTP(w, r)
		} else {
			site.ServeHTTP(w, r)
		}
	})
}
