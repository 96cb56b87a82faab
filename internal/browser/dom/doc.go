// Package dom holds the few habits that every use of syscall/js here shares:
// each listener registers its undo, and each js.Func is detached before it is released.
package dom
