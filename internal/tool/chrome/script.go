package chrome

import (
	_ "embed"
	"errors"
	"io/fs"
	"path"

	"github.com/chromedp/cdproto/animation"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/evanw/esbuild/pkg/api"
)

// AddTypeScript is AddScript for a TypeScript file with no imports. It declares no global names.
func (p *Page) AddTypeScript(source string) error {
	script, err := transpile(source)
	if err != nil {
		return err
	}
	return p.AddScript(script)
}

func transpile(source string) (string, error) {
	result := api.Transform(source, api.TransformOptions{Loader: api.LoaderTS, Format: api.FormatIIFE})
	if len(result.Errors) > 0 {
		return "", errors.New(result.Errors[0].Text)
	}
	return string(result.Code), nil
}

//go:embed clock.ts
var clockSource string

// ClockScript returns the JavaScript that InjectClock adds, for use in another browser.
func ClockScript() (string, error) { return transpile(clockSource) }

// InjectClock makes frames, timers and clocks in each document from now on wait
// for calls to frameloopClock; see clock.ts. Headless Chrome's own frames
// come only at 60 Hz.
func (p *Page) InjectClock() error { return p.AddTypeScript(clockSource) }

// FreezeAnimations makes CSS and Web Animations stand still, unless a script sets their currentTime.
func (p *Page) FreezeAnimations() error {
	if _, err := chromedp.Call(p.Context, animation.Enable, cdp.Empty{}); err != nil {
		return err
	}
	_, err := chromedp.Call(p.Context, animation.SetPlaybackRate, animation.SetPlaybackRateParams{PlaybackRate: 0})
	return err
}

// Bundle makes one script, for AddScript, of a TypeScript file and those that it imports. The entry has no extension.
func Bundle(files fs.FS, entry string) (string, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{entry}, Bundle: true, Format: api.FormatIIFE,
		Plugins: []api.Plugin{{Name: "files", Setup: func(build api.PluginBuild) {
			build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
				return api.OnResolveResult{Path: path.Join(path.Dir(args.Importer), args.Path) + ".ts", Namespace: "files"}, nil
			})
			build.OnLoad(api.OnLoadOptions{Filter: "."}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
				source, err := fs.ReadFile(files, args.Path)
				return api.OnLoadResult{Contents: new(string(source)), Loader: api.LoaderTS}, err
			})
		}}},
	})
	if len(result.Errors) > 0 {
		return "", errors.New(result.Errors[0].Text)
	}
	return string(result.OutputFiles[0].Contents), nil
}

// EndScript ends the script that is running, such as an endless loop.
func (p *Page) EndScript() error {
	_, err := chromedp.Call(p.Context, runtime.TerminateExecution, cdp.Empty{})
	return err
}
