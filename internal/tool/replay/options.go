package replay

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"

	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/tool/cli"
	"github.com/frameloop/frameloop/internal/world"
)

// Options are those of "frameloop replay".
type Options struct {
	Timeout    cli.Seconds // it does not count the build
	Screenshot string      // a file, or ""
	Print      string      // the path of a field, or ""
	tick       *int        // nil for the last
}

// SetTick takes the flag --tick.
func (o *Options) SetTick(text string) error {
	tick, err := strconv.Atoi(text)
	if err != nil || tick < 0 {
		return errors.New("use a whole number from 0")
	}
	o.tick = &tick
	return nil
}

// A goal is what driver.ts is to do.
type goal struct {
	Tick       int    `json:"tick"`
	Screenshot bool   `json:"screenshot"`
	Print      string `json:"print"`
	// Width and Height are those that the recorded canvas had at that tick, or 0 if they are not known.
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

func (o Options) goal(text string) (goal, error) {
	replayer, err := recording.Open(text)
	if err != nil {
		return goal{}, err
	}
	g := goal{Tick: replayer.Ticks, Print: o.Print}
	if o.tick != nil {
		g.Tick = *o.tick
	}
	if g.Tick > replayer.Ticks {
		return g, fmt.Errorf("the recording has %d ticks; give --tick one from 0 to that", replayer.Ticks)
	}
	if o.Screenshot == "" {
		return g, nil
	}
	g.Screenshot = true
	for replayer.Begin(&g); replayer.Tick < g.Tick; replayer.AfterTick() {
		replayer.BeforeTick(&g)
	}
	if g.Tick == replayer.Ticks {
		replayer.BeforeTick(&g)
	}
	return g, checkPNG(o.Screenshot)
}

// Apply implements [recording.World].
func (g *goal) Apply(c *world.Change) world.Impact {
	if c.Kind == world.Shown {
		g.Width, g.Height = c.Width, c.Height
	}
	return world.NoImpact
}

// Values implements [recording.World].
func (*goal) Values() map[string]float64 { return nil }

// checkPNG refuses to replace a file of another kind.
func checkPNG(file string) error {
	old, err := os.ReadFile(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return fmt.Errorf("%w; name another file with --screenshot", err)
	case len(old) > 0 && !bytes.HasPrefix(old, []byte("\x89PNG")):
		return fmt.Errorf("%s is not a PNG, and would be replaced; name another file with --screenshot", file)
	}
	return nil
}
