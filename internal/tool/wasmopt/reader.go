package wasmopt

import "encoding/binary"

// A reader gives zeros once it has failed.
type reader struct {
	data   []byte
	failed bool
}

func (r *reader) bytes(n int) []byte {
	r.failed = r.failed || n > len(r.data)
	if r.failed {
		return nil
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

func (r *reader) byte() byte {
	if b := r.bytes(1); b != nil {
		return b[0]
	}
	return 0
}

func (r *reader) number() int {
	n, size := binary.Uvarint(r.data)
	r.failed = r.failed || size <= 0 || n >= 1<<31
	if r.failed {
		return 0
	}
	r.data = r.data[size:]
	return int(n)
}

// count reads the length of a list, each of whose items takes a byte or more.
func (r *reader) count() int {
	n := r.number()
	r.failed = r.failed || n > len(r.data)
	if r.failed {
		return 0
	}
	return n
}

// signed reads signed LEB128.
func (r *reader) signed() (n int64) {
	for shift := 0; ; shift += 7 {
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
}

// taken returns the bytes that read takes.
func (r *reader) taken(read func()) []byte {
	before := r.data
	read()
	return before[:len(before)-len(r.data)]
}
