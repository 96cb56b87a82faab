package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime/debug"
	"sync"

	"github.com/frameloop/frameloop/verify"
)

// builds has a folder for each version of the game that has been served, as a run replays only on its own.
// The folder holds the files for the browser in dist/, and beside them the verifier.
type builds struct {
	dir     string
	current string // the name of its folder

	mu        sync.Mutex
	verifiers map[string]*verify.Verifier
}

const verifierFile = "verifier.wasm"

// addCurrent builds the game in the folder above this package. Its name is a checksum, so a restart with the same code keeps it.
func (b *builds) addCurrent(ctx context.Context) error {
	fresh := filepath.Join(b.dir, "new")
	if err := errors.Join(os.RemoveAll(fresh), os.MkdirAll(fresh, 0o777)); err != nil {
		return err
	}
	info, _ := debug.ReadBuildInfo()
	command := exec.CommandContext(ctx, "go", "run", "github.com/frameloop/frameloop/cmd/frameloop",
		"build", "-o", filepath.Join(fresh, "dist"), "--verifier", filepath.Join(fresh, verifierFile), path.Dir(info.Path))
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("the game could not be built (%w); run this inside its module:\n%s", err, output)
	}

	sum := sha256.New()
	for _, name := range []string{verifierFile, "dist/main.wasm", "dist/frameloop.js"} { // the verifier has the static files
		data, err := os.ReadFile(filepath.Join(fresh, name))
		if err != nil {
			return err
		}
		sum.Write(data)
	}
	b.current = fmt.Sprintf("%x", sum.Sum(nil)[:8])
	if b.has(b.current) {
		return os.RemoveAll(fresh)
	}
	return os.Rename(fresh, filepath.Join(b.dir, b.current))
}

func (b *builds) has(build string) bool {
	_, err := os.Stat(filepath.Join(b.dir, build))
	return err == nil
}

// verifier compiles that of a build when it is first needed.
func (b *builds) verifier(ctx context.Context, build string) (*verify.Verifier, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if v := b.verifiers[build]; v != nil {
		return v, nil
	}
	program, err := os.ReadFile(filepath.Join(b.dir, build, verifierFile))
	if err != nil {
		return nil, err
	}
	v, err := verify.New(ctx, program)
	if err == nil {
		b.verifiers[build] = v
	}
	return v, err
}
