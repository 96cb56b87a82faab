// Package transfer is how the services ask a host for one exchange over HTTP.
package transfer

import (
	"io"
	"time"
)

// A Network can reach a server.
type Network interface {
	// Send calls done once, now or later, unless cancel comes first. Meanwhile it may call progress with the bytes so far.
	Send(r Request, progress func(bytes int), done func(Answer)) (cancel func())
}

// A Request is what to send. Its URL counts from that of the program.
type Request struct {
	Method, URL, Body string
	Header            map[string]string

	Static     bool          // it is for a file of static/
	Timeout    time.Duration // for all of it, or 0
	MaxSilence time.Duration // in which no request that has one gets any data, or 0
}

// An Answer has either a Fault, or a Status and a Body.
type Answer struct {
	Fault  Fault
	Status int
	Body   Blob
}

// A Fault is why there is no answer.
type Fault uint8

// The faults.
const (
	NoFault     Fault = iota
	Invalid           // the browser refuses the method, the URL or a header
	FromDisk          // the URL is that of a file
	Unreachable       // no connection, one that was cut, or a refusal by CORS or CSP: a browser does not say which
	TimedOut
)

// A Blob is bytes that may lie outside Go's memory. A *bytes.Reader is one.
type Blob interface {
	io.ReaderAt
	Size() int64
}

// Bytes copies a Blob into Go's memory.
func Bytes(b Blob) []byte {
	data := make([]byte, b.Size())
	n, _ := b.ReadAt(data, 0) // at worst, it has ended
	return data[:n]
}
