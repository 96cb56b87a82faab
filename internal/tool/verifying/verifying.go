// Package verifying is the command "frameloop verify".
package verifying

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"slices"

	"github.com/frameloop/frameloop/internal/tool/bundle"
	"github.com/frameloop/frameloop/internal/tool/cli"
	"github.com/frameloop/frameloop/internal/tool/diagnose"
	"github.com/frameloop/frameloop/verify"
)

// A Source gives a verifier program, and the game's package if it was built from that.
type Source func() (program []byte, game *bundle.Package, err error)

// Run verifies the recording in a file, and prints the outcome. A refusal is the exit code 1.
func Run(ctx context.Context, file string, rules verify.Rules, asJSON bool, out io.Writer, source Source) error {
	recording, err := os.Open(file)
	if err != nil {
		return fmt.Errorf("%w; name a file that holds a recording", err)
	}
	defer recording.Close()
	program, game, err := source()
	if err != nil {
		return err
	}
	verifier, err := verify.New(ctx, program)
	if err != nil {
		return err
	}
	defer verifier.Close()

	result, err := verifier.Run(ctx, recording, rules)
	refusal, refused := errors.AsType[*verify.Error](err)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil && !refused:
		return err
	case asJSON:
		if err := json.NewEncoder(out).Encode(newReport(result, refusal)); err != nil {
			return err
		}
	case refused:
		fmt.Fprintln(out, "Refused:", cli.Printable(refusal.Error()))
		if errors.Is(refusal, verify.ErrDiverged) && refusal.Line == 0 && game != nil {
			diagnose.Print(ctx, out, *game, file, refusal.Tick)
		} else if errors.Is(refusal, verify.ErrDiverged) {
			fmt.Fprintln(out, diagnose.Advice)
		}
	default:
		fmt.Fprintf(out, "Accepted: %d ticks of %q, with the seed %d.\n", result.Ticks, result.Scene, result.Seed)
		for _, name := range slices.Sorted(maps.Keys(result.Values)) {
			fmt.Fprintf(out, "  %s = %v\n", cli.Printable(name), result.Values[name])
		}
	}
	if refused {
		return cli.Exit(1)
	}
	return nil
}

// A report is the JSON output. A refused run has no ticks and no values.
type report struct {
	Accepted bool                `json:"accepted"`
	Ticks    int                 `json:"ticks"`
	Values   map[string]*float64 `json:"values"` // null for NaN and the infinities, which JSON lacks
	Scene    string              `json:"scene"`
	Seed     uint32              `json:"seed"`
	Pauses   int                 `json:"pauses"`
	Sizes    [][2]float64        `json:"sizes"`
	Refusal  *refusal            `json:"refusal,omitempty"`
}

type refusal struct {
	Kind   string `json:"kind"`
	Line   int    `json:"line"`
	Tick   int    `json:"tick"`
	Detail string `json:"detail"`
}

func newReport(result verify.Result, err *verify.Error) report {
	r := report{
		Accepted: err == nil, Ticks: result.Ticks, Values: map[string]*float64{},
		Scene: result.Scene, Seed: result.Seed, Pauses: result.Pauses, Sizes: [][2]float64{},
	}
	for name, value := range result.Values {
		if r.Values[name] = nil; !math.IsNaN(value) && !math.IsInf(value, 0) {
			r.Values[name] = &value
		}
	}
	for _, size := range result.Sizes {
		r.Sizes = append(r.Sizes, [2]float64{size.Width, size.Height})
	}
	if err != nil {
		r.Refusal = &refusal{Kind: err.Kind.Error(), Line: err.Line, Tick: err.Tick, Detail: err.Detail}
	}
	return r
}
