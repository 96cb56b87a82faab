package thrown

import "syscall/js"

// Text is err.Error(), but safe for an exception: JavaScript can throw
// a string or null, and the Error method of a [js.Error] panics on those.
func Text(err error) string {
	exception, ok := err.(js.Error) //nolint:errorlint // syscall/js panics with it unwrapped
	if !ok || exception.Type() == js.TypeObject {
		return err.Error()
	}
	return "JavaScript error: " + js.Global().Call("String", exception.Value).String()
}
