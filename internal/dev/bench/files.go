package bench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/frameloop/frameloop/internal/tool/bundle"
)

const ownPackage = bundle.Module + "/internal/dev/bench"

// programs has the import path of each wasm file. Each is built as frameloop build does it.
var programs = map[string]string{
	"main.wasm":    bundle.Module + "/cmd/wasm",
	"lantern.wasm": bundle.Module + "/examples/lantern",
	"scenes.wasm":  ownPackage + "/scenes",
	"minimal.wasm": ownPackage + "/minimal",
	"rhythm.wasm":  ownPackage + "/rhythm",
	"plain.wasm":   ownPackage + "/services/plain",
	"sound.wasm":   ownPackage + "/services/sound",
	"saves.wasm":   ownPackage + "/services/saves",
	"load.wasm":    ownPackage + "/services/load",
	"online.wasm":  ownPackage + "/services/online",
	"horde.wasm":   ownPackage + "/horde/program",
	"font.wasm":    ownPackage + "/services/font",
}

// linkedPrefix begins the name of a program as Go's linker wrote it.
const linkedPrefix = "linked-"

// file returns one of the files that the pages load. It is built at its first use, so that one row builds little.
func (r *Runner) file(name string) ([]byte, error) {
	if data, found := r.served.Load(name); found {
		return data.([]byte), nil
	}
	data, err := r.build(r.ctx, name)
	if err == nil {
		r.served.Store(name, data)
	}
	return data, err
}

func (r *Runner) build(ctx context.Context, name string) ([]byte, error) {
	if importPath, found := programs[strings.TrimPrefix(name, linkedPrefix)]; found {
		tools := r.tools
		tools.NoOptimize = strings.HasPrefix(name, linkedPrefix)
		files, err := tools.Program(ctx, importPath)
		return files["main.wasm"], err
	}
	own := filepath.Join(r.repository, "internal", "dev", "bench")
	switch name {
	case "index.html":
		site, err := r.tools.Site(ctx, programs["main.wasm"])
		return site.Built[name], err
	case "frameloop.js":
		return r.tools.Script("classic.ts")
	case "wasm_exec.js":
		return r.tools.Glue()
	case "scenes.js":
		return script(filepath.Join(own, "javascript", "main.ts"))
	case "phaser.js":
		return r.installed("phaser/dist/phaser.min.js")
	case "pixi.js":
		return r.installed("pixi.js/dist/pixi.min.js")
	case "swarm-worlds.wasm":
		return r.buildSwarmWorlds(ctx)
	case "box2d.wasm":
		tools, err := bundle.FindToolchain(ctx, filepath.Join(own, "box2d"))
		if err != nil {
			return nil, err
		}
		files, err := tools.Program(ctx, ".")
		return files["main.wasm"], err
	case "ebitengine.wasm":
		tools, err := bundle.FindToolchain(ctx, filepath.Join(own, "ebitengine"))
		if err != nil {
			return nil, err
		}
		return tools.Wasm(ctx, ".")
	}
	return os.ReadFile(filepath.Join(own, "scenes", name))
}

// installed reads a file of an npm package.
func (r *Runner) installed(path string) ([]byte, error) {
	data, err := os.ReadFile(filepath.Join(r.repository, "node_modules", filepath.FromSlash(path)))
	if err != nil {
		return nil, fmt.Errorf("%w; install it with make bench, or npm ci", err)
	}
	return data, nil
}

func script(entry string) ([]byte, error) {
	result := api.Build(api.BuildOptions{EntryPoints: []string{entry}, Bundle: true, Format: api.FormatIIFE})
	if len(result.Errors) > 0 {
		return nil, errors.New(result.Errors[0].Text)
	}
	return result.OutputFiles[0].Contents, nil
}

// gzippedKB returns the size of each file.
func (r *Runner) gzippedKB(names ...string) ([]float64, error) {
	sizes := make([]float64, len(names))
	for i, name := range names {
		data, err := r.file(name)
		if err != nil {
			return nil, err
		}
		sizes[i] = float64(len(bundle.Gzip(data))) / 1000
	}
	return sizes, nil
}
