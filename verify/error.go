package verify

import (
	"errors"
	"fmt"
)

// The reasons to refuse a run. Tell them apart with [errors.Is].
var (
	ErrNotRecording = errors.New("not a recording")
	ErrRules        = errors.New("against the rules")
	ErrDiverged     = errors.New("diverged")
	ErrPanicked     = errors.New("panicked")
	ErrTimeout      = errors.New("out of time")
	ErrMemory       = errors.New("out of memory")
)

// ErrBusy says that a [Verifier] had no room for a run, or that the context ended while the run waited.
// It is no refusal, and no [*Error]: send the run again later.
var ErrBusy = errors.New("the verifier is busy")

// An Error says why a run was refused, and where.
type Error struct {
	Kind error // one of the variables above
	// Line is that of the recording, or 0 if the fault was found in a tick.
	// Tick is 0 for the scene's constructor.
	Line, Tick int
	// Detail may quote the recording, which is a stranger's text.
	Detail string

	cause error // the context's, or nil
}

func (e *Error) Error() string {
	if e.Line > 0 {
		return fmt.Sprintf("%v at line %d: %s", e.Kind, e.Line, e.Detail)
	}
	return fmt.Sprintf("%v at tick %d: %s", e.Kind, e.Tick, e.Detail)
}

// Is reports whether the target is the Kind.
func (e *Error) Is(target error) bool { return target == e.Kind }

// Unwrap returns the context's error if that ended the run, and otherwise nil.
func (e *Error) Unwrap() error { return e.cause }
