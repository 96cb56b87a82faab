//go:build wasip1

// Command protocol1 speaks as the programs of the first release with a verifier do. It must never change.
package main

import (
	"io"
	"os"
	"unsafe"
)

//go:wasmimport frameloop_verifier_1 tick
func tick(number uint32)

//go:wasmimport frameloop_verifier_1 report
func report(text *byte, length uint32)

func main() {
	say := func(text string) { report(unsafe.StringData(text), uint32(len(text))) }
	say("scene old")
	if text, _ := io.ReadAll(os.Stdin); len(text) > 0 {
		say("size 750 400")
		tick(1)
		say("value 1e+21 high score")
		say("ended ")
	}
}
