package mount

import (
	"runtime"
	"strconv"
	"strings"
	"syscall/js"
)

// callerLocation returns the file and line whose use of a js.Value is under way, or "".
// The loader calls it from inside that use, so it runs on top of the same goroutine's stack.
func callerLocation([]js.Value) any {
	var counters [32]uintptr
	frames := runtime.CallersFrames(counters[:runtime.Callers(0, counters[:])])
	belowValue := false
	for {
		frame, more := frames.Next()
		inValue := strings.HasPrefix(frame.Function, "syscall/js.Value.")
		switch {
		case belowValue && !inValue && frame.Line == 0:
			return frame.Function // the optimizer has dropped its lines
		case belowValue && !inValue:
			return frame.File + ":" + strconv.Itoa(frame.Line)
		}
		if !more {
			return ""
		}
		belowValue = inValue
	}
}
