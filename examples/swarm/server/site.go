package main

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"log"
	"net/http"
	"slices"
	"time"
)

//go:embed pages.html
var pagesText string

var pages = template.Must(template.New("").Parse(pagesText))

func newSite(b *board, game fs.FS) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(game))
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { show(w, "play", nil) })
	mux.HandleFunc("GET /top", func(w http.ResponseWriter, _ *http.Request) { show(w, "top", b.top()) })
	mux.HandleFunc("GET /watch", b.serveWatch)
	mux.HandleFunc("POST /api/seeds", b.serveSeed)
	mux.HandleFunc("POST /api/runs/{seed}", b.serveRun)
	return http.NewCrossOriginProtection().Handler(mux)
}

func show(w http.ResponseWriter, page string, data any) {
	if err := pages.ExecuteTemplate(w, page, data); err != nil {
		log.Print(err)
	}
}

func (b *board) serveWatch(w http.ResponseWriter, r *http.Request) {
	top := b.top()
	if i := slices.IndexFunc(top, func(e entry) bool { return e.ID == r.FormValue("run") }); i >= 0 {
		show(w, "watch", top[i])
	} else {
		http.Error(w, "That run is not on the leaderboard.", http.StatusNotFound)
	}
}

func (b *board) serveSeed(w http.ResponseWriter, _ *http.Request) {
	if seed, ok := b.issue(time.Now()); ok {
		fmt.Fprint(w, seed)
	} else {
		http.Error(w, "Too many rounds are being played.", http.StatusServiceUnavailable)
	}
}

// serveRun answers with a sentence, which the game shows.
func (b *board) serveRun(w http.ResponseWriter, r *http.Request) {
	seed := r.PathValue("seed")
	if !b.spend(seed, time.Now()) {
		http.Error(w, "This round has expired, or has been posted before.", http.StatusForbidden)
		return
	}
	recording, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRunBytes))
	if err != nil {
		http.Error(w, "Your run was too long, or was cut off.", http.StatusRequestEntityTooLarge)
		return
	}
	e, err := b.check(r.Context(), seed, string(recording))
	if err != nil {
		log.Printf("refused a run: %q", err)
		http.Error(w, "The server could not confirm your run.", http.StatusUnprocessableEntity)
		return
	}
	e.Name = tidy(r.URL.Query().Get("name"))
	if rank := b.add(e); rank <= maxEntries {
		fmt.Fprintf(w, "You are number %d on the leaderboard.", rank)
	} else {
		fmt.Fprintf(w, "That is not among the best %d.", maxEntries)
	}
}
