//go:build frameloop_inspect

package mount

import (
	"syscall/js"

	"github.com/frameloop/frameloop/internal/recording"
	"github.com/frameloop/frameloop/internal/world/inspect"
)

// offerInspection gives the stage its snapshots, and answers the questions of web/src/dev/inspect.ts.
func (h *host) offerInspection() {
	inspector := new(inspect.Inspector)
	refusal := h.stage.KeepHistory(inspector, inspect.MaxBytes)
	h.scope.Listen(h.canvas, "frameloopinspect", func(event js.Value) {
		detail := event.Get("detail")
		detail.Set("note", refusal())
		detail.Set("restored", h.stage.Restored())
		if tick, rebuilding := h.stage.RebuildsTo(); rebuilding {
			detail.Set("rebuildsTo", tick)
		}
		if watch := detail.Get("watch"); !watch.IsUndefined() {
			inspector.Watch = watch.Bool()
		}
		if run := detail.Get("run"); run.Truthy() {
			detail.Set("publicRun", recording.Public(run.String()))
		}
		open, path := detail.Get("open"), detail.Get("print")
		if !h.stage.Settled() || open.IsUndefined() && path.IsUndefined() {
			return
		}
		tree := inspector.Tree(h.stage.World(), h.stage.Stats().Ticks)
		detail.Set("marked", tree.Marked())
		if path.IsUndefined() {
			detail.Set("rows", rowObjects(tree, open))
		} else if text, err := tree.Print(path.String()); err != nil {
			detail.Set("badPath", err.Error())
		} else {
			detail.Set("printed", text)
		}
	})
}

// rowObjects takes an array of [path, count].
func rowObjects(tree inspect.Tree, pairs js.Value) (rows []any) {
	open := map[string]int{}
	for i := range pairs.Length() {
		open[pairs.Index(i).Index(0).String()] = pairs.Index(i).Index(1).Int()
	}
	for _, r := range tree.Rows(open) {
		rows = append(rows, record("path", r.Path, "name", r.Name, "value", r.Value, "depth", r.Depth, "children", r.Children, "changed", r.Changed))
	}
	return rows
}
