package wasmopt

import (
	"bytes"
	"testing"
)

const wasmHeader = "\x00asm\x01\x00\x00\x00"

func TestNearSegmentsAreJoinedAndFarOnesAreNot(t *testing.T) {
	const before, after = wasmHeader + "\x05\x03\x01\x00\x01", "\x00\x02\x01x" // a memory; a custom section
	far := "\x00\x41\x80\xc0\x00\x0b\x01d"                                     // at 8192, whose last seven bits look like a sign
	got := rewriteData([]byte(before + "\x0b\x16\x03" + "\x00\x41\x06\x0b\x01c" + "\x00\x41\x02\x0b\x02ab" + far + after))
	if want := before + "\x0b\x13\x02" + "\x00\x41\x02\x0b\x05ab\x00\x00c" + far + after; string(got) != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestWhatTheLinkerDoesNotWriteIsLeftAlone(t *testing.T) {
	const two = "\x0b\x0d\x02" + "\x00\x41\x02\x0b\x01a" + "\x00\x41\x04\x0b\x01b"
	if plain := []byte(wasmHeader + two); bytes.Equal(rewriteData(plain), plain) {
		t.Fatal("the two segments are left alone even with nothing odd about them")
	}
	for name, wasm := range map[string]string{
		"empty":       "",
		"cut off":     wasmHeader + two[:9],
		"counted":     wasmHeader + "\x0c\x01\x02" + two,
		"passive":     wasmHeader + "\x0b\x04\x01\x01\x01a",
		"overlapping": wasmHeader + "\x0b\x0d\x02" + "\x00\x41\x02\x0b\x01b" + "\x00\x41\x02\x0b\x01a",
	} {
		if got := rewriteData([]byte(wasm)); !bytes.Equal(got, []byte(wasm)) {
			t.Errorf("%s became %q", name, got)
		}
	}
}

func TestSparseDataTakesNoMoreSegmentsThanBrowsersAllow(t *testing.T) {
	memory := bytes.Repeat(append(make([]byte, 2*usualGap), 1), maxSegments+1)
	program := appendSized(append([]byte(wasmHeader), dataSection), writeSegments([]segment{{0, memory}}))
	_, section, _ := findSection(rewriteData(program), dataSection)
	if segments := readSegments(section); len(segments) > maxSegments || !bytes.Equal(flatten(segments), memory) {
		t.Errorf("there are %d segments, or the memory has changed", len(segments))
	}
}
