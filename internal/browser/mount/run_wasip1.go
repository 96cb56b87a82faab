package mount

import (
	"io"
	"os"
	"runtime/debug"
	"strconv"
	"unsafe"

	"github.com/frameloop/frameloop/internal/stage"
	"github.com/frameloop/frameloop/internal/verifier"
	"github.com/frameloop/frameloop/internal/verifier/protocol"
)

// Run has no page to mount on. It plays the recording on standard input for package verify, and exits.
func Run(catalog *stage.Catalog) {
	if bytes, err := strconv.Atoi(os.Getenv(protocol.MaxStack)); err == nil {
		debug.SetMaxStack(bytes)
	}
	text, _ := io.ReadAll(os.Stdin) // a text that is cut short is refused
	verifier.Run(catalog, string(text), os.DirFS(protocol.StaticFolder), reporter{})
	os.Exit(0)
}

type reporter struct{}

func (reporter) Tick(number int) { tick(uint32(number)) }

func (reporter) Report(kind, text string) {
	line := kind + " " + text
	report(unsafe.StringData(line), uint32(len(line)))
}

//go:wasmimport frameloop_verifier_1 tick
func tick(number uint32)

//go:wasmimport frameloop_verifier_1 report
func report(text *byte, length uint32)
