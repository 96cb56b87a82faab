package bundle

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"io"
	"os"
	"regexp"
	"slices"
)

// releasedLoaders are the digests of frameloop.js in earlier releases, with the wasm_exec.js that Go 1.26 and 1.27 share.
var releasedLoaders = []string{
	"55219cec5363d76f59ef63e7358ef597c4f9f4ecc8e3a60b0c82cd951dc6654d",
	"7b0162e026549ff7715bda49bf930e1e1adbaf78f0ca992e38237f032d9c61d7",
}

// firstPage matches the plain page of the first release, for a game of any name.
var firstPage = regexp.MustCompile(`^\Q<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>\E(.*)\Q</title>
    <link rel="icon" href="data:,">
    <style>
      html, body { height: 100%; margin: 0; background: #10141c; }
      frame-loop { width: 100%; height: 100%; }
    </style>
    <script src="frameloop.js"></script>
  </head>
  <body>
    <frame-loop autoplay autofocus alt="\E([^"]*)\Q"></frame-loop>
  </body>
</html>
\E$`)

// recognise finds the files that a build wrote in a folder that has no record: one from the first release, or a copy.
// It goes by contents alone, as an edit can keep a file's time. What it cannot prove to be ours is the user's.
func recognise(ctx context.Context, dir string, newFiles digests) digests {
	if !isScriptFor(readPlainFile(dir, wasmScriptName), readPlainFile(dir, wasmName)) {
		return nil
	}
	ours := digests{}
	for _, name := range builtNames {
		if !isPlainFile(pathIn(dir, name)) {
			continue
		}
		switch sum := digestOf(ctx, pathIn(dir, name)); {
		case name == wasmName, name == wasmScriptName, sum == newFiles[name],
			name == loaderName && slices.Contains(releasedLoaders, sum),
			name == PageName && isFirstPage(readPlainFile(dir, name)):
			ours[name] = sum
		}
	}
	return ours
}

// readPlainFile returns nothing for a link, a folder or a file that cannot be read.
func readPlainFile(dir, name string) []byte {
	if !isPlainFile(pathIn(dir, name)) {
		return nil
	}
	data, _ := os.ReadFile(pathIn(dir, name))
	return data
}

func isFirstPage(page []byte) bool {
	names := firstPage.FindSubmatch(bytes.ReplaceAll(page, []byte("\r\n"), []byte("\n")))
	return names != nil && bytes.Equal(names[1], names[2])
}

// isScriptFor reports whether a main.wasm.js holds this very program.
func isScriptFor(script, wasm []byte) bool {
	encoded, found := bytes.CutPrefix(script, []byte(wasmScriptStart))
	if !found {
		return false
	}
	encoded = bytes.TrimRight(encoded, "\";\r\n")
	unpacker, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(encoded)))
	if err != nil {
		return false
	}
	held, err := io.ReadAll(unpacker)
	return err == nil && bytes.Equal(held, wasm)
}
