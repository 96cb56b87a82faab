package wasmopt

import (
	"bytes"
	"testing"
)

func TestNearSegmentsAreJoinedAndFarOnesAreNot(t *testing.T) {
	const before = wasmHeader + "\x05\x03\x01\x00\x01" + "\x0a\x04\x01\x02\x00\x0b" // a memory and a function
	const after = "\x00\x02\x01x"                                                   // a custom section
	const far = "\x00\x41\x80\xc0\x00\x0b\x01d"                                     // at 8192, whose last seven bits look like a sign
	got, err := rewrite([]byte(before+"\x0b\x16\x03"+"\x00\x41\x06\x0b\x01c"+"\x00\x41\x02\x0b\x02ab"+far+after), nil)
	if want := before + "\x0b\x13\x02" + "\x00\x41\x02\x0b\x05ab\x00\x00c" + far + after; string(got) != want {
		t.Errorf("got  %q, %v\nwant %q", got, err, want)
	}
}

func TestDataThatTheLinkerDoesNotWriteIsRefused(t *testing.T) {
	const one = "\x00\x41\x02\x0b\x01a"
	if memory, err := readData([]byte("\x01" + one)); string(memory) != "\x00\x00a" {
		t.Fatalf("a plain segment gives %q, %v", memory, err)
	}
	for name, section := range map[string]string{
		"cut off":            "\x02" + one,
		"more after the end": "\x01" + one + one,
		"passive":            "\x01\x01\x01a",
		"overlapping":        "\x02" + one + one,
		"negative":           "\x01\x00\x41\x7f\x0b\x01a",
		"after 1 GiB":        "\x01\x00\x41\x80\x80\x80\x80\x04\x0b\x01a",
	} {
		if _, err := readData([]byte(section)); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestSparseDataTakesNoMoreSegmentsThanBrowsersAllow(t *testing.T) {
	memory := bytes.Repeat(append(make([]byte, 2*usualGap), 1), maxSegments+1)
	segments := joinedSegments(memory)
	if got, err := readData(writeSegments(segments)); len(segments) > maxSegments || !bytes.Equal(got, memory) {
		t.Errorf("there are %d segments, or the memory has changed; %v", len(segments), err)
	}
}
