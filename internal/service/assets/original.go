package assets

import (
	"bytes"
	"io"

	"github.com/frameloop/frameloop/internal/service/assets/manifest"
	"github.com/frameloop/frameloop/internal/service/transfer"
)

// original returns a file's bytes as they were built, or nil if something else has come. It reads only what no decoder checks.
func (l *library) original(e *manifest.Entry, came transfer.Blob) transfer.Blob {
	if e.Copy != "" {
		const skip = int64(len(manifest.CopyPrefix))
		came = io.NewSectionReader(came, skip, max(0, came.Size()-skip))
	}
	if l.matches(e, came) {
		return came
	}
	if e.Kind() != manifest.Data || came.Size() > 2*int64(e.Size) {
		return nil
	}
	// Git may have changed a text's line ends between the build and the host.
	withLF := bytes.ReplaceAll(transfer.Bytes(came), []byte("\r\n"), []byte("\n"))
	withCRLF := bytes.ReplaceAll(withLF, []byte("\n"), []byte("\r\n"))
	for _, text := range [][]byte{withLF, withCRLF} {
		if restored := bytes.NewReader(text); l.matches(e, restored) {
			return restored
		}
	}
	return nil
}

func (l *library) matches(e *manifest.Entry, contents transfer.Blob) bool {
	if contents.Size() != int64(e.Size) {
		return false
	}
	if e.Kind() != manifest.Data {
		return true
	}
	if l.buffer == nil {
		l.buffer = make([]byte, 64<<10)
	}
	sum, _, err := manifest.Checksum(io.NewSectionReader(contents, 0, contents.Size()), l.buffer)
	return err == nil && sum == e.Checksum
}
