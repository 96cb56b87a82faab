package sound

import "slices"

// A Mixer keeps this much loaded, across restarts. Past it, the clips that were used longest ago
// are freed, and loaded again if they are played. So a game that makes new sounds without end leaks nothing.
const (
	maxClips       = 1024
	maxLoadedBytes = 128 << 20 // almost six minutes of stereo
)

// A Clip is a sound that a Mixer can play.
type Clip struct {
	source  Source
	media   Media // nil unless it is loaded or on its way
	bytes   int
	lastUse int

	kept     bool // it is in the Mixer's cache
	ready    bool
	broken   bool
	reported bool
}

// Source returns what the clip was loaded from.
func (c *Clip) Source() Source { return c.source }

func (c *Clip) streamed() bool { return c.source.Kind == Stream }

// Freed reports whether the clip came from a folder that has been released.
func (c *Clip) Freed() bool {
	return c.source.Kind == Loaded && c.source.Decoded.Samples == nil && c.source.Decoded.Fault == ""
}

// A cache knows clips by their sources.
type cache struct {
	bySource map[Source]*Clip
	bytes    int
	uses     int
}

// Load returns the clip for a source, and begins to load it unless it is loaded already.
func (m *Mixer) Load(source Source) *Clip {
	return m.use(&Clip{source: source})
}

// use returns the loaded clip with the same source as c, which is c itself unless that has been freed.
func (m *Mixer) use(c *Clip) *Clip {
	if !c.kept {
		if known := m.cache.bySource[c.source]; known != nil {
			c = known
		}
	}
	m.cache.uses++
	c.lastUse = m.cache.uses
	if !c.kept {
		c.kept = true
		m.cache.bySource[c.source] = c
	}
	if c.media == nil && !c.broken {
		m.load(c)
	}
	return c
}

func (m *Mixer) load(c *Clip) {
	m.dirty = true
	if fault := c.source.knownFault(); fault != "" {
		m.loaded(c, 0, fault)
		return
	}
	c.ready = c.streamed()
	c.media = m.out.Load(&c.source, func(bytes int, fault string) { m.loaded(c, bytes, fault) })
}

func (m *Mixer) loaded(c *Clip, bytes int, fault string) {
	c.bytes += bytes
	m.cache.bytes += bytes
	c.ready, c.broken = fault == "", fault != ""
	if c.broken && !c.reported {
		c.reported = true
		m.faults = append(m.faults, c.source.explain(fault))
	}
	m.Changed()
}

// unload frees what the output holds for a clip that has no voice.
func (m *Mixer) unload(c *Clip) {
	if c.media != nil {
		c.media.Free()
	}
	m.cache.bytes -= c.bytes
	c.media, c.bytes, c.ready = nil, 0, false
}

// retryStreams lets music that failed load again, as the network may have come back.
func (m *Mixer) retryStreams() {
	for _, c := range m.cache.bySource {
		if c.streamed() && c.broken {
			m.unload(c)
			c.broken = false
		}
	}
}

// trimCache frees clips until the cache is within its bounds, or all that are left are in use.
func (m *Mixer) trimCache() {
	for len(m.cache.bySource) > maxClips || m.cache.bytes > maxLoadedBytes {
		var oldest *Clip
		for _, c := range m.cache.bySource {
			if (oldest == nil || c.lastUse < oldest.lastUse) && !m.inUse(c) {
				oldest = c
			}
		}
		if oldest == nil {
			return
		}
		m.unload(oldest)
		oldest.kept = false
		delete(m.cache.bySource, oldest.source)
	}
}

// inUse reports whether a clip has a voice, or is the latest and so may be about to.
func (m *Mixer) inUse(c *Clip) bool {
	return c.lastUse == m.cache.uses || slices.ContainsFunc(m.voices, func(v *Voice) bool { return v.clip == c })
}
