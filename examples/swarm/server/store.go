package main

import (
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"
)

const (
	maxEntries    = 100
	schemaVersion = 1
)

const schema = `
CREATE TABLE IF NOT EXISTS secret (id INTEGER PRIMARY KEY CHECK (id = 1), text TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS runs (
	id        INTEGER PRIMARY KEY AUTOINCREMENT,
	ticket    TEXT NOT NULL UNIQUE,
	posted    INTEGER NOT NULL,           -- in seconds since 1970
	build     TEXT NOT NULL,
	name      TEXT NOT NULL,
	checksum  TEXT NOT NULL,              -- of the recording as it came
	status    INTEGER NOT NULL DEFAULT 0, -- that of the verdict, or 0 until there is one
	answer    TEXT NOT NULL DEFAULT '',
	score     INTEGER,                    -- only if it is accepted
	recording TEXT                        -- only until the verdict, or while it is among the best
);
CREATE INDEX IF NOT EXISTS by_score ON runs (score DESC, id) WHERE score IS NOT NULL;
CREATE INDEX IF NOT EXISTS by_status ON runs (status, posted);
CREATE INDEX IF NOT EXISTS with_recording ON runs (score) WHERE recording IS NOT NULL;`

// A store keeps the runs in an SQLite file. What a method has written is on disk when it returns.
type store struct {
	db     *sql.DB
	secret string // which signs the tickets
}

// A run is a row of the table. A query fills in only what its caller needs.
type run struct {
	ID, Score                                int
	Ticket, Build, Name, Checksum, Recording string
	verdict
}

// A verdict is the answer to a post, with a sentence that the game shows.
type verdict struct {
	status int
	answer string
}

func openStore(file string) (*store, error) {
	db, err := sql.Open("sqlite", "file:"+url.PathEscape(file)+"?_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1) // SQLite has one writer
	s := &store{db: db}
	if err := s.prepare(); err != nil {
		return nil, errors.Join(fmt.Errorf("%s cannot hold the scores (%w); name another file with -db", file, err), db.Close())
	}
	return s, nil
}

func (s *store) prepare() error {
	var version int
	if err := s.db.QueryRow(`PRAGMA user_version`).Scan(&version); err != nil {
		return err
	}
	if version > schemaVersion {
		return errors.New("it is from a newer server")
	}
	if _, err := s.db.Exec(fmt.Sprint(schema, "PRAGMA user_version = ", schemaVersion)); err != nil {
		return err
	}
	if _, err := s.db.Exec(`INSERT OR IGNORE INTO secret VALUES (1, ?)`, rand.Text()); err != nil {
		return err
	}
	return s.db.QueryRow(`SELECT text FROM secret`).Scan(&s.secret)
}

func (s *store) add(r run) (id int, err error) {
	err = s.db.QueryRow(`INSERT INTO runs (ticket, posted, build, name, checksum, recording) VALUES (?, ?, ?, ?, ?, ?) RETURNING id`,
		r.Ticket, time.Now().Unix(), r.Build, r.Name, r.Checksum, r.Recording).Scan(&id)
	return id, err
}

// byTicket leaves out the recording.
func (s *store) byTicket(ticket string) (r run, err error) {
	err = s.db.QueryRow(`SELECT checksum, status, answer FROM runs WHERE ticket = ?`, ticket).Scan(&r.Checksum, &r.status, &r.answer)
	return r, err
}

// byID finds only a run that still has its recording.
func (s *store) byID(id int) (r run, err error) {
	err = s.db.QueryRow(`SELECT id, ticket, build, name, status, coalesce(score, 0), recording FROM runs WHERE id = ? AND recording IS NOT NULL`, id).
		Scan(&r.ID, &r.Ticket, &r.Build, &r.Name, &r.status, &r.Score, &r.Recording)
	return r, err
}

// best orders the accepted runs. Of equal scores, the one that was posted first is the better.
const best = `FROM runs WHERE score IS NOT NULL ORDER BY score DESC, id LIMIT ?`

func (s *store) top() ([]run, error) { return s.list(best, maxEntries) }

func (s *store) unchecked() ([]run, error) { return s.list(`FROM runs WHERE status = 0 ORDER BY id`) }

func (s *store) list(from string, args ...any) (runs []run, err error) {
	rows, err := s.db.Query(`SELECT id, name, coalesce(score, 0) `+from, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var r run
		if err := rows.Scan(&r.ID, &r.Name, &r.Score); err != nil {
			return nil, err
		}
		runs = append(runs, r)
	}
	return runs, rows.Err()
}

// accept ranks a run, and drops the recording that this pushes off the board.
func (s *store) accept(r run) error {
	tx, err := s.db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // which does nothing after Commit
	var rank int
	if err := tx.QueryRow(`SELECT 1 + count(*) FROM runs WHERE score >= ?1 AND (score > ?1 OR id < ?2)`, r.Score, r.ID).Scan(&rank); err != nil {
		return err
	}
	answer := fmt.Sprintf("You are number %d on the leaderboard.", rank)
	if rank > maxEntries {
		answer = fmt.Sprintf("You are number %d. The leaderboard shows the best %d.", rank, maxEntries)
	}
	if _, err := tx.Exec(`UPDATE runs SET status = ?, answer = ?, score = ?, recording = ? WHERE id = ?`, http.StatusOK, answer, r.Score, r.Recording, r.ID); err != nil {
		return err
	}
	if _, err := tx.Exec(`UPDATE runs INDEXED BY with_recording SET recording = NULL
		WHERE recording IS NOT NULL AND score IS NOT NULL AND id NOT IN (SELECT id `+best+`)`, maxEntries); err != nil {
		return err
	}
	return tx.Commit()
}

// refuse also forgets the refusals whose tickets have expired.
func (s *store) refuse(id int, v verdict) error {
	if _, err := s.db.Exec(`DELETE FROM runs WHERE status = ? AND posted < ?`, v.status, time.Now().Add(-ticketLife).Unix()); err != nil {
		return err
	}
	_, err := s.db.Exec(`UPDATE runs SET status = ?, answer = ?, recording = NULL WHERE id = ?`, v.status, v.answer, id)
	return err
}
