//go:build !frameloop_inspect

package mount

// offerInspection does nothing in a published game. See inspect_js.go.
func (*host) offerInspection() {}
