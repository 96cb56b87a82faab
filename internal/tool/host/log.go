package host

import (
	"cmp"
	"log/slog"
	"net/http"
	"strings"
	"time"
)

// logged logs each request when it ends, but for the health check. It leaves out the query and a room's name,
// as whoever reads one can join the match.
func logged(log *slog.Logger, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began, answer := time.Now(), &statusWriter{ResponseWriter: w}
		next.ServeHTTP(answer, r)
		path := r.URL.Path
		if path == healthPath {
			return
		}
		if folder, _, isRoom := strings.Cut(path, "/rooms/"); isRoom {
			path = folder + "/rooms/*"
		}
		fields := []any{"method", r.Method, "path", path, "status", cmp.Or(answer.status, http.StatusOK), "duration", time.Since(began)}
		if answer.status == http.StatusForbidden {
			log.Warn("refused a page of another origin; --origin allows one", append(fields, "origin", r.Header.Get("Origin"), "host", r.Host)...)
		} else {
			log.Info("request", fields...)
		}
	})
}

type statusWriter struct {
	http.ResponseWriter
	status int
}

func (w *statusWriter) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}

// Unwrap lets a WebSocket take the connection over.
func (w *statusWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
