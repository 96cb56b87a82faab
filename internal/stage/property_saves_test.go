package stage_test

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/service/storage"
	"github.com/frameloop/frameloop/internal/service/store"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

// TestNoReplayEverCostsASave plays, records, replays, seeks and goes live, while another tab and changed code meddle with the values.
func TestNoReplayEverCostsASave(t *testing.T) {
	seen := map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		m := newSavesModel(t, seen)
		t.Repeat(map[string]func(*rapid.T){
			"play": m.play, "play on": m.play, "replay": m.replay, "keep the place": m.keepPlace, "other tab": m.otherTab,
			"record": func(*rapid.T) { m.recorded, _ = m.Recording() },
			"seek":   func(t *rapid.T) { m.seek(rapid.IntRange(0, 40).Draw(t, "tick")) },
			"edit":   func(t *rapid.T) { m.increment = rapid.IntRange(1, 2).Draw(t, "increment") },
			"stop":   func(*rapid.T) { m.Stop(lifecycle.ByPage) },
			"":       m.check,
		})
	})
	for _, kind := range []string{"replayed write", "saved after a replay", "kept in memory", "kept in memory in Release", "first read in memory"} {
		if seen[kind] == 0 {
			t.Errorf("no run had the case %q", kind)
		}
	}
}

var savedKeys = []string{"a", "b", "c"}

// A savesModel plays scenes that count in saved values, and keeps its own account of what storage should hold.
type savesModel struct {
	*rig
	seen      map[string]int
	faults    []string
	increment int // stands for the game's code
	recorded  string
	stored    map[string]string
	run       savesRun
	errorsDue int
}

type savesRun struct {
	known                    map[string]string // what the scene has read or written
	replayed, live, inMemory bool
	warned                   bool
}

func newSavesModel(t *rapid.T, seen map[string]int) *savesModel {
	m := &savesModel{rig: newRig(), seen: seen, increment: 1, stored: map[string]string{}}
	savesInRelease := rapid.Bool().Draw(t, "saves in Release")
	m.on("build", func(s *scene) {
		_, _, replaying := m.Replaying()
		m.run = savesRun{known: map[string]string{}, replayed: replaying, live: !replaying}
		m.get(s, "a")
	})
	m.on("Update", func(s *scene) {
		if s.tick.Number%4 == 0 {
			m.count(s, savedKeys[s.tick.Number/4%len(savedKeys)])
		}
	})
	m.on("Release", func(s *scene) {
		if savesInRelease {
			m.set(s, "a", "7", " in Release")
		}
	})
	m.Open([]stage.Setting{{Name: "record", Text: new("on")}})
	return m
}

func (m *savesModel) count(s *scene, key string) {
	n, _ := strconv.Atoi(m.get(s, key))
	m.set(s, key, strconv.Itoa(n+m.increment), "")
}

func (m *savesModel) get(s *scene, key string) string {
	got, _ := store.Of(s.Env).Get("game", key)
	want, known := m.run.known[key]
	if !m.run.inMemory || !known {
		want = m.stored[key]
	}
	if m.run.inMemory && !known {
		m.seen["first read in memory"]++
	}
	if m.run.live && got != want {
		m.faults = append(m.faults, "the scene read "+key+" = "+got+", want "+want)
	}
	m.run.known[key] = got
	return got
}

func (m *savesModel) set(s *scene, key, value, where string) {
	err := store.Of(s.Env).Set("game", key, value)
	m.run.known[key] = value
	switch {
	case !m.run.live:
		m.seen["replayed write"]++
		return
	case !m.run.inMemory:
		m.stored[key] = value
		if m.run.replayed {
			m.seen["saved after a replay"]++
		}
	default:
		m.seen["kept in memory"+where]++
		if !m.run.warned {
			m.run.warned = true
			m.errorsDue++
		}
	}
	if (err != nil) != m.run.inMemory {
		m.faults = append(m.faults, "Set's error does not say whether the value was saved")
	}
}

// start states the rule: going live, a run may write only if storage holds all that it knows.
func (m *savesModel) start() {
	if tick, ticks, replaying := m.Replaying(); replaying && tick == ticks {
		m.run.live = true
		for key, value := range m.run.known {
			m.run.inMemory = m.run.inMemory || m.stored[key] != value
		}
	}
	m.Start()
}

func (m *savesModel) play(t *rapid.T) {
	m.start()
	for range rapid.IntRange(1, 12).Draw(t, "frames") {
		m.clock += time.Second / 60
		m.Frame(m.clock)
	}
}

func (m *savesModel) seek(tick int) {
	for m.Seek(tick); !m.SeekOn(); {
		continue
	}
}

func (m *savesModel) replay(t *rapid.T) {
	if m.recorded == "" {
		t.Skip()
	}
	m.Replay(recording.Text(m.recorded), 0)
	if rapid.Bool().Draw(t, "to the end") {
		m.seek(recording.MaxTicks)
	}
}

func (m *savesModel) keepPlace(*rapid.T) {
	m.seek(recording.MaxTicks)
	m.start()
}

func (m *savesModel) otherTab(t *rapid.T) {
	key, value := rapid.SampledFrom(savedKeys).Draw(t, "key"), rapid.SampledFrom([]string{"", "1", "500"}).Draw(t, "value")
	m.stored[key], m.disk[store.Name("game", key)] = value, storage.Item{Text: value, Found: value != ""}
}

func (m *savesModel) check(t *rapid.T) {
	if len(m.faults) > 0 {
		t.Fatal(m.faults[0])
	}
	for _, key := range savedKeys {
		if got := m.disk[store.Name("game", key)].Text; got != m.stored[key] {
			t.Fatalf("storage holds %s = %q, want %q", key, got, m.stored[key])
		}
	}
	errors := m.errors()
	if len(errors) != m.errorsDue || slices.ContainsFunc(errors, func(e stage.Error) bool { return e.Code != stage.Storage }) {
		t.Fatalf("got the errors %v, want %d of storage", errors, m.errorsDue)
	}
}
