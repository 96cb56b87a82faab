package scaffold

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frameloop/frameloop/internal/tool/bundle"
)

// checkName checks that Go could build a package in dir, whose name becomes part of an import path.
// The rules are many, so it asks the go command, with an overlay that pretends that the package is there.
func checkName(ctx context.Context, tools bundle.Toolchain, dir string) error {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	temp, err := os.MkdirTemp("", "frameloop-new-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(temp) }()
	overlay, err := json.Marshal(map[string]map[string]string{
		"Replace": {filepath.Join(absolute, "main.go"): filepath.Join(temp, "main.go")},
	})
	if err != nil {
		return err
	}
	if err := (bundle.Files{"overlay.json": overlay, "main.go": []byte("package main\n")}).Write(temp); err != nil {
		return err
	}

	const message = `a game in %q could not be built, so nothing was written (%v); name the folder with a to z, digits and hyphens, as in "frameloop new my-game"`
	importPath, err := tools.Go(ctx, "list", "-find", "-overlay", filepath.Join(temp, "overlay.json"), "--", absolute)
	if err != nil {
		return fmt.Errorf(message, dir, err)
	}
	if slices.Contains(strings.Split(importPath, "/")[1:], "vendor") {
		return fmt.Errorf(message, dir, "vendor is for copies of other modules")
	}
	return nil
}
