//go:build !linux

package engine

import "os/exec"

// endWithParent does nothing: only Linux can end a process when its parent crashes.
func endWithParent(*exec.Cmd) {}
