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

// file returns one of the files that the pages load. It is built at its first use, so that one row builds little.
func (r *Rig) file(name string) ([]byte, error) {
	if data, found := r.served.Load(name); found {
		return data.([]byte), nil
	}
	data, err := r.build(r.ctx, name)
	if err == nil {
		r.served.Store(name, data)
	}
	return data, err
}

func (r *Rig) build(ctx context.Context, name string) ([]byte, error) {
	own := filepath.Join(r.repository, "internal", "dev", "bench")
	switch name {
	case "main.wasm":
		return r.shipped(ctx, bundle.Module+"/cmd/wasm")
	case "lantern.wasm":
		return r.shipped(ctx, bundle.Module+"/examples/lantern")
	case "index.html":
		files, err := r.tools.Game(ctx, bundle.Module+"/cmd/wasm")
		return files[name], err
	case "plain.wasm", "sound.wasm", "saves.wasm":
		return r.shipped(ctx, ownPackage+"/services/"+strings.TrimSuffix(name, ".wasm"))
	case "scenes.wasm":
		return r.shipped(ctx, ownPackage+"/scenes")
	case "linked-scenes.wasm": // as go build leaves it, which is what runs under the stock glue
		return r.tools.Wasm(ctx, ownPackage+"/scenes")
	case "minimal.wasm":
		return r.tools.Wasm(ctx, ownPackage+"/minimal")
	case "frameloop.js":
		return r.tools.Script("classic.ts")
	case "wasm_exec.js":
		return r.tools.Glue()
	case "twins.js":
		return script(filepath.Join(own, "twins", "main.ts"))
	case "phaser.js":
		data, err := os.ReadFile(filepath.Join(r.repository, "node_modules", "phaser", "dist", "phaser.min.js"))
		if err != nil {
			return nil, fmt.Errorf("%w; install Phaser with make bench, or npm ci", err)
		}
		return data, nil
	}
	return os.ReadFile(filepath.Join(own, "scenes", name))
}

// shipped returns a program's wasm as frameloop build writes it.
func (r *Rig) shipped(ctx context.Context, importPath string) ([]byte, error) {
	files, err := r.tools.Program(ctx, importPath)
	return files["main.wasm"], err
}

func script(entry string) ([]byte, error) {
	result := api.Build(api.BuildOptions{EntryPoints: []string{entry}, Bundle: true, Format: api.FormatIIFE})
	if len(result.Errors) > 0 {
		return nil, errors.New(result.Errors[0].Text)
	}
	return result.OutputFiles[0].Contents, nil
}

// gzippedKB returns the size of each file.
func (r *Rig) gzippedKB(names ...string) ([]float64, error) {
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
