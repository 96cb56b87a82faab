package assets

import (
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/internal/service/assets/manifest"
	"github.com/frameloop/frameloop/internal/service/transfer"
	"github.com/frameloop/frameloop/internal/text/suggest"
)

const uploadAll = `Upload all that "frameloop build" writes.`

const otherBuild = "The game has been updated since this page got it. Reload the page. If that does not help, upload all of one build again."

func explain(name, cause string) string { return `The file "` + name + `" ` + cause }

// explainAnswer returns "" for an answer that may be the file.
func explainAnswer(name string, a transfer.Answer) string {
	switch {
	case a.Fault == transfer.FromDisk:
		return explain(name, `cannot be downloaded by a page that was opened from disk. Use a server, such as "frameloop serve".`)
	case a.Fault == transfer.TimedOut:
		return explain(name, "did not come, and nothing else has for 30 s. Check the connection, and try again.")
	case a.Fault != transfer.NoFault:
		return explain(name, "could not be downloaded. Check the connection, and try again. "+
			"From another origin, or in a sandboxed frame, its server must send Access-Control-Allow-Origin, and a Content-Security-Policy must allow it in connect-src.")
	case a.Status == 404:
		return explain(name, "was not found (404). "+uploadAll)
	case a.Status != 200:
		return explain(name, "got the answer "+strconv.Itoa(a.Status)+" from its server. Try again later.")
	}
	return ""
}

func explainDamage(name string, contents transfer.Blob) string {
	start := make([]byte, 64)
	n, _ := contents.ReadAt(start, 0)
	if text := suggest.Fold(string(start[:n])); strings.HasPrefix(text, "<!doctype html") || strings.HasPrefix(text, "<html") {
		return explain(name, "is missing: the server sent an HTML page in its place. "+uploadAll)
	}
	return explain(name, "is damaged, or is from another version of the game. Reload the page. If that does not help, upload the build again, to a host that leaves files as they are.")
}

// explainUndecoded returns "" if there is no fault.
func explainUndecoded(e *manifest.Entry, fault string) string {
	if fault == "" {
		return ""
	}
	formats := [...]string{manifest.Image: "PNG, JPEG, GIF, WebP or AVIF", manifest.Font: "WOFF2, WOFF, TTF or OTF"}
	return explain(e.Name, "could not be decoded ("+fault+"). Save it again as "+formats[e.Kind()]+", or move it out of the folder.")
}

func explainEmpty(folder string) string {
	return "There are no files in the folder " + suggest.Quote(folder) + ` of static/. Check the name and its letter case, and leave out "static/".`
}

func countOthers(failures int) string {
	if failures < 2 {
		return ""
	}
	return " In all, " + strconv.Itoa(failures) + " files have failed."
}
