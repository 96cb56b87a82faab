package bundle

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"regexp"
	"unicode/utf8"
)

// noJekyllName is an empty file that has GitHub Pages publish a folder as it is.
const noJekyllName = ".nojekyll"

// jekyllDrops matches the names that Jekyll leaves out of a site.
var jekyllDrops = regexp.MustCompile(`(^|/)[_#~]|~($|/)|^(node_modules|vendor)/`)

func jekyllRewrites(start []byte) bool { return bytes.HasPrefix(start, []byte("---")) }

// needsNoJekyll is true only if it must be, as the folder may also hold a site that Jekyll renders.
func needsNoJekyll(static contents, dir string) (bool, error) {
	if own, err := os.Stat(pathIn(dir, noJekyllName)); err == nil && own.Size() > 0 {
		return false, nil
	}
	for name, file := range static {
		start, err := file.firstBytes()
		if err != nil {
			return false, err
		}
		if jekyllRewrites(start) || jekyllDrops.MatchString(name) {
			return true, nil
		}
	}
	return false, nil
}

// compressedName matches a name that hosts send with a Content-Encoding. Apache goes by any of its extensions.
var compressedName = regexp.MustCompile(`(?i)\.(gz|tgz|svgz|br|zst)($|\.)`)

// hostMayChange reports whether a file may reach a game as other bytes, from which it cannot get its own back.
// A browser unpacks what has a Content-Encoding, which itch.io gives to any gzip data. Git makes a text's mixed line ends alike.
// Jekyll runs in spite of [noJekyllName] if the game is in a folder of a larger site.
func hostMayChange(name string, start []byte) bool {
	isGzip := bytes.HasPrefix(start, []byte{0x1f, 0x8b})
	isText := !bytes.Contains(start, []byte{0})
	crlfs := bytes.Count(start, []byte("\r\n"))
	return compressedName.MatchString(name) || isGzip || jekyllRewrites(start) || isText && 0 < crlfs && crlfs < bytes.Count(start, []byte("\n"))
}

// The limits of a zip, from https://itch.io/docs/creators/html5. That does not define MB, so this is the smaller one.
const (
	itchFiles      = 1000
	itchPathLength = 240
	itchFileMB     = 200
	itchTotalMB    = 500
	bytesPerMB     = 1_000_000
)

// warnOfItchLimits prints nothing if itch.io takes a zip of the files.
func warnOfItchLimits(out io.Writer, files contents) {
	if len(files) > itchFiles {
		fmt.Fprintf(out, "Warning: the zip has %d files, and itch.io refuses more than %d. Join small files, as into sprite sheets, or embed them.\n", len(files), itchFiles)
	}
	var totalBytes int64
	for _, name := range files.names() {
		if length := utf8.RuneCountInString(name); length > itchPathLength {
			fmt.Fprintf(out, "Warning: the path %s has %d characters, and itch.io refuses more than %d. Shorten it.\n", name, length, itchPathLength)
		}
		sizeBytes := files[name].sizeBytes
		if sizeBytes > itchFileMB*bytesPerMB {
			fmt.Fprintf(out, "Warning: %s has %.1f MB, and itch.io refuses a file of more than %d MB. Split or compress it.\n", name, float64(sizeBytes)/bytesPerMB, itchFileMB)
		}
		totalBytes += sizeBytes
	}
	if totalBytes > itchTotalMB*bytesPerMB {
		fmt.Fprintf(out, "Warning: the zip unpacks to %.1f MB, and itch.io refuses more than %d MB. Compress or remove large files.\n", float64(totalBytes)/bytesPerMB, itchTotalMB)
	}
}
