// Package images keeps the images of one loop for as long as its scenes ask for them.
package images

import "strconv"

// limit is far above what a game with sprite sheets needs, and stops one that loads an image every tick.
const limit = 4096

// An ImageID names an image to its renderer. Files, layers and copies take theirs from one sequence.
type ImageID int32

// A Decoder holds decoded images by ID.
type Decoder interface {
	// Load decodes an image and calls done, now or later, with "" or the reason that it could not. The name is only for tests.
	Load(id ImageID, name string, data []byte, done func(fault string))
	// Size returns that of an image which has been decoded.
	Size(id ImageID) (width, height int)
	// Free releases an image. If it is still being decoded, done is not called.
	Free(id ImageID)
}

// A Cache knows images by their bytes. One that a fresh scene asks for
// again is not decoded again, so a stop or a restart never flickers.
type Cache struct {
	decoder Decoder
	byData  map[string]*image
	wanted  int // how many of those the current scene has loaded
	lastID  ImageID
}

// An Image is something that a renderer can draw.
type Image struct {
	ID            ImageID
	Width, Height int // 0 if they cannot be known before it is decoded

	decodedWidth, decodedHeight int

	// These two are for an image that can change.
	Version int    // counts its changes
	Prepare func() // brings it up to date, before each time that it is drawn
}

// Extent returns the size that the renderer has for the image. It can differ from that in the file's header.
func (i *Image) Extent() (width, height int) {
	if i.decodedWidth > 0 {
		return i.decodedWidth, i.decodedHeight
	}
	return i.Width, i.Height
}

type image struct {
	Image
	wanted, decoding bool
}

// NewCache returns an empty Cache.
func NewCache(d Decoder) *Cache { return &Cache{decoder: d, byData: map[string]*image{}} }

// NewID returns an ID that no image of this renderer has had.
func (c *Cache) NewID() ImageID {
	c.lastID++
	return c.lastID
}

// Load returns an image. It calls done when a decoding that it began has ended.
func (c *Cache) Load(name string, data []byte, done func(fault string)) *Image {
	if known := c.byData[string(data)]; known != nil {
		c.want(known)
		return &known.Image
	}
	loaded := &image{Image: Image{ID: c.NewID()}, decoding: true}
	c.want(loaded)
	loaded.Width, loaded.Height = SizeOf(data)
	c.byData[string(data)] = loaded
	c.decoder.Load(loaded.ID, name, data, func(fault string) {
		loaded.decoding = false
		if fault == "" {
			fault = c.Measure(&loaded.Image)
		}
		done(fault)
	})
	return &loaded.Image
}

// Measure notes the size of an image that has been decoded. It returns a fault if the file's header
// did not give that size, as for a BMP. Scenes see only the header's, so such an image would be drawn with none.
func (c *Cache) Measure(i *Image) (fault string) {
	i.decodedWidth, i.decodedHeight = c.decoder.Size(i.ID)
	if i.decodedWidth > 0 && min(i.Width, i.Height) == 0 {
		return "its size cannot be read from its header"
	}
	return ""
}

// want counts an image towards the current scene's limit. Those that are left from the last scene do not count.
func (c *Cache) want(i *image) {
	if i.wanted {
		return
	}
	if c.wanted == limit {
		panic("frameloop: a scene can have at most " + strconv.Itoa(limit) + " images; put them on a sprite sheet")
	}
	i.wanted = true
	c.wanted++
}

// Decoding reports whether any image is not ready yet.
func (c *Cache) Decoding() bool {
	for _, i := range c.byData {
		if i.decoding {
			return true
		}
	}
	return false
}

// Unmark begins a collection: Sweep then frees the images that were not loaded again in between.
func (c *Cache) Unmark() {
	c.wanted = 0
	for _, i := range c.byData {
		i.wanted = false
	}
}

// Sweep ends a collection.
func (c *Cache) Sweep() {
	for data, i := range c.byData {
		if !i.wanted {
			c.decoder.Free(i.ID)
			delete(c.byData, data)
		}
	}
}
