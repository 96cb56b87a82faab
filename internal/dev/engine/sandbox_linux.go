package engine

import (
	"os/exec"
	"syscall"
)

// endWithParent makes a command end with this process, even if that crashes, and makes cancelling it end its children too.
func endWithParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGTERM}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
}
