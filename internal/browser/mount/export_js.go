package mount

import (
	"maps"
	"slices"
	"syscall/js"
	"unsafe"

	"github.com/frameloop/frameloop/internal/browser/dom"
	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/stage/lifecycle"
)

// export returns the host as the Loop of web/src/loader/protocol.ts.
func (h *host) export() js.Value {
	st := h.stage
	commands := map[string]func(){
		"start": st.Start,
		"pause": func() { st.Pause(lifecycle.ByPage) },
		"stop":  func() { st.Stop(lifecycle.ByPage) },
		"step":  st.Step,
	}
	early := func(names js.Value) []func() {
		list := make([]func(), names.Length())
		for i := range list {
			list[i] = commands[names.Index(i).String()]
		}
		return list
	}
	action := func(f func(args []js.Value)) js.Value {
		return h.scope.Func(func(args []js.Value) any {
			f(args)
			return nil
		})
	}
	return record(
		"open", action(func(args []js.Value) { st.Open(settings(args[0]), early(args[1])...) }),
		"prepare", action(func(args []js.Value) { st.Prepare(settings(args[0]), early(args[1])...) }),
		"command", action(func(args []js.Value) { commands[args[0].String()]() }),
		"configure", action(func(args []js.Value) { st.Configure(settings(args[0])...) }),
		"destroy", action(func([]js.Value) { st.Destroy(h.scope.Close) }),
		"state", h.scope.Func(func([]js.Value) any { return string(st.State()) }),
		"reason", h.scope.Func(func([]js.Value) any { return string(st.Reason()) }),
		"stats", h.scope.Func(func([]js.Value) any { return statsObject(st.Stats(), h.renderer.GPUShapes()) }),
		"values", h.scope.Func(func([]js.Value) any { return valuesObject(st.Values()) }),
		"send", h.scope.Func(func(args []js.Value) any {
			if err := st.Send(args[0].String(), args[1].String()); err != nil {
				return err.Error()
			}
			return nil
		}),
		"recording", h.scope.Func(func(args []js.Value) any {
			recording := st.Recording
			if args[0].Bool() {
				recording = st.PrivateRecording
			}
			if text, recorded := recording(); recorded {
				return text
			}
			return nil
		}),
		"replay", action(func(args []js.Value) { st.Replay(newPageText(args[0]), 0) }),
		"replaying", h.scope.Func(func([]js.Value) any {
			if tick, ticks, replaying := st.Replaying(); replaying {
				return record("tick", tick, "ticks", ticks)
			}
			return nil
		}),
		"seek", h.scope.Func(func(args []js.Value) any { return st.Seek(args[0].Int()) }),
		"takeOver", action(func([]js.Value) { st.TakeOver() }),
		"vitals", uintptr(unsafe.Pointer(st.Vitals())),
		"seekOn", h.scope.Func(func([]js.Value) any { return st.SeekOn() }),
		"option", h.scope.Func(func(args []js.Value) any {
			options := st.Options()
			field, err := options.Field(args[0].String())
			if err != nil {
				return nil
			}
			return field.Value()
		}),
	)
}

// settings reads an array of [name, text or null].
func settings(pairs js.Value) []stage.Setting {
	list := make([]stage.Setting, pairs.Length())
	for i := range list {
		list[i].Name = pairs.Index(i).Index(0).String()
		if text := pairs.Index(i).Index(1); !text.IsNull() {
			list[i].Text = new(text.String())
		}
	}
	return list
}

func statsObject(s loop.Stats, gpuShapes int) js.Value {
	t := s.FrameTime
	return record(
		"frames", s.Frames, "ticks", s.Ticks, "alpha", s.Alpha,
		"fps", s.FPS, "tps", s.TPS, "displayHz", s.DisplayHz,
		"frameMs", record("p50", loop.Ms(t.P50), "p95", loop.Ms(t.P95), "p99", loop.Ms(t.P99), "max", loop.Ms(t.Max)),
		"elapsedMs", loop.Ms(s.Elapsed), "simulatedMs", loop.Ms(s.Simulated),
		"pendingMs", loop.Ms(s.Pending), "droppedMs", loop.Ms(s.Dropped), "gpuShapes", gpuShapes,
		"updateMs", loop.Ms(s.Work.Update), "drawMs", loop.Ms(s.Work.Draw), "paintMs", loop.Ms(s.Work.Paint),
	)
}

// valuesObject goes by name, so that equal snapshots are equal as JSON.
func valuesObject(values map[string]float64) js.Value {
	object := record()
	for _, name := range slices.Sorted(maps.Keys(values)) {
		object.Set(name, values[name])
	}
	return object
}

// record makes an object from names and values in turn. A map would shuffle
// them, and two equal snapshots would differ as JSON.
func record(pairs ...any) js.Value {
	object := dom.Window.Get("Object").New()
	for i := 0; i < len(pairs); i += 2 {
		object.Set(pairs[i].(string), pairs[i+1])
	}
	return object
}

// forward returns a function that passes events to the Listener of web/src/loader/protocol.ts.
func forward(listener js.Value) func(stage.Event) {
	return func(event stage.Event) {
		switch e := event.(type) {
		case stage.Ready:
			listener.Call("ready")
		case stage.StateChange:
			listener.Call("state", string(e.State))
		case stage.Message:
			listener.Call("message", record("name", e.Name, "data", e.Data))
		case stage.ReplayEnd:
			listener.Call("replayEnd", record("compared", e.Compared, "diverged", e.Diverged), e.Warning)
		case stage.Error:
			detail := record("code", e.Code, "message", e.Message, "fatal", e.Fatal)
			if e.Cause != "" {
				detail.Set("cause", e.Cause)
				detail.Set("summary", e.Summary)
			}
			listener.Call("error", detail)
		}
	}
}
