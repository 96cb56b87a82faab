package engine

import (
	"context"
	"regexp"
	"runtime"
)

var displayNumber = regexp.MustCompile(`(?m)^(\d+)\n`)

// startDisplay starts a virtual display, and returns the environment that leads a program to it.
// Even a headless Firefox has WebGL only through one. Mesa then draws in software.
func (s *sandbox) startDisplay(ctx context.Context) (env []string, err error) {
	if runtime.GOOS != "linux" {
		return nil, nil
	}
	screen, err := s.run(nil, "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "2560x1600x24")
	if err != nil {
		return nil, err
	}
	number, err := screen.awaitOutput(ctx, displayNumber)
	return []string{"DISPLAY=:" + number, "GDK_BACKEND=x11"}, err
}
