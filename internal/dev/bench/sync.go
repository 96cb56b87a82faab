package bench

import (
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/frameloop/frameloop/internal/dev/bench/clicks"
	"github.com/frameloop/frameloop/internal/dev/engine"
	"github.com/frameloop/frameloop/internal/dev/pacing"
	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/service/sound"
)

//go:embed listener.ts
var listener string

func syncedNatively(*Runner) (row, error) {
	got := pacing.FollowAudio(new(sound.NewLeader()), 60, 1.001, 20*time.Millisecond, 10*time.Minute)
	return row{
		measure: "Following an audio clock that is 0.1% fast and moves in blocks of 20 ms, natively: a frame's advance; the error after ten minutes",
		target:  "< 2% off; < 5 ms", missed: got.WorstAdvance >= 0.02 || got.LastError >= 5*time.Millisecond,
		result: fmt.Sprintf("%.1f%%; %.1f ms", 100*got.WorstAdvance, loop.Ms(got.LastError)),
		detail: fmt.Sprintf("%.1f ms at worst", loop.Ms(got.WorstError)),
	}, nil
}

// The browsers, by the names that a row gives them.
var engines = map[string]func() (engine.Browser, error){
	"Chrome": func() (engine.Browser, error) { return engine.StartChrome() }, "Firefox": engine.StartFirefox, "WebKit": engine.StartWebKit,
}

// syncedIn measures a scene of ./rhythm in a browser.
func syncedIn(name, scene string) measurement {
	return func(r *Runner) (row, error) {
		browser, err := engines[name]()
		if err != nil {
			return row{}, err
		}
		defer browser.Close()
		page, err := browser.NewPage()
		if err != nil {
			return row{}, err
		}
		defer page.Close()
		page.SetDeadline(time.Now().Add(5 * time.Minute))
		if err := r.openRhythm(page, scene); err != nil {
			return row{}, err
		}
		c := concert{page: page}
		c.play()
		if c.err != nil {
			return row{}, c.err
		}

		position, gameTime := func(e pulseError) float64 { return e.PositionMs }, func(e pulseError) float64 { return e.GameTimeMs }
		start, end := c.worstMs(c.start, position), c.worstMs(c.end, position)
		result := row{
			measure: fmt.Sprintf("`Position` of synced %s against what %s puts out: at the start; after two minutes of pauses, hitches and hidden tabs", scene, name),
			target:  "none", result: fmt.Sprintf("%+.1f ms; %+.1f ms", start, end),
			detail: fmt.Sprintf("Game time itself: %+.1f ms; %+.1f ms; and in between %+.1f ms",
				c.worstMs(c.start, gameTime), c.worstMs(c.end, gameTime), c.worstMs(c.between, gameTime)),
		}
		if name == "Chrome" {
			result.target, result.missed = "within 10 ms", max(math.Abs(start), math.Abs(end)) > 10
		}
		return result, nil
	}
}

func (r *Runner) openRhythm(page engine.Page, scene string) error {
	doc := element("rhythm.wasm", fmt.Sprintf("autofocus scene=%q", scene))
	for _, name := range doc.files {
		if _, err := r.file(name); err != nil {
			return err
		}
	}
	r.served.Store("page.html", []byte(doc.html))
	r.served.Store("clicks.wav", wav(44100, clicks.Samples(44100)))
	script := api.Transform(listener, api.TransformOptions{Loader: api.LoaderTS, Format: api.FormatIIFE})
	return errors.Join(page.AddScript(string(script.Code)), page.Navigate(r.server.URL+"/page.html"))
}

// A pulseError is how far the game was ahead of one pulse of the track.
type pulseError struct{ PositionMs, GameTimeMs float64 }

// A concert is one playing of the track. After an error it does nothing more.
type concert struct {
	page engine.Page
	err  error

	start, between, end []pulseError
	latencyMs           float64 // that those leave out
}

func (c *concert) play() {
	const pause, hitch, hide = 'p', 'h', 't'
	c.eval(`(window.el = document.querySelector("frame-loop")).ready.then(() => {})`, nil)
	c.tap("KeyA") // so that the listener is ready for the first pulse
	c.listen(time.Second)
	c.tap("Space")
	c.start = c.listen(3 * time.Second)
	for _, trouble := range "pphpptpphpptpph" {
		switch trouble {
		case pause:
			c.eval("el.pause()", nil)
			c.listen(700 * time.Millisecond)
			c.tap("KeyA") // WebKit plays music only soon after a gesture
			c.eval("el.start()", nil)
		case hitch:
			c.eval("(() => { for (const end = performance.now() + 500; performance.now() < end; ); })()", nil)
		case hide:
			c.setHidden(true)
			c.listen(1500 * time.Millisecond)
			c.setHidden(false)
		}
		c.listen(300 * time.Millisecond) // a pulse that a pause has cut in two has a false edge
		c.between = append(c.between, c.end...)
		c.end = c.listen(7 * time.Second)
	}
	c.eval("uncountedLatencyMs()", &c.latencyMs)
	if len(c.start) < 4 || len(c.end) < 4 {
		c.err = errors.Join(c.err, errors.New("the track was not heard"))
	}
}

func (c *concert) eval(expression string, result any) {
	if c.err == nil {
		c.err = c.page.Eval(expression, result)
	}
}

func (c *concert) tap(code string) {
	if c.err == nil {
		c.err = errors.Join(c.page.Key(code, true), c.page.Key(code, false))
	}
}

func (c *concert) listen(d time.Duration) (errs []pulseError) {
	c.eval(fmt.Sprintf("listenFor(%d)", d.Milliseconds()), &errs)
	return errs
}

func (c *concert) setHidden(hidden bool) {
	if chrome, ok := c.page.(*engine.ChromePage); ok {
		c.err = errors.Join(c.err, chrome.SetHidden(hidden))
	} else {
		c.eval(fmt.Sprintf("pretendHidden(%t)", hidden), nil)
	}
}

// worstMs returns the error that is furthest from zero.
func (c *concert) worstMs(errs []pulseError, of func(pulseError) float64) (worst float64) {
	for _, e := range errs {
		if ms := of(e) + c.latencyMs; math.Abs(ms) > math.Abs(worst) {
			worst = ms
		}
	}
	return worst
}

// wav returns a mono file of 16-bit samples.
func wav(perSecond uint32, samples []float32) []byte {
	order, size := binary.LittleEndian, uint32(2*len(samples))
	file := append(order.AppendUint32([]byte("RIFF"), 36+size), "WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00"...)
	file = append(order.AppendUint32(order.AppendUint32(file, perSecond), 2*perSecond), "\x02\x00\x10\x00data"...)
	file = order.AppendUint32(file, size)
	for _, sample := range samples {
		file = order.AppendUint16(file, uint16(int16(math.MaxInt16*sample)))
	}
	return file
}
