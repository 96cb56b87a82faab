package frameloop

import (
	"io/fs"

	"github.com/frameloop/frameloop/internal/service/assets"
)

// Assets are the files of one folder of static/, which download while the game runs. They are an [fs.FS] of
// that folder, for [Env.Image], [Env.Sound], [Env.Font] and [fs.ReadFile]. Reading before Ready is an error.
//
// A replay waits for the download at the tick where the recorded one ended, so it stays exact on any connection.
// The methods are safe on nil, which is never ready.
type Assets struct {
	folder *assets.Folder
}

// Load begins to download a folder of static/, with all the folders in it: "forest" is static/forest.
// Its images, sounds and fonts are decoded as they arrive, so keep long music out of it.
//
// The files stay until [Assets.Release], also through a restart. Load panics in Draw.
func (e *Env) Load(folder string) *Assets { return &Assets{assets.Load(e.env, folder)} }

// Ready reports whether all the files are downloaded and decoded. It changes only between two ticks.
func (a *Assets) Ready() bool { return a.use().Ready() }

// Progress returns the share of the bytes that have arrived, from 0 to 1. It is for Draw.
// Anywhere else it is 0 until Ready, so that a replay stays exact.
func (a *Assets) Progress() float64 { return a.use().Progress() }

// Err returns why a file could not be loaded, or nil. The page gets the same text as a bad-asset error.
func (a *Assets) Err() error { return a.use().Err() }

// Retry downloads the files that are still missing. It does nothing unless there is an Err.
func (a *Assets) Retry() { a.use().Retry() }

// Release frees the files, but for those that other Assets have. Their images then draw nothing, and their sounds stop.
func (a *Assets) Release() { a.use().Release() }

// Open implements [fs.FS].
func (a *Assets) Open(name string) (fs.File, error) { return a.use().Open(name) }

func (a *Assets) use() *assets.Folder {
	if a == nil || a.folder == nil {
		return assets.None()
	}
	return a.folder
}
