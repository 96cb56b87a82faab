// Package verify recomputes a player's run on a server, to the bit and with no browser.
//
// "frameloop build --verifier game.wasm" writes a game as a program for this package. The game sends its run
// with Env.PostRecording, and the server plays it:
//
//	verifier, err := verify.New(ctx, program) // once
//	…
//	result, err := verifier.Run(r.Context(), r.Body, verify.Rules{Seed: &seed})
//	if err == nil {
//		rank(result.Values["score"])
//	}
//
// That proves that this input gives this score. It does not prove that a person played, or at full speed.
// docs/verifying.md is the manual.
package verify

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	format "github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/verifier/protocol"
)

// A Verifier plays recordings to one program. Each run gets a fresh instance of it, with no access to the
// host's files, clock or network. It is safe for many goroutines.
//
// It bounds the runs that play and those that wait, and any more get [ErrBusy]. Change those limits before the first Run.
type Verifier struct {
	// MaxPlaying is how many runs play at once. 0 means one for each processor.
	MaxPlaying int
	// MaxWaiting is how many more may wait. 0 means 100.
	MaxWaiting int
	// MaxWaitingBytes limits the sum of the recordings that wait or are being read. 0 means 64 MB.
	MaxWaitingBytes int

	queue      queue
	runtime    wazero.Runtime
	program    wazero.CompiledModule
	static     fs.FS // or nil
	startBytes int   // of memory
	firstScene string
}

// A Result is a run that was accepted.
type Result struct {
	Ticks int
	// Values are the scene's at the end, as the replay computed them.
	Values map[string]float64

	// The rest is what the run had. [Rules] say which of it is allowed.

	Time   time.Duration // of the game
	Scene  string
	Seed   uint32
	Sizes  []Size // the scene's: the first, and one for each change
	Pauses int
	// TickRates has each that the run used, in the order of its first use. A variable step is 0.
	TickRates []float64
	// Params, Query and Saved have the last value of each.
	Params   map[string]string
	Query    map[string]string
	Saved    map[Key]string
	Messages []Message
	Answers  []Answer // in the order in which they came
	Loads    []Load   // likewise, and then those that never ended
}

// A Size is that of a scene, in its units.
type Size struct{ Width, Height float64 }

// A Key names a saved value: Game is what was given to Env.Store.
type Key struct{ Game, Key string }

// A Message came from the page, or from a task.
type Message struct{ Name, Data string }

// A Load is one attempt to load a folder. A player can keep it from ending, as by a slow connection.
type Load struct {
	Folder        string
	Ended, Failed bool
	Tick          int // how many had run when it ended
}

// An Answer ended one of the scene's requests. Its Status is 0 if that failed.
// In a Result, one that is not pinned has a Body only if the scene read it.
type Answer struct {
	Request int // counts from 1
	Status  int
	Body    string
}

const remedy = `write one with "frameloop build --verifier FILE"`

// New compiles a program that "frameloop build --verifier" wrote, in this release or an earlier one. That takes a few seconds.
func New(ctx context.Context, program []byte) (*Verifier, error) {
	config := wazero.NewRuntimeConfig().WithCloseOnContextDone(true).WithCustomSections(true)
	v := &Verifier{runtime: wazero.NewRuntimeWithConfig(ctx, config)}
	if err := v.prepare(ctx, program); err != nil {
		return nil, errors.Join(fmt.Errorf("verify: %w", err), v.Close())
	}
	return v, nil
}

func (v *Verifier) prepare(ctx context.Context, program []byte) (err error) {
	if v.program, err = v.runtime.CompileModule(ctx, program); err != nil {
		return fmt.Errorf("the program is not sound WebAssembly (%w); %s", err, remedy)
	}
	if err := checkImports(v.program); err != nil {
		return err
	}
	for _, memory := range v.program.ExportedMemories() {
		v.startBytes = int(memory.Min()) * pageBytes
	}
	for _, section := range v.program.CustomSections() {
		if data := section.Data(); section.Name() == protocol.StaticSection {
			if v.static, err = zip.NewReader(bytes.NewReader(data), int64(len(data))); err != nil {
				return fmt.Errorf("the program's static files are damaged (%w); %s", err, remedy)
			}
		}
	}
	if _, err := wasi_snapshot_preview1.Instantiate(ctx, v.runtime); err != nil {
		return err
	}
	if err := exportReports(ctx, v.runtime); err != nil {
		return err
	}

	ctx, cancel := context.WithTimeout(ctx, defaultTimeout)
	defer cancel()
	trial := v.play(ctx, "", defaultMaxMemoryBytes)
	if v.firstScene = trial.scene; v.firstScene == "" {
		return fmt.Errorf("the program has no scene; its main function must call frameloop.Register and frameloop.Run%s", trial.crash())
	}
	return nil
}

func checkImports(program wazero.CompiledModule) error {
	for _, function := range program.ImportedFunctions() {
		switch module, _, _ := function.Import(); {
		case module == protocol.Module:
			return nil
		case strings.HasPrefix(module, protocol.ModulePrefix):
			return errors.New("the program is from a newer Frameloop; update the one that this server imports")
		}
	}
	return errors.New("the program is not a verifier, but may be the game's main.wasm; " + remedy)
}

// Close frees the compiled program. Call it once all runs have returned.
func (v *Verifier) Close() error { return v.runtime.Close(context.Background()) }

// Run checks a recording against the rules, and then plays it. If the recording is refused, the error is
// an [*Error]. Any other error says nothing of the run: it is [ErrBusy], the reader's, or that of a Verifier that is closed.
//
// The context's deadline and the rules' Timeout stop even a tick that never ends. The Timeout begins when the run has stopped waiting.
func (v *Verifier) Run(ctx context.Context, recording io.Reader, rules Rules) (Result, error) {
	text, err := v.enter(ctx, recording, cmp.Or(rules.MaxBytes, defaultMaxBytes))
	if err != nil {
		return Result{}, err
	}
	defer v.leave()

	began := time.Now()
	for _, pinned := range rules.Answers {
		// A run lacks a body that its scene did not read. One that only claims so must not get an empty one.
		text = format.WithBody(text, pinned.Request, pinned.Body)
	}
	inspecting, cancel := context.WithDeadline(ctx, began.Add(rules.timeLimit(0)))
	defer cancel()
	result, err := inspect(inspecting, text, &rules, v.firstScene)
	if err != nil {
		return Result{}, err
	}
	ctx, cancel = context.WithDeadline(ctx, began.Add(rules.timeLimit(result.Time)))
	defer cancel()
	played := v.play(ctx, text, cmp.Or(rules.MaxMemoryBytes, defaultMaxMemoryBytes))
	if err := played.verdict(ctx); err != nil {
		return Result{}, err
	}
	if err := conclude(&result, &rules, played.paramsRead, played.unfinishedLoads); err != nil {
		return Result{}, err
	}
	result.Values, result.Sizes = played.values, played.sizes
	return result, nil
}

// timeLimit returns how long a run of some game time may take. By default that grows with the run,
// so that a long one fits and a short one that hangs is soon stopped.
func (r *Rules) timeLimit(gameTime time.Duration) time.Duration {
	return cmp.Or(r.Timeout, defaultTimeout+gameTime/2)
}

// read takes no more of a large recording than it needs to refuse it.
func read(recording io.Reader, maxBytes int) (string, error) {
	var text strings.Builder
	if _, err := io.Copy(&text, io.LimitReader(recording, int64(maxBytes)+1)); err != nil {
		return "", fmt.Errorf("verify: reading the recording: %w", err)
	}
	if text.Len() > maxBytes {
		line := 1 + strings.Count(text.String(), "\n")
		return "", &Error{Kind: ErrRules, Line: line, Detail: fmt.Sprintf("the recording has over %d bytes; see Rules.MaxBytes", maxBytes)}
	}
	// An older program would read a CR or a no-break space otherwise than the rules have.
	return format.Plain(text.String()), nil
}
