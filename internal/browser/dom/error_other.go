//go:build !js

package dom

// ErrorText is err.Error(). Only a browser has exceptions to take care of.
func ErrorText(err error) string { return err.Error() }
