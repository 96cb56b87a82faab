package world

// KnowsQuery reports whether the scene has a value for a name in its page's query.
func (w *World) KnowsQuery(name string) bool {
	_, known := w.query[name]
	return known
}

// Query returns that value, or "". Once a tick has had the "", it is the value.
func (w *World) Query(name string) string {
	if !w.KnowsQuery(name) && w.looking == 0 {
		w.putQuery(name, "")
	}
	return w.query[name]
}

func (w *World) putQuery(name, value string) Impact {
	if old, known := w.query[name]; known {
		return impact(false, value != old)
	}
	if w.query == nil {
		w.query = map[string]string{}
	}
	w.query[name] = value
	return NoImpact
}
