package verify

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/sys"

	"github.com/frameloop/frameloop/internal/verifier/protocol"
)

// A playing is all that one instance of the program has reported.
type playing struct {
	scene  string
	tick   int
	sizes  []Size
	values map[string]float64
	ended  bool
	fault  *Error

	paramsRead, unfinishedLoads []string

	maxMemoryBytes int
	memory         memory
	stderr         tail
	exit           error
}

type playingKey struct{}

// exportReports gives the program the functions of package protocol. They find their playing in the context.
func exportReports(ctx context.Context, runtime wazero.Runtime) error {
	tick := func(ctx context.Context, stack []uint64) {
		ctx.Value(playingKey{}).(*playing).tick = int(api.DecodeU32(stack[0]))
	}
	report := func(ctx context.Context, program api.Module, address, length uint32) {
		text, _ := program.Memory().Read(address, length) // one that is out of range says nothing
		ctx.Value(playingKey{}).(*playing).take(string(text))
	}
	_, err := runtime.NewHostModuleBuilder(protocol.Module).
		NewFunctionBuilder().WithGoFunction(api.GoFunc(tick), []api.ValueType{api.ValueTypeI32}, nil).Export("tick").
		NewFunctionBuilder().WithFunc(report).Export("report").
		Instantiate(ctx)
	return err
}

// play runs a fresh instance. By wazero's defaults, its clock and its random numbers are fake.
func (v *Verifier) play(ctx context.Context, text string, maxMemoryBytes int) *playing {
	p := &playing{values: map[string]float64{}, maxMemoryBytes: maxMemoryBytes}
	size := memoryBytes(maxMemoryBytes, len(text))
	if size < v.startBytes { // wazero cannot be refused those
		p.memory.refused = true
		return p
	}
	if p.memory.bytes, p.exit = reserve(size); p.exit != nil {
		return p
	}
	config := wazero.NewModuleConfig().WithName("").WithStdin(strings.NewReader(text)).WithStderr(&p.stderr).
		WithEnv(protocol.MaxStack, strconv.Itoa(stackBytes(maxMemoryBytes))).
		WithEnv("GOGC", "400").WithEnv("GOMEMLIMIT", strconv.Itoa(size/4*3)) // collecting is slow here, so do it seldom while there is room
	if v.static != nil {
		config = config.WithFSConfig(wazero.NewFSConfig().WithFSMount(v.static, protocol.StaticFolder))
	}
	ctx = experimental.WithMemoryAllocator(context.WithValue(ctx, playingKey{}, p), &p.memory)
	instance, err := v.runtime.InstantiateModule(ctx, v.program, config)
	if instance != nil {
		err = errors.Join(err, instance.Close(ctx))
	}
	p.exit = errors.Join(err, release(p.memory.bytes))
	return p
}

func (p *playing) take(report string) {
	kind, text, _ := strings.Cut(report, " ")
	first, second, _ := strings.Cut(text, " ")
	number := func(word string) float64 {
		n, _ := strconv.ParseFloat(word, 64) // the program has written it with FormatFloat
		return n
	}
	switch kind {
	case protocol.Scene:
		p.scene = text
	case protocol.Size:
		p.sizes = append(p.sizes, Size{number(first), number(second)})
	case protocol.Value:
		p.values[second] = number(first)
	case protocol.Param:
		p.paramsRead = append(p.paramsRead, text)
	case protocol.Loading:
		p.unfinishedLoads = append(p.unfinishedLoads, text)
	case protocol.Ended:
		p.ended = true
	case protocol.Refused:
		p.fault = &Error{Kind: ErrNotRecording, Detail: text}
	case protocol.Diverged:
		p.fault = &Error{Kind: ErrDiverged, Tick: p.tick, Detail: text}
	case protocol.Panicked:
		p.fault = &Error{Kind: ErrPanicked, Tick: p.tick, Detail: text}
	}
}

// verdict returns nil only if the program has said that the replay is whole.
func (p *playing) verdict(ctx context.Context) error {
	switch {
	case p.fault != nil:
		return p.fault
	case p.ended:
		return nil
	case p.memory.refused:
		return &Error{Kind: ErrMemory, Tick: p.tick, Detail: fmt.Sprintf("the game needs over %d bytes; see Rules.MaxMemoryBytes", p.maxMemoryBytes)}
	case strings.Contains(p.crash(), "stack overflow"):
		return &Error{Kind: ErrMemory, Tick: p.tick, Detail: fmt.Sprintf("the game's stack needs over %d bytes; see Rules.MaxMemoryBytes", stackBytes(p.maxMemoryBytes))}
	case ctx.Err() != nil:
		return timeout(ctx, p.tick)
	case !p.memory.used:
		return fmt.Errorf("verify: the program could not be started: %w", p.exit)
	}
	return &Error{Kind: ErrPanicked, Tick: p.tick, Detail: "the program ended" + p.crash()}
}

func timeout(ctx context.Context, tick int) error {
	return &Error{Kind: ErrTimeout, Tick: tick, Detail: ctx.Err().Error() + "; see Rules.Timeout", cause: ctx.Err()}
}

var crashLine = regexp.MustCompile(`(?m)^(panic|fatal error): .*`)

// crash says how the program ended, in brackets, or is empty if that is not known.
func (p *playing) crash() string {
	cause := string(crashLine.Find(p.stderr))
	if exit, ok := errors.AsType[*sys.ExitError](p.exit); ok && cause == "" {
		cause = fmt.Sprint("exit code ", exit.ExitCode())
	} else if cause == "" && p.exit != nil {
		cause, _, _ = strings.Cut(p.exit.Error(), "\n")
	}
	if cause == "" {
		return ""
	}
	return " (" + cause + ")"
}

// A tail keeps the end of what is written to it: enough for a panic and its stack.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	const kept = 32 << 10
	*t = append(*t, data[max(0, len(data)-kept):]...)
	*t = (*t)[max(0, len(*t)-kept):]
	return len(data), nil
}
