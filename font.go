package frameloop

import (
	"io/fs"

	"github.com/frameloop/frameloop/internal/service/fonts"
	"github.com/frameloop/frameloop/internal/text/nfc"
)

// Font loads a WOFF2, WOFF, TTF or OTF file, usually from an [embed.FS] or from [Assets], and
// returns a name for [TextStyle.Family]. The name is valid for the life of the scene, and does not clash with the page's fonts.
//
// A scene's first picture waits for the fonts that its constructor loads. Until a later one is ready, text is
// drawn in the next family of its list, or else in the browser's default. The same goes for a
// font that is missing or cannot be decoded, which also gives the page one bad-font error.
func (e *Env) Font(files fs.FS, name string) (family string) {
	data, err := nfc.ReadFile(files, name)
	return fonts.Load(e.env, fonts.File{Name: name, Data: data, Err: err})
}
