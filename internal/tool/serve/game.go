package serve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/frameloop/frameloop/internal/tool/bundle"
	"github.com/frameloop/frameloop/internal/tool/runfile"
	"github.com/frameloop/frameloop/online/relay"
)

// pollEvery is less than it takes to switch from an editor to a browser.
const pollEvery = 150 * time.Millisecond

// Game serves the game that pattern names until ctx ends, and rebuilds it when its
// sources change. It builds in memory, and serves nothing else but the game's static folder and a relay.
func Game(ctx context.Context, tools bundle.Toolchain, pattern string, o Options, out io.Writer) error {
	tools.Names, tools.Inspect = true, true
	err := o.serveGame(ctx, tools, pattern, out)
	switch {
	case ctx.Err() != nil:
		return nil // Ctrl-C is the way to stop, whatever it cuts short
	case errors.Is(err, errNotLoopback):
		return fmt.Errorf("%w, or add --lan to let others on your network connect", err)
	}
	return err
}

func (o Options) serveGame(ctx context.Context, tools bundle.Toolchain, pattern string, out io.Writer) error {
	w, err := newWatcher(ctx, tools, pattern, out)
	if err != nil {
		return err
	}
	if o.Replay != "" {
		if w.handler.places.Opening, err = runfile.Read(o.Replay); err != nil {
			return err
		}
	}
	listener, err := o.listen()
	if err != nil {
		return err
	}
	defer listener.Close()
	w.refresh(ctx)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	fmt.Fprintf(out, "Serving at %s (Ctrl-C stops it)\n", URL(listener))
	if o.LAN {
		announceLAN(out, listener.Addr().(*net.TCPAddr), ownAddresses())
	}
	if o.Lag > 0 {
		fmt.Fprintf(out, "Online matches get a round trip of %v.\n", o.Lag)
	}
	OpenBrowser(URL(listener))

	rooms := relay.New(relay.Config{Lag: o.Lag, MixBuilds: true})
	defer rooms.Close()
	served := make(chan error)
	go func() { served <- o.run(ctx, listener, WithRooms(w.handler, rooms)) }()
	for poll := time.Tick(pollEvery); ; {
		select {
		case err := <-served:
			return err
		case <-poll:
			w.refresh(ctx)
			reportHangs(out, &w.handler.places)
		}
	}
}
