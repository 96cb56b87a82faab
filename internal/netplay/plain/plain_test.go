package plain_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/frameloop/frameloop/internal/dev/seeded"
	"github.com/frameloop/frameloop/internal/netplay/plain"
)

type mixed struct {
	On     bool
	Wide   int64
	Narrow [2]int8
	Keys   uint16
	Count  uint
	Aim    struct {
		X float32
		Y float64
	}
	Middle int32
}

func TestAnyInputComesBackEqualAndAnyBytesGiveAValidOne(t *testing.T) {
	codec, err := plain.New[mixed]()
	if err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		input := rapid.Make[mixed]().Draw(t, "input")
		if math.IsInf(float64(input.Aim.X)+input.Aim.Y, 0) {
			input.Aim.X, input.Aim.Y = 0, 0
		}
		if got := codec.Decode(codec.Encode(&input)); got != input {
			t.Errorf("got %+v", got)
		}
		made := codec.Decode(string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes")))
		if got := codec.Decode(codec.Encode(&made)); got != made {
			t.Errorf("%+v comes back as %+v", made, got)
		}
	})
}

func TestUsualValuesAreShort(t *testing.T) {
	type pad struct {
		X, Y float64
		Fire bool
	}
	codec, _ := plain.New[pad]()
	for input, want := range map[pad]int{{}: 0, {X: math.Inf(1), Y: math.NaN()}: 0, {Fire: true}: 3, {X: 1}: 3, {X: -1, Y: 0.5, Fire: true}: 7} {
		if got := len(codec.Encode(&input)); got != want {
			t.Errorf("%+v takes %d bytes, want %d", input, got, want)
		}
	}
}
