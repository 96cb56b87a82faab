package bundle

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/frameloop/frameloop/internal/browser/mount"
	"github.com/frameloop/frameloop/internal/canvas"
	"github.com/frameloop/frameloop/internal/input"
	"github.com/frameloop/frameloop/internal/options"
	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/web"
)

// Script bundles a file of web/src as a classic script.
func (t Toolchain) Script(entry string) ([]byte, error) { return t.bundle(entry, api.FormatIIFE) }

// Module bundles a file of web/src as an ES module.
func (t Toolchain) Module(entry string) ([]byte, error) { return t.bundle(entry, api.FormatESModule) }

// engines are the oldest browsers that have all that the loader uses.
var engines = []api.Engine{
	{Name: api.EngineChrome, Version: "120"}, {Name: api.EngineFirefox, Version: "119"}, {Name: api.EngineSafari, Version: "17"},
}

func (t Toolchain) bundle(entry string, format api.Format) ([]byte, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{"./" + entry}, Bundle: true, Format: format, Engines: engines,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true, LegalComments: api.LegalCommentsEndOfFile,
		TsconfigRaw: `{"compilerOptions": {"alwaysStrict": true}}`,
		Plugins: []api.Plugin{{Name: "embedded", Setup: func(build api.PluginBuild) {
			build.OnResolve(api.OnResolveOptions{Filter: "."}, resolve)
			build.OnLoad(api.OnLoadOptions{Filter: "."}, t.load)
		}}},
	})
	// A warning is an error too: it is all that a name missing from a generated module gets.
	if problems := slices.Concat(result.Errors, result.Warnings); len(problems) > 0 {
		return nil, errors.New(strings.Join(api.FormatMessages(problems, api.FormatMessagesOptions{}), ""))
	}
	return result.OutputFiles[0].Contents, nil
}

func resolve(args api.OnResolveArgs) (api.OnResolveResult, error) {
	name := args.Path
	if strings.HasPrefix(name, ".") {
		name = path.Join(path.Dir(args.Importer), name)
		if path.Ext(name) == "" {
			name += ".ts"
		}
	}
	return api.OnResolveResult{Path: name, Namespace: "web"}, nil
}

// load reads web/src, and makes the modules that web/src/generated.d.ts declares.
func (t Toolchain) load(args api.OnLoadArgs) (api.OnLoadResult, error) {
	var text string
	var err error
	switch args.Path {
	case "go:ops":
		text, err = opsModule()
	case "go:contract":
		text, err = contractModule()
	case "go:wasm_exec":
		text, err = t.glueModule()
	default:
		text, err = source(args.Path)
	}
	return api.OnLoadResult{Contents: &text, Loader: api.LoaderTS}, err
}

// glslFiller matches a shader's comments, its line breaks, and the spaces around its punctuation.
var glslFiller = regexp.MustCompile(`\s*(?://.*|\n|([-+*/=,;{}()?:&|<>]))\s*`)

func source(name string) (string, error) {
	data, err := fs.ReadFile(web.Source, path.Join("src", name))
	if err != nil {
		return "", err
	}
	switch path.Ext(name) {
	case ".css":
		css := api.Transform(string(data), api.TransformOptions{Loader: api.LoaderCSS, MinifyWhitespace: true, MinifySyntax: true, Engines: engines})
		if len(css.Errors) > 0 {
			return "", fmt.Errorf("%s: %s", name, css.Errors[0].Text)
		}
		return "export default " + strconv.Quote(string(css.Code)), nil
	case ".glsl":
		return "export default " + strconv.Quote(glslFiller.ReplaceAllString(string(data), "$1")), nil
	}
	return string(data), nil
}

func opsModule() (string, error) {
	var constants []constant
	var argCounts []int
	for code, op := range canvas.Ops {
		argCounts = append(argCounts, op.Args)
		constants = append(constants, constant{op.Name, code})
	}
	for _, c := range canvas.Constants {
		constants = append(constants, constant{c.Name, c.Value})
	}
	return exports(append(constants, constant{"argCounts", argCounts}, constant{"aligns", canvas.Aligns}, constant{"baselines", canvas.Baselines}, constant{"blends", canvas.Blends})...)
}

func contractModule() (string, error) {
	defaults := options.Defaults()
	var fallbacks []string // in order, which decides between two names that are as near to a misspelt one
	for _, f := range defaults.Fields() {
		value, _ := json.Marshal(f.Value()) // a number, a string, a bool or nil
		fallbacks = append(fallbacks, fmt.Sprintf("%q:%s", f.Property, value))
	}
	return exports(
		constant{"protocol", mount.Protocol}, constant{"loaderKey", mount.LoaderKey},
		constant{"maxSize", options.MaxSize}, constant{"defaults", json.RawMessage("{" + strings.Join(fallbacks, ",") + "}")},
		constant{"maxRecordingBytes", recording.MaxBytes}, constant{"maxTicks", recording.MaxTicks},
		constant{"maxMessages", input.MaxMessages}, constant{"inboxFull", input.InboxFull()},
	)
}

type constant struct {
	name  string
	value any
}

func exports(constants ...constant) (string, error) {
	var module strings.Builder
	for _, c := range constants {
		value, err := json.Marshal(c.value)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&module, "export const %s = %s;\n", c.name, value)
	}
	return module.String(), nil
}

// glueModule wraps wasm_exec.js in a function whose arguments it takes
// for the globals of those names. Its notice becomes a comment that survives minifying.
func (t Toolchain) glueModule() (string, error) {
	glue, err := t.Glue()
	notice, _, _ := strings.Cut(string(glue), "\n\n")
	return fmt.Sprintf(`/*! Contains wasm_exec.js from Go:
%s */
export default function install(globalThis, TextDecoder) {
	const fs = { writeSync: (fd, bytes) => globalThis.fs.writeSync(fd, bytes) };
	%s
	return globalThis;
}`, notice, glue), err
}
