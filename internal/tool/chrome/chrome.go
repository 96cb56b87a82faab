// Package chrome drives a headless Chrome, for frameloop check and replay, and for the browser tests.
package chrome

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/chromedp"
)

// unusedFeatures replaces chromedp's list, so it begins with that. The others are parts
// of the toolbar that Chrome draws as web pages, in one more process for every window.
const unusedFeatures = "Translate,BlinkGenPropertyTrees," +
	"InitialWebUI,PreloadTopChromeWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup"

// A Browser is a running Chrome with a profile of its own.
type Browser struct {
	ctx   context.Context
	close func()
}

// Launch finds and starts Chrome. It ends with ctx or on Close, but only Close removes all of its files.
func Launch(ctx context.Context) (*Browser, error) { return LaunchWith(ctx) }

// LaunchWith is Launch with more flags.
func LaunchWith(ctx context.Context, more ...chromedp.ExecAllocatorOption) (*Browser, error) {
	path, err := Find()
	if err != nil {
		return nil, err
	}
	tempDir, err := newTempDir()
	if err != nil {
		return nil, fmt.Errorf("could not make a temporary folder for Chrome (%w); set TMPDIR to a folder that you can write to", err)
	}
	// chromedp adds --no-sandbox by itself, and only for root.
	flags := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.WindowSize(1280, 900),
		chromedp.Env("TMPDIR="+tempDir, "MAC_CHROMIUM_TMPDIR="+tempDir),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-features", unusedFeatures), chromedp.Flag("disable-smooth-scrolling", true),
		chromedp.Flag("enable-unsafe-swiftshader", true), // WebGL, where there is no GPU
	)
	allocator, stopProcess := chromedp.NewExecAllocator(ctx, append(flags, more...)...)
	ctx, disconnect := chromedp.NewContext(allocator, chromedp.WithErrorf(func(string, ...any) {}))
	b := &Browser{ctx: ctx, close: func() {
		disconnect()
		stopProcess()
		_ = os.RemoveAll(tempDir)
	}}
	if err := chromedp.Do(ctx); err != nil {
		b.Close()
		return nil, fmt.Errorf("%s did not start as Chrome (%w); install Chrome, or set CHROME_PATH", path, err)
	}
	return b, nil
}

// newTempDir makes a folder for Chrome's temporary files, which Chrome leaves behind when it is killed.
// One is a Unix socket, and Chrome does not start if that has a path of more than 103 bytes.
func newTempDir() (string, error) {
	const roomBytes = 103 - len("/frameloop-1234567890/com.google.chrome.for.testing.123456/SingletonSocket")
	parent := os.TempDir()
	if len(parent) > roomBytes && runtime.GOOS != "windows" {
		parent = "/tmp"
	}
	return os.MkdirTemp(parent, "frameloop-")
}

// Share stands in for Launch, and starts nothing. It returns the same Chrome, for pages that end
// with ctx or on Close. Chrome itself runs on.
func (b *Browser) Share(ctx context.Context) (*Browser, error) {
	shared, closePages := context.WithCancel(b.ctx)
	context.AfterFunc(ctx, closePages)
	return &Browser{ctx: shared, close: closePages}, b.ctx.Err()
}

// ProcessorTime returns what Chrome's processes that are alive have used, or 0 if Chrome does not answer within a second.
func (b *Browser) ProcessorTime() (used time.Duration) {
	ctx, cancel := context.WithTimeout(b.ctx, time.Second)
	defer cancel()
	reply, _ := chromedp.CallBrowser(ctx, systeminfo.GetProcessInfo, cdp.Empty{})
	for _, process := range reply.ProcessInfo {
		used += time.Duration(process.CPUTime * float64(time.Second))
	}
	return used
}

// Close ends Chrome, waits for it, and removes its profile and its temporary files.
func (b *Browser) Close() { b.close() }
