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
		"extend", "ad", "wrap", "a7", "add32", "6a", "add64", "7c", "load32", "280200", "load+8", "290308", "load", "290300", "store+4", "370304", "store+12", "37030c",
		"byte32", "2d0000", "byte", "310000", "far", "290380"+"20", "eqz32", "45", "eqz64", "50", "raise", "6a"+"2201"+"2400", "i32:16", "4110",
		"call", "1000", "block", "0240", "if", "0440", "end", "0b", "br_if:0", "0d00", "br:0", "0c00", "br:1", "0c01", "nop", "01", " ", "",
	).Replace
	const same = ""
	for before, after := range map[string]string{
		"x nop x":                                      "x x",
		"block x if br:1 end end":                      "block x br_if:0 end",
		"block x if br:0 end end":                      same,
		"sp extend wrap":                               "sp",
		"sp load wrap":                                 "sp load32",
		"x wrap extend":                                same,
		"i64:2^32+8 wrap":                              "i32:8",
		"sp extend i64:-8 add64 wrap":                  "sp i32:-8 add32",
		"sp extend i64:8 add64 wrap x store+4":         "sp x store+12",
		"sp i32:8 add32 x i64:8 add64 store+4":         "sp x i64:8 add64 store+12",
		"sp i32:8 add32 x wrap load store+4":           "sp x wrap load store+12",
		"sp i32:8 add32 x x store+4":                   same, // the sum is not the store's address
		"x sp i32:8 add32 load store+4":                "x sp load+8 store+4",
		"sp i32:-8 add32 load":                         same,
		"x i64:8 add64 wrap load":                      "x wrap load+8",
		"x i64:8 add64 wrap far":                       same, // x may be negative
		"x i64:-8 add64 wrap load":                     same,
		"x byte wrap":                                  "x byte32",
		"block x eqz64 extend eqz64 eqz32 br_if:0 end": "block x eqz64 br_if:0 end",
		"x eqz32 eqz32":                                same, // which makes it 0 or 1
		"sp i32:8 raise sp i32:8 raise":                "sp i32:16 raise",
		"x i32:8 raise sp i32:8 raise":                 same,
		"sp i32:8 add32 call store+4":                  same,
		"sp i32:-8 add32 x store+4":                    same, // an offset has no sign
		"x i32:8 add32 x store+4":                      same, // only the stack pointer is sure not to wrap around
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
