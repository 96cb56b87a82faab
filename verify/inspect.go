package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/service/store"
	"github.com/frameloop/frameloop/internal/text/suggest"
	"github.com/frameloop/frameloop/internal/world"
)

// An inspector checks all that a recording supplies against the rules, and runs no tick.
type inspector struct {
	rules    *Rules
	replayer *recording.Replayer
	result   Result
	err      *Error // the first

	pinnedMessages int // how many have come
	seconds        float64
	seenRates      map[float64]bool
	answered       map[int]bool
	paused         bool
	failedLoads    map[string]int // the line of each failure that needs a success after it, by folder
}

func inspect(ctx context.Context, text string, rules *Rules, firstScene string) (Result, error) {
	replayer, err := open(ctx, text)
	if err != nil {
		return Result{}, err
	}
	in := &inspector{rules: rules, replayer: replayer, seenRates: map[float64]bool{}, answered: map[int]bool{}, failedLoads: map[string]int{}}
	in.result = Result{Ticks: replayer.Ticks, Params: map[string]string{}, Saved: map[Key]string{}}
	if most := rules.MaxTicks; most != 0 && replayer.Ticks > most {
		return Result{}, &Error{Kind: ErrRules, Tick: most + 1, Detail: fmt.Sprintf("the run has %d ticks; see Rules.MaxTicks", replayer.Ticks)}
	}
	replayer.Judge = in.judge
	replayer.Begin(nil)
	in.checkOrigin(firstScene)
	for in.err == nil && replayer.Tick < replayer.Ticks {
		if ctx.Err() != nil {
			return Result{}, timeout(ctx, replayer.Tick)
		}
		in.checkTick()
	}
	if in.err == nil {
		replayer.BeforeTick(nil)
		in.checkEnd()
	}
	if in.err != nil {
		return Result{}, in.err
	}
	in.result.Time = fromSeconds(in.seconds)
	return in.result, nil
}

func fromSeconds(seconds float64) time.Duration {
	return time.Duration(math.Round(seconds*1e6)) * time.Microsecond
}

func open(ctx context.Context, text string) (*recording.Replayer, error) {
	for opener := recording.NewOpener(recording.Text(text)); ctx.Err() == nil; {
		replayer, err := opener.Step()
		if refusal, ok := errors.AsType[*recording.LineError](err); ok {
			return nil, &Error{Kind: ErrNotRecording, Line: refusal.Line, Detail: refusal.Cause}
		}
		if err != nil {
			return nil, &Error{Kind: ErrNotRecording, Line: 1, Detail: err.Error()}
		}
		if replayer != nil {
			return replayer, nil
		}
	}
	return nil, timeout(ctx, 0)
}

// refuseLine refuses the line that is being played.
func (in *inspector) refuseLine(format string, args ...any) {
	if in.err == nil {
		in.err = &Error{Kind: ErrRules, Line: in.replayer.Line(), Tick: in.replayer.Tick, Detail: fmt.Sprintf(format, args...)}
	}
}

func (in *inspector) refuseTick(tick int, format string, args ...any) {
	if in.err == nil {
		in.err = &Error{Kind: ErrRules, Tick: tick, Detail: fmt.Sprintf(format, args...)}
	}
}

func allows(names []string, name string) bool {
	return slices.Contains(names, name) || slices.Contains(names, "*")
}

func (in *inspector) checkOrigin(firstScene string) {
	rules, origin, result := in.rules, in.replayer.Origin, &in.result
	result.Scene, result.Seed = cmp.Or(suggest.Fold(in.replayer.Scene), firstScene), origin.Seed
	if want := cmp.Or(suggest.Fold(rules.Scene), firstScene); result.Scene != want && !rules.AllowScene {
		in.refuseTick(0, "the scene is %.80q, and must be %q; see Rules.Scene", result.Scene, want)
	}
	if rules.Seed != nil && origin.Seed != *rules.Seed {
		in.refuseTick(0, "the seed is %d, and must be %d", origin.Seed, *rules.Seed)
	}
	if size := (Size{origin.Width, origin.Height}); rules.Size != nil && size != *rules.Size {
		in.refuseTick(0, "the page's size is %v, and must be %v; see Rules.Size", size, *rules.Size)
	}
	for _, name := range slices.Sorted(maps.Keys(origin.Params)) {
		value := origin.Params[name]
		result.Params[name] = value.Text
		if !in.mayHaveParam(name, &value.Text) || value.LastGood != "" && !in.mayHaveParam(name, &value.LastGood) {
			in.refuseTick(0, "the parameter %.80q may not be %.80q; see Rules.Params", name, value.Text)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(rules.Params)) {
		if _, found := origin.Params[name]; !found && in.replayer.Version < 3 { // later ones hold only what was read
			in.refuseTick(0, "the parameter %q is missing", name)
		}
	}
	for key := range rules.Saved {
		if _, found := result.Saved[key]; !found {
			in.refuseTick(0, "the saved value %q of %q is missing", key.Key, key.Game)
		}
	}
}

// mayHaveParam takes nil for a parameter that is removed.
func (in *inspector) mayHaveParam(name string, text *string) bool {
	if want, pinned := in.rules.Params[name]; pinned {
		return text != nil && *text == want
	}
	return allows(in.rules.AllowParams, name)
}

// judge applies the rule of a line's kind.
func (in *inspector) judge(verb string, rule recording.Rule, c *world.Change) {
	switch rule {
	case recording.ByPlayer, recording.AsMessage, recording.AsTasksEnd: // checkInput sees all of a tick's input at once
	case recording.AsPause:
		in.result.Pauses++
		in.setPaused(true)
	case recording.AsResume:
		in.setPaused(false)
	case recording.AsMenu:
		in.checkMenu(&c.Input)
	case recording.AsSize:
		if size := (Size{c.Width, c.Height}); in.rules.Size != nil && size != *in.rules.Size {
			in.refuseLine("the page's size changes to %v; see Rules.Size", size)
		}
	case recording.AsSeed:
		if c.Seed != in.result.Seed {
			in.refuseLine("the seed changes; set it before the scene is built")
		}
	case recording.AsParam:
		in.checkParam(c.Name, c.Text)
	case recording.AsSaved:
		in.checkSaved(c.Name, c.Saved)
	case recording.AsRefusal:
		if len(in.rules.AllowSaved) == 0 {
			in.refuseLine("a save fails; see Rules.AllowSaved")
		}
	case recording.AsLoad:
		in.noteLoad(c.Name, c.Text)
	case recording.AsAnswer:
		in.checkAnswer(Answer{Request: c.Number, Status: c.Status, Body: c.Body})
	case recording.AsQuery:
		in.checkQuery(c.Name, c.Body)
	case recording.AsRelayed:
		in.refuseLine("the run plays online, and nothing shows that a relay said what it holds")
	default:
		in.refuseLine("no rule allows a line %q", verb)
	}
}

func (in *inspector) setPaused(paused bool) {
	switch {
	case paused && in.paused:
		in.refuseLine("the run pauses, and is paused already")
	case !paused && !in.paused:
		in.refuseLine("the run resumes, and is not paused")
	}
	in.paused = paused
}

func (in *inspector) checkMenu(s *input.Snapshot) {
	// Older builds wrote no pause for a loop that was paused before its first tick. Newer programs refuse that themselves.
	mayBePaused := in.replayer.Version < 3 && in.replayer.Tick == 0
	if !in.paused && !mayBePaused {
		in.refuseLine("the pause menu runs, and the run is not paused")
	}
	if len(s.Timings) > 0 {
		in.refuseLine("a press in the pause menu has a time")
	}
	in.checkInput(s, in.replayer.Tick)
}

func (in *inspector) noteLoad(folder string, failure *string) {
	load := Load{Folder: folder, Ended: true, Tick: in.replayer.Tick, Failed: failure != nil}
	in.result.Loads = append(in.result.Loads, load)
	if load.Failed && !allows(in.rules.AllowFailedLoads, folder) {
		in.failedLoads[folder] = in.replayer.Line()
	} else {
		delete(in.failedLoads, folder)
	}
}

func (in *inspector) checkParam(name string, text *string) {
	name = suggest.Fold(name) // as the scene will have it
	_, pinned := in.rules.Params[name]
	_, had := in.result.Params[name]
	if !in.mayHaveParam(name, text) || pinned && !had {
		in.refuseLine("the parameter %.80q changes; see Rules.AllowParams", name)
	}
	if text != nil {
		in.result.Params[name] = *text
	}
}

func (in *inspector) checkQuery(name, value string) {
	if value == "" {
		return
	}
	if !allows(in.rules.AllowQuery, name) {
		in.refuseLine("the page's address has a value for %.80q; see Rules.AllowQuery", name)
	}
	if in.result.Query == nil {
		in.result.Query = map[string]string{}
	}
	in.result.Query[name] = value
}

func (in *inspector) checkSaved(name string, saved world.Saved) {
	var key Key
	key.Game, key.Key = store.SplitName(name)
	text := store.Unescape(saved.Text)
	switch want, pinned := in.rules.Saved[key]; {
	case name != store.Name(key.Game, key.Key): // or a name that the scene never reads could pass for a pinned one
		in.refuseLine("%.80q is not the name of a saved value", name)
	case pinned && (!saved.Found || text != want):
		in.refuseLine("the saved value %q is %.80q, and must be %q", key.Key, text, want)
	case !pinned && !allows(in.rules.AllowSaved, key.Key):
		in.refuseLine("the run has the saved value %.80q; see Rules.AllowSaved", key.Key)
	}
	if saved.Found {
		in.result.Saved[key] = text
	}
}

func (in *inspector) checkAnswer(got Answer) {
	again := in.answered[got.Request]
	in.answered[got.Request], in.result.Answers = true, append(in.result.Answers, got)
	switch i := slices.IndexFunc(in.rules.Answers, func(a Answer) bool { return a.Request == got.Request }); {
	case again: // the scene takes at most one, and Result could not tell which
		in.refuseLine("request %d has a second answer", got.Request)
	case i >= 0 && got != in.rules.Answers[i]:
		in.refuseLine("request %d has another answer than Rules.Answers", got.Request)
	case i < 0 && !in.rules.AllowAnswers:
		in.refuseLine("the run has an answer to request %d; see Rules.AllowAnswers", got.Request)
	}
}

func (in *inspector) checkTick() {
	r, rules := in.replayer, in.rules
	rate, length := r.Pace()
	if want := cmp.Or(rules.TickRate, defaultTickRate); rate != want && !rules.AllowTickRate {
		in.refuseTick(r.Tick+1, "the step is not fixed at %v a second; see Rules.TickRate", want)
	}
	if !in.seenRates[rate] {
		in.seenRates[rate] = true
		in.result.TickRates = append(in.result.TickRates, rate)
	}
	if rate > 0 {
		in.seconds += 1 / rate
		length = fromSeconds(1 / rate)
	} else {
		in.seconds += length.Seconds()
	}
	const rounding = 1e-4
	if rules.MaxTicks == 0 && in.seconds > defaultMaxTime.Seconds()+rounding {
		in.refuseTick(r.Tick+1, "the run is longer than an hour; see Rules.MaxTicks")
	}
	snapshot := r.BeforeTick(nil)
	if in.paused && !rules.AllowSteps {
		in.refuseTick(r.Tick+1, "a tick runs during a pause; see Rules.AllowSteps")
	}
	if fault := impossibleTiming(&snapshot, length, fromSeconds(in.seconds)); fault != "" {
		in.refuseTick(r.Tick+1, "%s", fault)
	}
	in.checkInput(&snapshot, r.Tick+1)
	r.AfterTick()
}

func (in *inspector) checkInput(s *input.Snapshot, tick int) {
	if fault := impossibleIn(s); fault != "" {
		in.refuseTick(tick, "no device gives this input: %s", fault)
	}
	for _, m := range s.Messages {
		got, pinned := Message{m.Name, m.Data}, in.rules.Messages[in.pinnedMessages:]
		in.result.Messages = append(in.result.Messages, got)
		switch {
		case allows(in.rules.AllowMessages, m.Name):
		case len(pinned) > 0 && got == pinned[0]:
			in.pinnedMessages++
		default:
			in.refuseTick(tick, "the run has the message %.80q; see Rules.AllowMessages", m.Name)
		}
	}
}

func (in *inspector) checkEnd() {
	if len(in.failedLoads) > 0 && in.err == nil {
		folder := slices.Min(slices.Collect(maps.Keys(in.failedLoads)))
		detail := fmt.Sprintf("the load of %.80q fails, and no success follows; see Rules.AllowFailedLoads", folder)
		in.err = &Error{Kind: ErrRules, Line: in.failedLoads[folder], Detail: detail}
	}
	if missing := in.rules.Messages[in.pinnedMessages:]; len(missing) > 0 {
		in.refuseLine("the message %q is missing", missing[0].Name)
	}
	for _, want := range in.rules.Answers {
		if !slices.Contains(in.result.Answers, want) {
			in.refuseLine("the answer to request %d is missing", want.Request)
		}
	}
}

// conclude checks and reports what only playing the run has shown.
func conclude(result *Result, rules *Rules, paramsRead, unfinishedLoads []string) error {
	for _, name := range paramsRead {
		_, pinned := rules.Params[name]
		if _, found := result.Params[name]; pinned && !found {
			return &Error{Kind: ErrRules, Detail: fmt.Sprintf("the parameter %q is missing", name)}
		}
	}
	for _, folder := range slices.Sorted(slices.Values(unfinishedLoads)) {
		result.Loads = append(result.Loads, Load{Folder: folder})
	}
	return nil
}
