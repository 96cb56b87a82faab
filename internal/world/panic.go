package world

import (
	"runtime"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/internal/text/thrown"
)

const (
	module = "github.com/frameloop/frameloop"
	// maxPlaces is enough to get from a panic in the standard library to the scene that called it.
	maxPlaces = 4
)

// Catch runs code and, if it panics, returns a message with the value and the place.
func Catch(what string, code func()) (message string) {
	defer func() {
		if value := recover(); value != nil {
			message = "The scene panicked in " + what + ": " + describe(value) + places()
		}
	}()
	code()
	return ""
}

// describe does without package fmt, which would add a third to every download.
func describe(value any) string {
	switch v := value.(type) {
	case string:
		return v
	case error:
		return thrown.Text(v)
	case interface{ String() string }:
		return v.String()
	case int:
		return strconv.Itoa(v)
	case float64:
		return strconv.FormatFloat(v, 'g', -1, 64)
	}
	return "a value that is not an error, a string or a number"
}

// places lists the calls between Catch and the panic, innermost first, but for the runtime's and this library's.
func places() (list string) {
	var counters [64]uintptr
	frames := runtime.CallersFrames(counters[:runtime.Callers(3, counters[:])])
	for listed := 0; listed < maxPlaces; {
		f, more := frames.Next()
		if !more || f.Function == module+"/internal/world.Catch" {
			break
		}
		if !isPlumbing(f.Function) {
			list += "\n  at " + f.File + ":" + strconv.Itoa(f.Line)
			listed++
		}
	}
	return list
}

// isPlumbing reports whether a function belongs to the runtime, or to what runs a scene. Our own scenes do not.
func isPlumbing(function string) bool {
	under := func(prefix string) bool { return strings.HasPrefix(function, prefix) }
	if under(module+"/internal/game.") || under(module+"/internal/lab") {
		return false
	}
	return under("runtime.") || under("syscall/js.") || under("internal/") || under(module+".") || under(module+"/frametest.") || under(module+"/internal/")
}
