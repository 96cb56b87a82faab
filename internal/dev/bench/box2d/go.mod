module github.com/frameloop/frameloop/internal/dev/bench/box2d

go 1.26.0

require (
	github.com/ByteArena/box2d v1.0.2
	github.com/frameloop/frameloop v0.0.0
)

require github.com/pmezard/go-difflib v1.0.0 // indirect

replace github.com/frameloop/frameloop => ../../../..
