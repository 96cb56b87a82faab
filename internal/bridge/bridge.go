// Package bridge lets a public type hold something for this module's other packages, with no exported name.
package bridge

// A Field is embedded in the public type, under an unexported alias. It takes no space.
type Field[T any] struct{}

func (Field[T]) value() (zero T) { return zero }

// Get returns the T of a type that embeds a Field. It has no state, and is there for its methods.
func Get[T any](owner interface{ value() T }) T { return owner.value() }
