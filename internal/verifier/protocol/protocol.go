// Package protocol is what a program built with --verifier and package verify know of each other.
//
// A server keeps the programs of older releases, so nothing here may change. Add to it, or raise the number in Module.
//
// The program reads a recording from standard input. With none, it only reports its Scene. It imports two functions:
//
//	tick(number uint32)                     before each tick
//	report(text *byte, length uint32)       a kind, a space, and what the kind says
package protocol

// Module is the name that the program imports from.
const Module = ModulePrefix + "1"

// ModulePrefix is Module without its number.
const ModulePrefix = "frameloop_verifier_"

// MaxStack names an environment variable, with the bytes that a goroutine's stack may have.
// The programs of the first release ignore it, and its servers do not set it.
const MaxStack = "FRAMELOOP_MAX_STACK"

// The kinds of report. A reader ignores any other.
const (
	Scene    = "scene"    // the name of the program's first
	Size     = "size"     // the scene's width and height, at first and after each change
	Value    = "value"    // a number, a space, and its name
	Param    = "param"    // a name under which the scene has looked for a parameter
	Loading  = "loading"  // the folder of a load that has not ended
	Ended    = "ended"    // nothing: the replay is whole, and all its values have been reported
	Refused  = "refused"  // why the recording cannot be played
	Diverged = "diverged" // where
	Panicked = "panicked" // how
)

// StaticSection is the custom section of a program that calls Load. It holds a zip of static/ with its manifest.
const StaticSection = "frameloop.static"

// StaticFolder is where the program finds those files.
const StaticFolder = "/static"
