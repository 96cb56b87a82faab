package bundle

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/frameloop/frameloop/internal/tool/wasmopt"
	"github.com/frameloop/frameloop/internal/verifier/protocol"
)

// Verifier builds the game that pattern names as a program for package verify.
func (t Toolchain) Verifier(ctx context.Context, pattern string) ([]byte, error) {
	game, err := t.FindGame(ctx, pattern)
	if err != nil {
		return nil, err
	}
	wasi := t
	wasi.goos = "wasip1"
	linked, err := wasi.Wasm(ctx, game.ImportPath)
	if err != nil {
		if _, forBrowser := t.Wasm(ctx, game.ImportPath); forBrowser != nil {
			return nil, err
		}
		return nil, fmt.Errorf("%w\nA verifier has no browser, so the game must also compile without syscall/js. "+
			"Keep that in a _js.go file, with a stub in another: see \"Your own syscall/js\" in docs/recipes.md", err)
	}
	program, err := interruptible(ctx, func() []byte { return t.optimize(linked, wasmopt.OptimizeVerifier) })
	if err != nil || !(Files{wasmName: program}).CallsLoad() {
		return program, err
	}
	return appendStatic(ctx, program, game.Static())
}

// appendStatic adds the static files as a custom section, so that all runs share them and none has them in its memory.
func appendStatic(ctx context.Context, program []byte, static Static) ([]byte, error) {
	listing, err := static.List()
	if err != nil {
		return nil, err
	}
	m, err := listing.manifest(Files{wasmName: program})
	if err != nil {
		return nil, err
	}
	files := listing.contents()
	files.addFiles(Files{ManifestName: m.Text()})
	archive, err := files.zip(ctx)
	if err != nil {
		return nil, err
	}
	const customSection = 0
	sized := func(to, data []byte) []byte { return append(binary.AppendUvarint(to, uint64(len(data))), data...) }
	return sized(append(program, customSection), append(sized(nil, []byte(protocol.StaticSection)), archive...)), nil
}

// checkVerifier refuses to replace a file that is not a verifier.
func checkVerifier(file string) error {
	old, err := os.ReadFile(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return fmt.Errorf("%w; name another file with --verifier", err)
	case !bytes.HasPrefix(old, []byte("\x00asm")) || !bytes.Contains(old, []byte(protocol.ModulePrefix)):
		return fmt.Errorf("%s is not a verifier, and would be replaced; delete it, or name another file with --verifier", file)
	}
	return nil
}
