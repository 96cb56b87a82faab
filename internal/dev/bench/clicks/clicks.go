// Package clicks makes the track by which the benchmark tells what is being heard. listener.ts reads it.
package clicks

// Samples returns 150 seconds with a pulse of 20 ms in each quarter of a second. Its height tells which of 32 it is.
func Samples(perSecond int) []float32 {
	samples := make([]float32, 150*perSecond)
	for i := range samples {
		if pulse, within := i/(perSecond/4), i%(perSecond/4); within < perSecond/50 {
			samples[i] = float32(16+pulse%32) / 256 // low, or a limiter would act on the edge
		}
	}
	return samples
}
