package wasmopt

import "encoding/binary"

// A reader gives zeros once it has failed.
type reader struct {
	data   []byte
	failed bool
}

// require fails the reader unless ok. It reports whether all is still well.
func (r *reader) require(ok bool) bool {
	r.failed = r.failed || !ok
	return !r.failed
}

// done reports whether the reader has read all its data, and has not failed.
func (r *reader) done() bool { return !r.failed && len(r.data) == 0 }

func (r *reader) bytes(n int) []byte {
	if !r.require(n >= 0 && n <= len(r.data)) {
		return nil
	}
	taken := r.data[:n:n]
	r.data = r.data[n:]
	return taken
}

func (r *reader) byte() byte {
	if b := r.bytes(1); b != nil {
		return b[0]
	}
	return 0
}

// sized reads a length, and then so many bytes.
func (r *reader) sized() []byte { return r.bytes(r.number()) }

func (r *reader) number() int {
	n, size := binary.Uvarint(r.data)
	if !r.require(size > 0 && n < 1<<31) {
		return 0
	}
	r.data = r.data[size:]
	return int(n)
}

// count reads the length of a list, each of whose items takes a byte or more.
func (r *reader) count() int {
	n := r.number()
	if !r.require(n <= len(r.data)) {
		return 0
	}
	return n
}

// signed reads signed LEB128.
func (r *reader) signed() (n int64) {
	for shift := 0; r.require(shift < 64); shift += 7 {
		b := r.byte()
		n |= int64(b&0x7f) << shift
		if b&0x80 != 0 {
			continue
		}
		if b&0x40 != 0 {
			n |= -1 << (shift + 7)
		}
		return n
	}
	return 0
}

func (r *reader) signed32() int64 {
	n := r.signed()
	if !r.require(n == int64(int32(n))) {
		return 0
	}
	return n
}

// taken returns the bytes that read takes.
func (r *reader) taken(read func()) []byte {
	before := r.data
	read()
	return before[:len(before)-len(r.data)]
}

func appendSized(out, data []byte) []byte { return append(appendNumber(out, len(data)), data...) }

func appendNumber(out []byte, n int) []byte { return binary.AppendUvarint(out, uint64(n)) }

// appendSigned writes signed LEB128, which is not the signed form of package binary.
func appendSigned(out []byte, n int64) []byte {
	for n < -0x40 || n >= 0x40 {
		out = append(out, byte(n)|0x80)
		n >>= 7
	}
	return append(out, byte(n)&0x7f)
}
