package bundle

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"os"
)

// recordName is the file in which a build notes what it wrote in a folder. No host needs it.
const recordName = ".frameloop-build.json"

// A record lets the next build tell its own files from the user's. Later releases must read it.
type record struct {
	Files digests `json:"files"`
}

// digests maps the names of files to their digests.
type digests map[string]string

func readRecord(dir string) (digests, error) {
	file := pathIn(dir, recordName)
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another folder with -o", err)
	}
	var r record
	if json.Unmarshal(text, &r) != nil || r.Files == nil {
		return nil, fmt.Errorf("%s is damaged, so it is not known which files an earlier build wrote; delete it and those files, or choose another folder with -o", file)
	}
	return r.Files, nil
}

func writeRecord(dir string, files digests) error {
	text, err := json.MarshalIndent(record{files}, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(pathIn(dir, recordName), append(text, '\n'), 0o666)
}

// digest identifies contents, whatever Git has done to their line endings since.
func digest(ctx context.Context, r io.Reader) (string, error) {
	sum := sha256.New()
	chunks := bufio.NewScanner(interruptibleReader{ctx, r})
	chunks.Buffer(make([]byte, 32<<10), 0)
	chunks.Split(dropCRBeforeLF)
	for chunks.Scan() {
		sum.Write(chunks.Bytes())
	}
	return hex.EncodeToString(sum.Sum(nil)), chunks.Err()
}

// dropCRBeforeLF is a [bufio.SplitFunc] whose tokens make up the input with each CRLF as LF.
func dropCRBeforeLF(data []byte, atEOF bool) (advance int, token []byte, err error) {
	if i := bytes.Index(data, []byte("\r\n")); i >= 0 {
		return i + 1, data[:i], nil
	}
	if !atEOF {
		data = bytes.TrimSuffix(data, []byte("\r")) // the next read may begin with LF
	}
	if len(data) == 0 {
		return 0, nil, nil
	}
	return len(data), data, nil
}

// digestOf returns "" for anything but a file that can be read to its end.
func digestOf(ctx context.Context, path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() { // opening a pipe would wait
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	sum, err := digest(ctx, file)
	if err != nil {
		return ""
	}
	return sum
}
