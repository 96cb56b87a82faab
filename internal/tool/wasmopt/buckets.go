package wasmopt

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// The runtime finds a function by a table of buckets: see findfunc in runtime/symtab.go. A bucket is
// the index of the function from which to search on, and then bytes that are all zero in wasm.
const bucketSize, bucketsPerFunction = 20, 16

// dropSpareBuckets erases all but the first of each function's buckets, as the runtime reads no other.
// The spare ones are a fifth of the file. An erased bucket would still be safe to read: the search would start at function 0.
func dropSpareBuckets(m *module) error {
	t, err := m.funcTable()
	if err != nil {
		return err
	}
	var all, needed []byte
	for i := range len(t.funcs) - 1 { // the last has only the buckets that its size needs
		bucket := make([]byte, bucketSize)
		binary.LittleEndian.PutUint32(bucket, uint32(i))
		all = append(all, bytes.Repeat(bucket, bucketsPerFunction)...)
		needed = append(append(needed, bucket...), make([]byte, bucketSize*(bucketsPerFunction-1))...)
	}
	buckets, ok := fromOnly(t.rest, all)
	if !ok {
		return errors.New("the function table is not followed by one set of buckets")
	}
	copy(buckets, needed)
	return nil
}
