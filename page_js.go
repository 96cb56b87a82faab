package frameloop

import "syscall/js"

// Element returns the canvas, for whatever this package does not offer. It is undefined
// under package frametest. Nothing done with it follows a pause or a stop by itself.
func (e *Env) Element() js.Value { return e.env.Element() }
