package dom

import (
	"errors"
	"strings"
	"syscall/js"

	"github.com/frameloop/frameloop/internal/text/thrown"
)

// Try calls f, and returns an error if a call to the browser threw or gave a value
// of an unexpected type. Package js panics on those. Any other panic goes on.
func Try(f func()) (err error) {
	defer func() {
		switch v := recover().(type) {
		case nil:
		case js.Error, *js.ValueError:
			err = errors.New(thrown.Text(v.(error)))
		case string:
			if !strings.HasPrefix(v, "syscall/js: ") {
				panic(v)
			}
			err = errors.New(v)
		default:
			panic(v)
		}
	}()
	f()
	return nil
}

// Guard is Try for calls that are not expected to fail. A failure is a warning in the console, and the program goes on.
func Guard(f func()) {
	if err := Try(f); err != nil {
		_ = Try(func() { Window.Get("console").Call("warn", "frameloop: a call to the browser failed: "+err.Error()) })
	}
}
