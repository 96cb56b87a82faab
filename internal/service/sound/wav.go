package sound

import "io"

// wavPerSecond returns the sample rate of a WAV file, or 0 for another file or a rate that not every browser takes.
func wavPerSecond(file io.ReaderAt) int {
	const maxChunks = 32
	var head [16]byte // a chunk's name and size and, if it is the format, its kind, channels and rate
	number := func(at int) int {
		return int(head[at]) | int(head[at+1])<<8 | int(head[at+2])<<16 | int(head[at+3])<<24
	}
	read := func(at int) bool {
		n, _ := file.ReadAt(head[:], int64(at))
		return n == len(head)
	}
	if !read(0) || string(head[8:12]) != "WAVE" {
		return 0
	}
	for at, chunks := 12, 0; chunks < maxChunks && read(at); chunks++ {
		if perSecond := number(12); string(head[:4]) == "fmt " && minPerSecond <= perSecond && perSecond <= maxPerSecond {
			return perSecond
		}
		at += 8 + number(4) + number(4)%2 // chunks are padded to an even length
	}
	return 0
}
