//go:build !js

package frameloop

// Element returns the canvas as a js.Value, for whatever this package does not offer. Nothing done with it
// follows a pause or a stop by itself. Call it only from a file for GOOS=js: anywhere else there is no package
// syscall/js, so it is declared like this and returns nil.
func (e *Env) Element() any { return nil }
