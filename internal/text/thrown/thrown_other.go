//go:build !js

package thrown

// Text is err.Error(). Only a browser has exceptions to take care of.
func Text(err error) string { return err.Error() }
