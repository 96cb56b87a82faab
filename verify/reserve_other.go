//go:build !linux && !darwin

package verify

func reserve(size int) ([]byte, error) { return make([]byte, size), nil }
func release([]byte) error             { return nil }
