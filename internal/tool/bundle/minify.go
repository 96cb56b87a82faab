package bundle

import (
	"io/fs"
	"regexp"
	"strings"

	"github.com/frameloop/frameloop/web"
)

// internalProperties are shortened in a bundle. None may be a name that a browser, a page or a Go program uses, or that a module exports.
const internalProperties = "^(addGpuRun|addPlainRun|adoptStyles|attach|attribute|batch|begin|blend|callerLocation|clears|clients|copies|corner|" +
	"detach|drawPicture|drop|fallback|favourGpu|free|generation|inputArea|newLoop|opaque|panicked|pen|preload|probe|promise|property|" +
	"readTransform|refuse|renewed|setScene|settle|shapes|show|showFailure|showProgress|showState|sizing|" +
	"stale|started|take|texture|tintBudget|unit|usedIn|users|watch|writeTo|" +
	"_exitPromise|_goRefCounts|_idPool|_ids|_inst|_nextCallbackTimeoutID|_resolveExitPromise|_resume|_scheduledTimeouts|_values|argv|importObject)$"

var (
	shaderComment     = regexp.MustCompile(`//.*`)
	shaderSpace       = regexp.MustCompile(`\s*([-+*/=<>&|?:;,(){}])\s*`)
	shaderDeclaration = regexp.MustCompile(`(uniform )?\b(?:bool|uint|float|u?vec[234]|mat2) (\w+)`)
	shaderWord        = regexp.MustCompile(`\w+`)
)

// minifyShader drops comments and spaces, and shortens the names that any of the shaders declares, but for uniforms.
// A shader must have no preprocessor lines, as it is left with no line ends.
func minifyShader(shader string) (string, error) {
	short, err := shortShaderNames()
	shader = shaderWord.ReplaceAllStringFunc(shaderComment.ReplaceAllString(shader, ""), func(word string) string {
		if name, declared := short[word]; declared {
			return name
		}
		return word
	})
	return strings.TrimSpace(shaderSpace.ReplaceAllString(shader, "$1")), err
}

// shortShaderNames is the same for every shader, as they pass values to each other by name.
func shortShaderNames() (map[string]string, error) {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	short := map[string]string{}
	files, err := fs.Glob(web.Source, "src/render/*.glsl")
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		data, err := fs.ReadFile(web.Source, file)
		if err != nil {
			return nil, err
		}
		for _, found := range shaderDeclaration.FindAllStringSubmatch(string(data), -1) {
			if uniform, name := found[1] != "", found[2]; !uniform && short[name] == "" {
				n := len(short)
				short[name] = strings.Repeat(letters[n%len(letters):][:1], 1+n/len(letters))
			}
		}
	}
	return short, nil
}
