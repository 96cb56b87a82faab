package stage

import "syscall/js"

// Element returns the canvas, or undefined if the host is no page. It has no gate: a game that uses it is on its own.
func (e Env) Element() js.Value {
	if page, ok := e.stage.host.(interface{ Element() js.Value }); ok {
		return page.Element()
	}
	return js.Undefined()
}
