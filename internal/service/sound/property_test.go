package sound

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	_ "github.com/frameloop/frameloop/internal/dev/seeded"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

// An ask is one call of Play, as a scene knows it. Its volume is its own, so a track shows which ask it serves.
type ask struct {
	voice  *Voice
	source Source
	loop   bool
	moment Moment
	banned bool // it must never be heard from now on
}

func (a *ask) oneShot() bool { return !a.loop && a.source.Kind != Stream }

// A story is a random run of a scene, a page and a browser.
type story struct {
	mixer      *Mixer
	out        *fake
	conditions Conditions

	asks     map[float64]*ask // by volume
	all      []*ask
	recent   []*ask // those of this turn
	messages []string
	wasOpen  bool
}

var storySources = []Source{
	{Name: "a"}, {Name: "b"}, {Name: "c"}, {Name: "d"}, {Name: "e"}, {Name: "bad"},
	{Kind: Stream, Name: "1"}, {Kind: Stream, Name: "2"}, {Kind: Stream, Name: "3"}, {Kind: Stream, Name: "4"}, {Kind: Stream, Name: "5"},
	{Kind: Stream, Name: "bad"},
}

func (s *story) play(source Source, pitch float64, loop bool, moment Moment) {
	a := &ask{source: source, loop: loop, moment: moment}
	volume := float64(len(s.all)+1) / 1e6
	mix := Plain
	mix.Volume, mix.Pitch = volume, pitch
	a.voice = s.mixer.Play(s.mixer.Load(source), mix, loop, moment)
	s.asks[volume], s.all, s.recent = a, append(s.all, a), append(s.recent, a)
}

func (s *story) act(t *rapid.T) {
	switch rapid.IntRange(0, 11).Draw(t, "action") {
	case 0, 1, 2:
		moment := rapid.SampledFrom([]Moment{InPlay, InPlay, InConstructor}).Draw(t, "moment")
		if moment == InPlay && s.conditions.State == lifecycle.Paused {
			moment = InPause
		}
		loop := rapid.Bool().Draw(t, "loop")
		first := rapid.IntRange(0, len(storySources)-1).Draw(t, "source")
		for _, source := range storySources[first:min(first+rapid.SampledFrom([]int{1, 1, 6}).Draw(t, "sources"), len(storySources))] {
			for i := range rapid.SampledFrom([]int{1, 3, 20}).Draw(t, "times") {
				s.play(source, 1+float64(i/2)/4, loop, moment)
			}
		}
	case 3:
		if len(s.all) > 0 {
			voice := rapid.SampledFrom(s.all).Draw(t, "stopped").voice
			voice.Stop()
			for _, a := range s.all {
				a.banned = a.banned || a.voice == voice
			}
		}
	case 4:
		s.mixer.EndScene()
		for _, a := range s.all {
			a.banned = true
		}
	case 5:
		states := []lifecycle.State{lifecycle.Running, lifecycle.Paused, lifecycle.Running, lifecycle.Suspended, lifecycle.Stopped, lifecycle.Loading}
		s.conditions.State = rapid.SampledFrom(states).Draw(t, "state")
	case 6:
		s.conditions.Off = !s.conditions.Off && rapid.Bool().Draw(t, "off")
		s.conditions.Volume = rapid.Float64Range(0, 1).Draw(t, "volume")
	case 7, 8:
		s.out.setStatus(Status{Gestured: true, Running: rapid.IntRange(0, 3).Draw(t, "device") < 3})
	case 9, 10:
		s.out.finishLoading(1000)
	case 11:
		s.out.now += time.Second
	}
}

// endTurn settles the mixer, and checks what can be heard.
func (s *story) endTurn(t *rapid.T) {
	c, status, before := s.conditions, s.out.status, len(s.out.tracks)
	s.messages = append(s.messages, s.mixer.Settle(c)...)
	audible := status.Running && !c.Off && (c.State == lifecycle.Running || c.State == lifecycle.Paused)
	locked := !status.Gestured || s.wasOpen && !status.Running
	s.wasOpen = s.wasOpen || status.Running

	for _, a := range s.recent {
		unheard := c.State == lifecycle.Suspended || c.Off && a.moment != InConstructor
		a.banned = a.banned || a.oneShot() && (locked || unheard)
	}
	if opened := len(s.out.tracks) - before; opened > maxEffects+maxStreams {
		t.Fatalf("one turn opened %d tracks", opened)
	}
	if s.out.volume != c.Volume {
		t.Fatalf("the volume is %v, and not %v", s.out.volume, c.Volume)
	}
	s.checkTracks(t, audible)
	if audible && c.State == lifecycle.Running {
		s.checkLatestIsHeard(t)
	}
	s.recent = nil
}

func (s *story) checkTracks(t *rapid.T, audible bool) {
	bySource, byKind := map[Source]int{}, map[Kind]int{}
	for _, track := range s.out.openTracks() {
		a := s.asks[track.mix.Volume]
		bySource[a.source]++
		byKind[a.source.Kind]++
		switch {
		case a.banned:
			t.Fatalf("%+v has a track", a)
		case track.playing && !audible:
			t.Fatalf("%+v plays under %+v and %+v", a, s.conditions, s.out.status)
		case track.playing && s.conditions.State == lifecycle.Paused && a.moment == InConstructor && a.loop && a.source.Kind != Stream:
			t.Fatalf("%+v plays during a pause", a)
		case !track.playing && audible && s.conditions.State == lifecycle.Running:
			t.Fatalf("%+v is held while the loop runs", a)
		case bySource[a.source] > maxPerEffect || a.source.Kind == Stream && bySource[a.source] > maxPerStream:
			t.Fatalf("%+v has %d tracks", a.source, bySource[a.source])
		case byKind[File] > maxEffects || byKind[Stream] > maxStreams:
			t.Fatalf("the tracks of each kind are %v", byKind)
		}
	}
}

// checkLatestIsHeard checks the ask that no later one can have displaced, however long it has had to wait.
func (s *story) checkLatestIsHeard(t *rapid.T) {
	if len(s.all) == 0 {
		return
	}
	a := s.all[len(s.all)-1]
	decoded := slices.ContainsFunc(s.out.media, func(r *fakeMedia) bool { return r.source == a.source && r.ready && !r.freed })
	if a.banned || !decoded || !a.loop && len(s.recent) == 0 {
		return
	}
	if a.voice == nil && (a.oneShot() || a.source.Name == "bad") {
		return // loops have all the voices
	}
	if !slices.ContainsFunc(s.out.openTracks(), func(track *fakeTrack) bool { return s.asks[track.mix.Volume] == a }) {
		t.Fatalf("%+v is not heard", a)
	}
}

func TestAnyStory(t *testing.T) {
	tracks := 0
	rapid.Check(t, func(t *rapid.T) {
		s := &story{conditions: running, asks: map[float64]*ask{}}
		s.mixer, s.out = newRig(t, Status{})
		for range rapid.IntRange(10, 60).Draw(t, "turns") {
			for _, track := range s.out.openTracks() {
				track.ended = track.ended || !track.loop && track.playing && rapid.IntRange(0, 9).Draw(t, "ends") == 9
			}
			for range rapid.IntRange(1, 3).Draw(t, "actions") {
				s.act(t)
			}
			s.endTurn(t)
		}

		s.mixer.Close()
		tracks += len(s.out.tracks)
		decodings := map[Source]int{}
		for _, r := range s.out.media {
			decodings[r.source]++
			if !r.freed || r.source.Kind != Stream && decodings[r.source] > 1 {
				t.Fatalf("%+v is kept after Close, or was decoded again", r.source)
			}
		}
		if len(s.messages) != len(slices.Compact(slices.Sorted(slices.Values(s.messages)))) {
			t.Fatalf("an error came twice: %q", s.messages)
		}
		if len(s.out.openTracks()) > 0 || !s.out.closed {
			t.Fatalf("Close left something open")
		}
	})
	if tracks < 1000 {
		t.Errorf("the stories had only %d tracks", tracks)
	}
}
