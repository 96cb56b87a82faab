// Package plain turns a player's input into bytes and back. An input is made of numbers and booleans alone.
package plain

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
	"reflect"
	"strconv"
	"strings"
	"unsafe"

	"github.com/frameloop/frameloop/internal/netplay/wire"
)

// maxBytes is the most that an input's fields may take in memory. Encoded, each takes at most twice as much.
const maxBytes = wire.MaxInputBytes / 2

// A Codec encodes one type. The zero input is the empty string.
type Codec[I any] struct {
	fields []field
	bytes  uintptr
}

// A field is one number or boolean.
type field struct {
	kind         reflect.Kind // Bool, Int, Uint or Float64, whatever its size
	offset, size uintptr
}

// New returns the Codec of a type, or an error that names the first field that is not plain data.
func New[I any]() (*Codec[I], error) {
	c, t := new(Codec[I]), reflect.TypeFor[I]()
	return c, c.add(t, 0, t.String())
}

func (c *Codec[I]) add(t reflect.Type, offset uintptr, path string) (err error) {
	switch kind := t.Kind(); {
	case kind == reflect.Struct:
		for i := 0; i < t.NumField() && err == nil; i++ {
			if f := t.Field(i); f.Name != "_" {
				err = c.add(f.Type, offset+f.Offset, path+"."+f.Name)
			}
		}
	case kind == reflect.Array:
		for i := 0; i < t.Len() && err == nil; i++ {
			err = c.add(t.Elem(), offset+uintptr(i)*t.Elem().Size(), path+"["+strconv.Itoa(i)+"]")
		}
	case kind == reflect.Bool:
		err = c.addFields(path, field{reflect.Bool, offset, 1})
	case reflect.Int <= kind && kind <= reflect.Int64:
		err = c.addFields(path, field{reflect.Int, offset, t.Size()})
	case reflect.Uint <= kind && kind <= reflect.Uint64:
		err = c.addFields(path, field{reflect.Uint, offset, t.Size()})
	case kind == reflect.Float32 || kind == reflect.Float64:
		err = c.addFields(path, field{reflect.Float64, offset, t.Size()})
	case kind == reflect.Complex64 || kind == reflect.Complex128:
		half := t.Size() / 2
		err = c.addFields(path, field{reflect.Float64, offset, half}, field{reflect.Float64, offset + half, half})
	default:
		err = errors.New(path + " is of type " + t.String() + "; an input may hold only numbers, booleans, and arrays and structs of those")
	}
	return err
}

func (c *Codec[I]) addFields(path string, fields ...field) error {
	for _, f := range fields {
		c.fields, c.bytes = append(c.fields, f), c.bytes+f.size
	}
	if c.bytes > maxBytes {
		return errors.New(path + " takes the input past " + strconv.Itoa(maxBytes) + " bytes; send what the player holds, and keep the rest in the world")
	}
	return nil
}

// Layout sums the kinds and the sizes of the fields.
func (c *Codec[I]) Layout() uint64 {
	var layout []byte
	for _, f := range c.fields {
		layout = append(layout, byte(f.kind), byte(f.size))
	}
	return wire.Hash(string(layout))
}

// Encode returns an input as bytes. A float that is not finite becomes 0.
func (c *Codec[I]) Encode(input *I) string {
	data := make([]byte, 0, wire.MaxInputBytes)
	for _, f := range c.fields {
		if n := f.shorten(f.load(unsafe.Pointer(input))); f.size == 1 {
			data = append(data, byte(n))
		} else {
			data = binary.AppendUvarint(data, n)
		}
	}
	return strings.TrimRight(string(data), "\x00")
}

// Decode undoes Encode. Any bytes give a valid input, as they may come from anyone.
func (c *Codec[I]) Decode(encoded string) (input I) {
	data := []byte(encoded)
	for _, f := range c.fields {
		n, size := binary.Uvarint(data)
		if f.size == 1 && len(data) > 0 {
			n, size = uint64(data[0]), 1
		}
		if size <= 0 {
			break
		}
		data = data[size:]
		f.store(unsafe.Pointer(&input), f.lengthen(n))
	}
	return input
}

// Changes returns, for each field in turn, whether two inputs differ in it, and whether it is a number.
func (c *Codec[I]) Changes(a, b *I, each func(field int, differs, isNumber bool)) {
	for i, f := range c.fields {
		each(i, f.load(unsafe.Pointer(a)) != f.load(unsafe.Pointer(b)), f.kind != reflect.Bool)
	}
}

// Fields returns how many numbers and booleans an input has.
func (c *Codec[I]) Fields() int { return len(c.fields) }

// shorten makes the usual values small numbers: integers near zero, and floats whose low bytes are zero.
func (f field) shorten(n uint64) uint64 {
	spare := 64 - 8*f.size
	switch f.kind {
	case reflect.Int:
		signed := int64(n<<spare) >> spare
		return uint64(signed<<1 ^ signed>>63)
	case reflect.Float64:
		return bits.ReverseBytes64(f.finite(n) << spare)
	}
	return n
}

func (f field) lengthen(n uint64) uint64 {
	switch f.kind {
	case reflect.Bool:
		return min(n, 1)
	case reflect.Int:
		return n>>1 ^ -(n & 1)
	case reflect.Float64:
		return f.finite(bits.ReverseBytes64(n) >> (64 - 8*f.size))
	}
	return n
}

// finite takes the bits of a float. A NaN from one player would spread through everyone's world.
func (f field) finite(n uint64) uint64 {
	value := math.Float64frombits(n)
	if f.size == 4 {
		value = float64(math.Float32frombits(uint32(n)))
	}
	if value == 0 || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0 // also for -0, which equals the zero input
	}
	return n
}

func (f field) load(input unsafe.Pointer) uint64 {
	switch at := unsafe.Add(input, f.offset); f.size {
	case 1:
		return uint64(*(*uint8)(at))
	case 2:
		return uint64(*(*uint16)(at))
	case 4:
		return uint64(*(*uint32)(at))
	default:
		return *(*uint64)(at)
	}
}

func (f field) store(input unsafe.Pointer, n uint64) {
	switch at := unsafe.Add(input, f.offset); f.size {
	case 1:
		*(*uint8)(at) = uint8(n)
	case 2:
		*(*uint16)(at) = uint16(n)
	case 4:
		*(*uint32)(at) = uint32(n)
	default:
		*(*uint64)(at) = n
	}
}
