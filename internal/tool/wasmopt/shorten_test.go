package wasmopt

import (
	"encoding/hex"
	"strings"
	"testing"
)

func TestShorten(t *testing.T) {
	// The bytes of each instruction, so that the cases read as WebAssembly.
	assemble := strings.NewReplacer(
		"sp", "2001", "x", "2002", "i32:8", "4108", "i32:-8", "4178", "i64:8", "4208", "i64:-8", "4278", "i64:2^32+8", "428880808010",
		"extend", "ad", "wrap", "a7", "add32", "6a", "add64", "7c", "load32", "280200", "load", "290300", "store+4", "370304", "store+12", "37030c",
		"call", "1000", "block", "0240", "if", "0440", "end", "0b", "br_if:0", "0d00", "br:0", "0c00", "br:1", "0c01", "nop", "01", " ", "",
	).Replace
	const same = ""
	for before, after := range map[string]string{
		"x nop x":                              "x x",
		"block x if br:1 end end":              "block x br_if:0 end",
		"block x if br:0 end end":              same,
		"sp extend wrap":                       "sp",
		"sp load wrap":                         "sp load32",
		"x wrap extend":                        same,
		"i64:2^32+8 wrap":                      "i32:8",
		"sp extend i64:-8 add64 wrap":          "sp i32:-8 add32",
		"sp extend i64:8 add64 wrap x store+4": "sp x store+12",
		"sp i32:8 add32 x i64:8 add64 store+4": "sp x i64:8 add64 store+12",
		"sp i32:8 add32 x wrap load store+4":   "sp x wrap load store+12",
		"sp i32:8 add32 x x store+4":           same, // the sum is not the store's address
		"x sp i32:8 add32 load store+4":        same, // it is the load's
		"sp i32:8 add32 call store+4":          same,
		"sp i32:-8 add32 x store+4":            same, // an offset has no sign
		"x i32:8 add32 x store+4":              same, // only the stack pointer is sure not to wrap around
	} {
		if after == same {
			after = before
		}
		const noLocals = "00"
		body, err := hex.DecodeString(noLocals + assemble(before+" end"))
		if err != nil {
			t.Fatal(before, err)
		}
		locals, code, _ := decodeBody(body)
		if got, want := hex.EncodeToString(encode(locals, shorten(code))), noLocals+assemble(after+" end"); got != want {
			t.Errorf("%s became %s, want %s", before, got, want)
		}
	}
}
