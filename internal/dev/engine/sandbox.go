package engine

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A sandbox is what a browser runs in: an empty home folder, a proxy, and the processes that it needs.
type sandbox struct {
	home      string
	proxy     *proxy
	processes []*process
}

func newSandbox() (*sandbox, error) {
	home, err := os.MkdirTemp("", "frameloop-browser-")
	if err != nil {
		return nil, err
	}
	return &sandbox{home: home, proxy: startProxy()}, nil
}

// Close ends the processes, the newest first, and removes the folder.
func (s *sandbox) Close() {
	for _, p := range slices.Backward(s.processes) {
		p.stop()
		<-p.ended
	}
	s.proxy.close()
	_ = os.RemoveAll(s.home)
}

// findProgram returns the path of the first of these programs that is installed.
func findProgram(names ...string) (string, error) {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf(`found no %s; "make engines" installs the browsers`, names[0])
}

// run starts a program, with env added to its environment.
func (s *sandbox) run(env []string, name string, args ...string) (*process, error) {
	path, err := findProgram(name)
	if err != nil {
		return nil, err
	}
	log, err := os.Create(filepath.Join(s.home, filepath.Base(name)+".log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()

	ctx, stop := context.WithCancel(context.Background())
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Env = slices.Concat(os.Environ(), env, []string{"HOME=" + s.home, "XDG_CACHE_HOME=", "XDG_CONFIG_HOME=", "XDG_DATA_HOME="})
	cmd.Stdout, cmd.Stderr = log, log
	cmd.WaitDelay = 10 * time.Second
	endWithParent(cmd)
	if err := cmd.Start(); err != nil {
		stop()
		return nil, err
	}
	p := &process{name: name, logPath: log.Name(), stop: stop, ended: make(chan struct{})}
	go func() {
		_ = cmd.Wait()
		close(p.ended)
	}()
	s.processes = append(s.processes, p)
	return p, nil
}

type process struct {
	name    string
	logPath string
	stop    func()
	ended   chan struct{}
}

func (p *process) output() string {
	text, _ := os.ReadFile(p.logPath)
	return string(text)
}

// await waits until the process is ready.
func (p *process) await(ctx context.Context, ready func() bool) error {
	for !ready() {
		select {
		case <-time.After(20 * time.Millisecond):
		case <-p.ended:
			return fmt.Errorf("%s ended before it was ready; it printed: %s", p.name, strings.TrimSpace(p.output()))
		case <-ctx.Done():
			return fmt.Errorf("%s did not get ready (%w); it printed: %s", p.name, ctx.Err(), strings.TrimSpace(p.output()))
		}
	}
	return nil
}

// awaitOutput waits until the process has printed a match, and returns the pattern's group.
func (p *process) awaitOutput(ctx context.Context, pattern *regexp.Regexp) (string, error) {
	if err := p.await(ctx, func() bool { return pattern.MatchString(p.output()) }); err != nil {
		return "", err
	}
	return pattern.FindStringSubmatch(p.output())[1], nil
}
