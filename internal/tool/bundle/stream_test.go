package bundle

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
)

func TestADigestDoesNotDependOnHowAFileIsRead(t *testing.T) {
	texts := []string{"", strings.Repeat("\r\r\n", 30_000)}
	for bits := range 1 << 8 { // every order of eight CRs and LFs
		text := strings.NewReplacer("0", "\r", "1", "\n").Replace(fmt.Sprintf("%08b", bits))
		texts = append(texts, text, "a"+text[:3]+"b"+text[3:]+"c")
	}
	for _, text := range texts {
		want := fmt.Sprintf("%x", sha256.Sum256([]byte(strings.ReplaceAll(text, "\r\n", "\n"))))
		for _, wrap := range []func(io.Reader) io.Reader{iotest.HalfReader, iotest.OneByteReader, iotest.DataErrReader} {
			if got, err := digest(t.Context(), wrap(strings.NewReader(text))); got != want || err != nil {
				t.Fatalf("%.20q gave %s, %v", text, got, err)
			}
		}
	}
}

// An interruptingFile ends a context as soon as it is read.
type interruptingFile struct {
	*bytes.Reader
	interrupt func()
}

func (f interruptingFile) Read(p []byte) (int, error) {
	f.interrupt()
	return f.Reader.Read(p)
}

func (interruptingFile) Close() error { return nil }

func TestAnInterruptStopsInTheMiddleOfAFile(t *testing.T) {
	names := []string{"large"}
	for what, write := range map[string]func(context.Context, opener) error{
		"folder": func(ctx context.Context, open opener) error {
			return Destination{Dir: t.TempDir()}.write(ctx, names, open, nil)
		},
		"zip": func(ctx context.Context, open opener) error { return writeZip(ctx, io.Discard, names, open) },
	} {
		ctx, interrupt := context.WithCancel(t.Context())
		file := interruptingFile{bytes.NewReader(make([]byte, 1<<20)), interrupt}
		err := write(ctx, func(string) (io.ReadCloser, error) { return file, nil })
		if !errors.Is(err, context.Canceled) || file.Len() < 1<<19 {
			t.Errorf("the %s ended with %v, and %d bytes unread", what, err, file.Len())
		}
	}
}

func TestAnInterruptDoesNotWaitForAComputation(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	_, err := interruptible(ctx, func() int {
		interrupt()
		<-t.Context().Done()
		return 0
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("it ended with %v", err)
	}
}

func TestStaticFilesAreNotHeldInMemory(t *testing.T) {
	const sizeBytes = 32 << 20
	t.Chdir(t.TempDir())
	if err := errors.Join(Files{"large": nil}.Write("static"), os.Truncate(filepath.Join("static", "large"), sizeBytes)); err != nil {
		t.Fatal(err)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range 2 { // the second also reads what the first wrote
		if err := (Site{Static: "static"}).Publish(t.Context(), Destination{Dir: "dist", Zip: "game.zip"}, io.Discard); err != nil {
			t.Fatal(err)
		}
	}
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > sizeBytes/4 {
		t.Errorf("it allocated %d bytes for a file of %d", allocated, sizeBytes)
	}
}

// A missing file stops an update at that file, as a kill would.
func TestAnUpdateThatStopsHalfWayCanBeRepeated(t *testing.T) {
	one, two, three := content{start: []byte("1")}, content{start: []byte("2")}, content{start: []byte("3")}
	old := contents{"a": one, "b": one, "same": one, "gone": one}
	next := contents{"a": two, "b": two, "same": one, "new": two}
	for _, stopAt := range append(next.names(), recordName) {
		to, temp, files := Destination{Dir: t.TempDir()}, t.TempDir(), digests{}
		err := to.write(t.Context(), old.names(), old.open, nil)
		for name := range next {
			sum, copyErr := copyFile(t.Context(), temp, name, next.open)
			files[name], err = sum, errors.Join(err, copyErr)
		}
		plan, planErr := planUpdate(t.Context(), to.Dir, files)
		if err := errors.Join(err, planErr, writeRecord(temp, plan.write), os.Remove(pathIn(temp, stopAt))); err != nil {
			t.Fatal(err)
		}
		if plan.apply(temp) == nil {
			t.Fatalf("it did not stop at %s", stopAt)
		}

		last := contents{"a": three, "b": three, "same": three}
		err = to.write(t.Context(), last.names(), last.open, nil)
		if entries, _ := os.ReadDir(to.Dir); err != nil || len(entries) != len(last)+1 {
			t.Errorf("after a stop at %s, the next build gave %v and left %v", stopAt, err, entries)
		}
	}
}
