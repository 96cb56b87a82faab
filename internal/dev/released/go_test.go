package released_test

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/frameloop/frameloop/internal/dev/released"
	// Imported so that go test does not reuse a result after the API changes.
	_ "github.com/frameloop/frameloop/frametest"
	_ "github.com/frameloop/frameloop/verify"
)

const module = "github.com/frameloop/frameloop"

func TestReleasedGoAPI(t *testing.T) {
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(strings.TrimSpace(goCommand(t, "list", "-export", "-f", "{{.Export}}", path)))
	})
	var a api
	for _, path := range []string{module, module + "/frametest", module + "/verify"} {
		pkg, err := compiled.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if token.IsExported(name) {
				a.declare(pkg.Name()+"."+name, pkg.Scope().Lookup(name))
			}
		}
	}
	released.Check(t, "go.txt", a.facts)
}

func goCommand(t *testing.T, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %s: %v", strings.Join(args, " "), err)
	}
	return string(out)
}

// An api gathers what a program can rely on. That leaves out parameters' names and all that is unexported.
type api struct{ facts []string }

func (a *api) add(format string, args ...any) {
	a.facts = append(a.facts, fmt.Sprintf(format, args...))
}

func (a *api) declare(name string, object types.Object) {
	switch o := object.(type) {
	case *types.Const:
		a.add("const %s %s = %s", name, spell(o.Type()), o.Val().ExactString())
	case *types.Var:
		a.add("var %s %s", name, spell(o.Type()))
	case *types.Func:
		a.add("func %s%s", name, signature(o.Signature()))
	case *types.TypeName:
		a.declareType(name, types.Unalias(o.Type()))
	}
}

func (a *api) declareType(name string, t types.Type) {
	if named, ok := t.(*types.Named); ok {
		name += typeParams(named.TypeParams())
	}
	if types.Comparable(t) {
		a.add("type %s is comparable", name)
	}
	switch u := t.Underlying().(type) {
	case *types.Interface:
		// One fact, because a new method breaks the types that implement it.
		var methods []string
		for m := range u.Methods() {
			methods = append(methods, m.Name()+signature(m.Signature()))
		}
		slices.Sort(methods)
		a.add("type %s interface { %s }", name, strings.Join(methods, "; "))
		return
	case *types.Struct:
		a.add("type %s struct", name)
		for f := range u.Fields() {
			if f.Exported() {
				a.add("field %s.%s %s", name, f.Name(), spell(f.Type()))
			}
		}
	default:
		a.add("type %s %s", name, spell(u))
	}
	for receiver, of := range map[string]types.Type{name: t, "*" + name: types.NewPointer(t)} {
		for m := range types.NewMethodSet(of).Methods() {
			if m.Obj().Exported() {
				a.add("method (%s) %s%s", receiver, m.Obj().Name(), signature(m.Type().(*types.Signature)))
			}
		}
	}
}

func spell(t types.Type) string {
	if s, ok := t.(*types.Signature); ok {
		return "func" + signature(s)
	}
	return types.TypeString(t, (*types.Package).Name)
}

func signature(s *types.Signature) string {
	params, results := spellAll(s.Params()), spellAll(s.Results())
	if s.Variadic() {
		last := len(params) - 1
		params[last] = "..." + strings.TrimPrefix(params[last], "[]")
	}
	text := typeParams(s.TypeParams()) + "(" + strings.Join(params, ", ") + ")"
	if len(results) > 0 {
		text += " (" + strings.Join(results, ", ") + ")"
	}
	return text
}

func spellAll(tuple *types.Tuple) (texts []string) {
	for v := range tuple.Variables() {
		texts = append(texts, spell(v.Type()))
	}
	return texts
}

func typeParams(list *types.TypeParamList) string {
	if list.Len() == 0 {
		return ""
	}
	var texts []string
	for p := range list.TypeParams() {
		texts = append(texts, spell(p)+" "+spell(p.Constraint()))
	}
	return "[" + strings.Join(texts, ", ") + "]"
}
