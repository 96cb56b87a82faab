package main

import (
	"cmp"
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"log"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/frameloop/frameloop/examples/swarm/names"
)

const (
	maxUploadBytes = 16 << 20
	maxVerdictWait = 20 * time.Second // the game waits 30
)

//go:embed pages.html
var pagesText string

var pages = template.Must(template.New("").Parse(pagesText))

type site struct {
	board  *board
	builds *builds
	// An upload waits on disk, and one at a time is read into memory and posted.
	posting sync.Mutex
}

// handler gives each build its own address. The game's requests count from there, so they name their build.
func (s *site) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { show(w, http.StatusOK, "play", s.builds.current) })
	mux.HandleFunc("GET /top", s.serveTop)
	mux.HandleFunc("GET /watch", s.serveWatch)
	mux.HandleFunc("GET /builds/{build}/dist/{file...}", s.serveFile)
	mux.HandleFunc("POST /builds/{build}/dist/api/tickets", s.serveTicket)
	mux.HandleFunc("POST /builds/{build}/dist/api/runs/{ticket}", s.serveRun)
	return http.NewCrossOriginProtection().Handler(mux)
}

func show(w http.ResponseWriter, status int, page string, data any) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	if err := pages.ExecuteTemplate(w, page, data); err != nil {
		log.Print(err)
	}
}

func fail(w http.ResponseWriter, err error) {
	log.Print(err)
	http.Error(w, "The server has a fault. Try again later.", http.StatusInternalServerError)
}

func (s *site) serveFile(w http.ResponseWriter, r *http.Request) {
	if name := r.PathValue("build") + "/dist/" + r.PathValue("file"); fs.ValidPath(name) {
		http.ServeFileFS(w, r, os.DirFS(s.builds.dir), name)
	} else {
		http.NotFound(w, r)
	}
}

func (s *site) serveTop(w http.ResponseWriter, _ *http.Request) {
	if top, err := s.board.store.top(); err != nil {
		fail(w, err)
	} else {
		show(w, http.StatusOK, "top", top)
	}
}

func (s *site) serveWatch(w http.ResponseWriter, r *http.Request) {
	id, _ := strconv.Atoi(r.FormValue("run")) // no run has 0
	switch found, err := s.board.store.byID(id); {
	case err != nil && !errors.Is(err, sql.ErrNoRows):
		fail(w, err)
	case found.status != http.StatusOK:
		show(w, http.StatusNotFound, "note", "That run is not on the leaderboard.")
	case !s.builds.has(found.Build):
		show(w, http.StatusGone, "note", "That run was played on an older version of Swarm, which this server no longer has. Its score stands.")
	default:
		show(w, http.StatusOK, "watch", found)
	}
}

func (s *site) serveTicket(w http.ResponseWriter, r *http.Request) {
	if r.PathValue("build") == s.builds.current {
		fmt.Fprint(w, issue(s.board.store.secret, s.builds.current, time.Now()))
	} else {
		http.Error(w, "Swarm has been updated. Reload the page.", http.StatusGone)
	}
}

func (s *site) serveRun(w http.ResponseWriter, r *http.Request) {
	v, err := s.receive(w, r)
	if err == nil && v == unchecked {
		ctx, cancel := context.WithTimeout(r.Context(), maxVerdictWait)
		defer cancel()
		v, err = s.board.await(ctx, r.PathValue("ticket"))
	}
	if err != nil {
		fail(w, err)
		return
	}
	w.WriteHeader(v.status)
	fmt.Fprint(w, v.answer)
}

// receive posts the round that an upload begins with. The rest, which has all that was typed for the name, is never kept.
func (s *site) receive(w http.ResponseWriter, r *http.Request) (verdict, error) {
	tooLong, cutOff := refused("Your run is too long."), verdict{http.StatusBadRequest, "Your run was cut off. Send it again."}
	ticks, err := strconv.Atoi(r.URL.Query().Get("ticks"))
	if err != nil || ticks < 1 {
		return verdict{http.StatusBadRequest, "Give the round's last tick, as ?ticks=N."}, nil
	}
	upload, err := os.CreateTemp(s.builds.dir, "upload-")
	if err != nil {
		return verdict{}, err
	}
	if os.Remove(upload.Name()) != nil { // now if the system lets us, so that not even a kill leaves it behind
		defer os.Remove(upload.Name())
	}
	defer upload.Close()
	size, err := io.Copy(upload, http.MaxBytesReader(w, r.Body, maxUploadBytes))
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return tooLong, nil
	} else if err != nil {
		log.Printf("an upload failed: %v", err)
		return cutOff, nil
	}

	s.posting.Lock()
	defer s.posting.Unlock()
	text := make([]byte, size)
	if _, err := upload.ReadAt(text, 0); err != nil {
		return verdict{}, err
	}
	round, whole := cut(string(text), ticks)
	switch {
	case !whole:
		return cutOff, nil
	case len(round) > maxRoundBytes:
		return tooLong, nil
	}
	name := cmp.Or(strings.TrimSpace(names.Tidy(r.URL.Query().Get("name"))), "Anonymous")
	return s.board.post(run{Ticket: r.PathValue("ticket"), Build: r.PathValue("build"), Name: name, Recording: round})
}
