package engine

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"regexp"
	"strconv"
)

var managing = regexp.MustCompile(`(managing)`)

// webKit is WebKitGTK's MiniBrowser on a virtual display, driven over WebDriver.
type webKit struct {
	*sandbox
	url          string      // the driver's, and then the session's
	needsRestart bool        // a page has left it unfit for the next one
	page         *webKitPage // each page in turn uses the first window, as a later one never gets the focus
}

// StartWebKit starts Xvfb, Openbox and WebKitWebDriver, which must be on PATH.
func StartWebKit() (Browser, error) {
	w := &webKit{}
	if err := w.start(); err != nil {
		return nil, err
	}
	return w, nil
}

func (w *webKit) start() error {
	box, err := newSandbox()
	if err != nil {
		return err
	}
	w.sandbox = box
	ctx, cancel := context.WithTimeout(context.Background(), setupTimeout)
	defer cancel()
	if err = w.startDriver(ctx); err == nil {
		err = w.beginSession(ctx)
	}
	if err != nil {
		w.Close()
		return fmt.Errorf("starting WebKit: %w", err)
	}
	w.needsRestart = false
	return nil
}

func (w *webKit) restart() error {
	w.Close()
	return w.start()
}

func (w *webKit) beginSession(ctx context.Context) error {
	var session struct{ SessionID string }
	err := w.call(ctx, "POST", "/session", object{"capabilities": object{"alwaysMatch": object{
		"proxy": object{"proxyType": "manual", "httpProxy": w.proxy.address(), "sslProxy": w.proxy.address()},
		// The driver would time a script with the page's setTimeout, which a test may have replaced.
		"timeouts": object{"script": nil},
	}}}, &session)
	if err != nil {
		return err
	}
	w.url += "/session/" + session.SessionID
	return nil
}

func (w *webKit) startDriver(ctx context.Context) error {
	displayEnv, err := w.startDisplay(ctx)
	if err != nil {
		return err
	}
	// Without a window manager no window has the focus.
	manager, err := w.run(displayEnv, "openbox", "--sm-disable", "--startup", "echo managing")
	if err != nil {
		return err
	}
	if _, err := manager.awaitOutput(ctx, managing); err != nil {
		return err
	}
	port, err := freePort()
	if err != nil {
		return err
	}
	driver, err := w.run(append(displayEnv,
		"GDK_SCALE=1", "NO_AT_BRIDGE=1",
		"WEBKIT_DISABLE_COMPOSITING_MODE=1", // Xvfb has no GPU
	), "WebKitWebDriver", "--host=127.0.0.1", "--port="+port)
	if err != nil {
		return err
	}
	w.url = "http://127.0.0.1:" + port
	return driver.await(ctx, func() bool { return w.call(ctx, "GET", "/status", nil, nil) == nil })
}

// freePort is for the driver, which cannot choose a port and say which.
func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), listener.Close()
}

// call sends one WebDriver command.
func (w *webKit) call(ctx context.Context, method, path string, params object, result any) error {
	var body bytes.Buffer
	if params != nil {
		if err := json.NewEncoder(&body).Encode(params); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, w.url+path, &body)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var reply struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if response.StatusCode != http.StatusOK {
		var failure protocolError
		_ = decode(reply.Value, &failure)
		return fmt.Errorf("%s: %w", path, failure)
	}
	return decode(reply.Value, result)
}
