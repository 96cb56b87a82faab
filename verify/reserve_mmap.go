//go:build linux || darwin

package verify

import "syscall"

// reserve returns zeros that take no memory until they are written to, and that release gives back at once.
func reserve(size int) ([]byte, error) {
	return syscall.Mmap(-1, 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON|syscall.MAP_NORESERVE)
}

func release(bytes []byte) error { return syscall.Munmap(bytes) }
