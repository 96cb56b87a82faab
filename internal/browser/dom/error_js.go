package dom

import "syscall/js"

// ErrorText is err.Error(), but safe for an exception: JavaScript can throw
// a string or null, and the Error method of a [js.Error] panics on those.
func ErrorText(err error) string {
	thrown, ok := err.(js.Error) //nolint:errorlint // syscall/js panics with it unwrapped
	if !ok || thrown.Type() == js.TypeObject {
		return err.Error()
	}
	return "JavaScript error: " + js.Global().Call("String", thrown.Value).String()
}
