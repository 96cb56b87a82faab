package fonts

import (
	"slices"
	"syscall/js"

	"github.com/frameloop/frameloop/internal/browser/dom"
)

// A DocumentSet is a stage.FontSet that keeps its fonts in each document where a context may look for them.
// An OffscreenCanvas looks in the program's. A canvas looks in its own or, in Chrome, in one that it has since left.
type DocumentSet struct {
	documents []js.Value
	byFamily  map[string]*face
}

type face struct {
	loaded js.Value  // a FontFace; undefined until it is ready
	scope  dom.Scope // takes it out of the documents
}

// NewDocumentSet returns an empty set that serves the program's document.
func NewDocumentSet() *DocumentSet {
	return &DocumentSet{documents: []js.Value{dom.Document}, byFamily: map[string]*face{}}
}

// Add implements stage.FontSet. The font has no address, so neither file: nor a content security policy objects.
func (d *DocumentSet) Add(family string, data []byte, done func(fault string)) {
	f := new(face)
	d.byFamily[family] = f
	var loading js.Value
	err := dom.Try(func() { loading = dom.Window.Get("FontFace").New(family, dom.NewBytes(data).Array).Call("load") })
	if err != nil {
		done(err.Error())
		return
	}
	dom.Then(loading, func(loaded js.Value) {
		if d.byFamily[family] == f {
			f.loaded = loaded
			for _, document := range d.documents {
				f.addTo(document)
			}
			done("")
		}
	}, func(err js.Value) {
		if d.byFamily[family] == f {
			done(dom.Window.Call("String", err).String())
		}
	})
}

// Remove implements stage.FontSet.
func (d *DocumentSet) Remove(family string) {
	if f := d.byFamily[family]; f != nil {
		f.scope.Close()
		delete(d.byFamily, family)
	}
}

// Serve makes the fonts available in one more document.
func (d *DocumentSet) Serve(document js.Value) {
	if slices.ContainsFunc(d.documents, document.Equal) {
		return
	}
	d.documents = append(d.documents, document)
	for _, f := range d.byFamily {
		if f.loaded.Truthy() {
			f.addTo(document)
		}
	}
}

func (f *face) addTo(document js.Value) {
	dom.Guard(func() {
		set := document.Get("fonts")
		set.Call("add", f.loaded)
		f.scope.DeferCall(set, "delete", f.loaded)
	})
}
