package place_test

import (
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	_ "github.com/frameloop/frameloop/internal/dev/seeded"
	"github.com/frameloop/frameloop/internal/tool/serve/place"
)

func TestOnlyTheAuthorMovesThePlace(t *testing.T) {
	builds := rapid.Custom(func(t *rapid.T) build {
		fault := rapid.SampledFrom([]string{"", "", "panic", "exited", "hang"}).Draw(t, "fault")
		return build{fault, rapid.SampledFrom([]int{0, 1, 5, 40, 150}).Draw(t, "at")}
	})
	rapid.Check(t, func(r *rapid.T) {
		b := newBrowser(t).play(30)
		state, tick, ticks := "running", 30, 30 // where the author has left it
		actions := map[string]func(*rapid.T){
			"save":         func(r *rapid.T) { b.save(builds.Draw(r, "build")) },
			"reload":       func(*rapid.T) { b.save(b.build) },
			"step":         func(*rapid.T) { b.step() },
			"report":       func(*rapid.T) { b.report(false) },
			"lose a reply": func(*rapid.T) { b.deaf = !b.hung; b.report(false) },
			"play": func(r *rapid.T) {
				if b.settle(); !b.idle() {
					r.Skip()
				}
				// After a play that hangs or fails at once, either place would be right.
				if b.play(1); !b.idle() {
					b.save(build{})
					b.settle().play(1)
				}
				from := b.tick
				b.play(rapid.IntRange(1, 100).Draw(r, "ticks"))
				state, tick, ticks = "running", b.tick, b.tick
				if b.hung {
					tick, ticks = from, from
				}
			},
			"seek": func(r *rapid.T) {
				if b.settle(); !b.idle() {
					r.Skip()
				}
				state, tick, ticks = "paused", rapid.IntRange(0, b.ticks()).Draw(r, "tick"), b.ticks()
				b.seek(tick)
			},
			"start over": func(r *rapid.T) {
				if b.hung {
					r.Skip()
				}
				b.startOver = true
				b.save(build{})
				b.settle()
				state, tick, ticks = "running", 0, 0
			},
		}
		r.Repeat(actions)
		b.save(build{})
		if b.settle(); b.state != state || b.tick != tick || b.ticks() != ticks || b.note != "" {
			r.Fatalf("it is %s at %d of %d with the note %q, want %s at %d of %d", b.state, b.tick, b.ticks(), b.note, state, tick, ticks)
		}
	})
}

func TestWhatAFaultyBuildShows(t *testing.T) {
	b := newBrowser(t).play(100)
	b.save(build{"panic", 40})
	b.is("paused", 39, 100, "Stopped before tick 40, which fails. boom")
	b.save(build{"panic", 0})
	b.is("failed", 0, 100, "This build fails. Your place, at tick 100,")
	b.save(build{"exited", 40})
	b.is("failed", 40, 100, "This build fails. Your place, at tick 100,")
	b.save(build{"restart", 40})
	b.is("running", 0, 0, "Changed code calls Restart")
	b.play(10).is("running", 10, 10, "Changed code calls Restart")

	b.tick = 0 // a new run
	b.play(3).is("running", 3, 3, "")
}

func TestAPauseIsKept(t *testing.T) {
	b := newBrowser(t).play(100)
	b.state = "paused"
	b.save(build{})
	if b.is("paused", 100, 100, ""); b.whole != "" || b.held {
		t.Error("the game's own pause menu would get no input")
	}
}

func TestANewTabGetsTheLatestPlaceOfItsOwnClient(t *testing.T) {
	b := newBrowser(t).play(100)
	phone := &browser{t: t, keeper: b.keeper, client: "phone", now: b.now}
	phone.load(build{}, "")
	phone.play(7).is("running", 7, 7, "")
	b.load(build{}, "")
	b.is("running", 100, 100, "")
}

func TestOnlyAPageThatIsSeenCanHang(t *testing.T) {
	for want, r := range map[int][]place.Report{0: {{Hidden: true}, {Leaving: true}, {Loop: 1}}, 1: {{}}} {
		for _, r := range r {
			var k place.Keeper
			began := time.Unix(1, 0)
			k.Hear("", r, began)
			early, late, again := k.Hung(began.Add(time.Second)), k.Hung(began.Add(time.Minute)), k.Hung(began.Add(time.Hour))
			if len(early) != 0 || len(late) != want || len(again) != 0 {
				t.Errorf("after %+v: %v, %v and %v", r, early, late, again)
			}
		}
	}
}

func TestAReportMayHoldOnlyWhatIsNew(t *testing.T) {
	var k place.Keeper
	hear := func(r place.Report) place.Reply { return k.Hear("", r, time.Unix(1, 0)) }
	start := strings.TrimSuffix(runOf(5), "5 end\n")
	more := place.Report{Visit: "a", KeptBytes: len(start), Tail: "9 end\n", State: "running", Tick: 9}
	if !hear(more).Resend {
		t.Error("a server that has been started again does not ask for the run")
	}
	hear(place.Report{Visit: "a", Tail: runOf(5), State: "running", Tick: 5})
	hear(more)
	if steps := hear(place.Report{Visit: "b", Previous: new("a")}).Steps; steps[0].Text != runOf(9) || steps[1].Tick != 9 {
		t.Errorf("the steps are %+v", steps)
	}
}

func TestChangedSettingsApplyFromThePlace(t *testing.T) {
	const top, played = "frameloop recording 1\nscene game\nseed 1\nsize 0 0\n", "0 rate 60\n4 param old 2\n9 values x 1\n"
	const run = top + "param old 1\nparam speed 1\n" + played + "9 end\n"
	const fromTheStart = "frameloop recording 1\nscene game\nseed 1\nparam speed very%20fast\nsize 320 0\n0 rate 60\n9 values x 1\n9 end\n"
	changes := func(tick string) string {
		return tick + " param old\n" + tick + " param speed very%20fast\n" + tick + " size 320 0\n"
	}
	for tick, want := range map[int]string{
		9: strings.Replace(run, "9 end", changes("9")+"9 end", 1),
		7: strings.Replace(run, "9 values", changes("6")+"9 values", 1),
		0: fromTheStart,
	} {
		var k place.Keeper
		hear := func(r place.Report) []place.Step { return k.Hear("", r, time.Unix(1, 0)).Steps }
		hear(place.Report{Visit: "a", Settings: place.Settings{"data-old": "1", "data-speed": "1"}, Tail: run, State: "paused", Tick: tick})
		settings := place.Settings{"data-speed": "very fast", "width": "320", "height": "tall", "class": "game"}
		if got := hear(place.Report{Visit: "b", Previous: new("a"), Settings: settings})[0].Text; got != want {
			t.Errorf("at tick %d, the run is:\n%s", tick, got)
		}
		outdated := place.Report{Visit: "b", Taken: 1, State: "paused", Errors: []place.Error{{Code: "diverged", Cause: "scene-outdated"}}}
		if got := hear(outdated)[0].Text; got != fromTheStart {
			t.Errorf("for a constructor that has read them, the run is:\n%s", got)
		}
	}
}

func TestARenamedSceneGoesOnAndAnotherBeginsAfresh(t *testing.T) {
	b := newBrowser(t).play(100)
	b.settings = place.Settings{"scene": "new name"}
	b.save(build{})
	b.errors = []place.Error{{Code: "bad-recording", Cause: "scene-missing"}}
	b.steps = nil
	b.report(false)
	if !strings.Contains(b.whole, "\nscene new%20name\n") || strings.Contains(b.whole, "game") {
		t.Errorf("the run is:\n%s", b.whole)
	}
	b.is("running", 100, 100, "This run's scene has been renamed")

	b.settings = place.Settings{"scene": "other"}
	b.save(build{})
	b.is("running", 0, 0, "The page now shows another scene")
}

func TestAPlaceBelongsToItsAddress(t *testing.T) {
	var k place.Keeper
	now := time.Unix(1, 0)
	k.Hear("", place.Report{Visit: "a", Address: "/?player=1", Tail: runOf(5), State: "running", Tick: 5}, now)
	for address, replays := range map[string]bool{"/?player=1": true, "/?player=2": false} {
		if steps := k.Hear("", place.Report{Visit: address, Address: address, Previous: new("")}, now).Steps; (steps != nil) != replays {
			t.Errorf("at %s, the steps are %+v", address, steps)
		}
	}
}

func TestATabThatWasLeftOpenPlaysTheOpening(t *testing.T) {
	b := newBrowser(t).play(100)
	b.keeper = &place.Keeper{Opening: runOf(7)}
	b.is("running", 0, 7, "")
}

func TestALateReportDoesNotMakeAClosedPageHang(t *testing.T) {
	var k place.Keeper
	now := time.Unix(1, 0)
	k.Hear("", place.Report{Number: 2, Leaving: true, KeptBytes: -1}, now)
	k.Hear("", place.Report{Number: 1}, now)
	if hung := k.Hung(now.Add(time.Minute)); hung != nil {
		t.Error(hung)
	}
}

func TestStartOverCanBeUndoneAlsoAfterASecondPress(t *testing.T) {
	b := newBrowser(t).play(90)
	b.advance(100) // the server has yet to hear of these
	for range 2 {
		b.startOver = true
		b.save(build{})
		b.play(3).is("running", 3, 3, "")
	}
	b.obey(place.Report{Tail: b.run(), State: b.state, Tick: b.tick, Undo: true})
	b.is("running", 100, 100, "")
}

func TestASaveRightAfterATakeOverKeepsThePlay(t *testing.T) {
	b := newBrowser(t).play(100).seek(40)
	b.step()
	b.whole, b.state, b.held = "", "running", false
	b.advance(45)
	b.save(build{})
	b.is("running", 45, 45, "")
}
