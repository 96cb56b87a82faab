package verifying

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/frameloop/frameloop/internal/options"
	"github.com/frameloop/frameloop/internal/tool/cli"
	"github.com/frameloop/frameloop/verify"
)

// RuleFlags defines a flag for each rule, and returns the rules that they set.
func RuleFlags(flags *flag.FlagSet) *verify.Rules {
	r := &verify.Rules{Params: map[string]string{}, Saved: map[verify.Key]string{}}
	number := func(name, usage string, allowed options.Range, set func(float64)) {
		flags.Func(name, usage, func(text string) error {
			n, err := strconv.ParseFloat(text, 64)
			if err != nil || !(allowed.Min <= n && n <= allowed.Max) || allowed.Whole && n != math.Trunc(n) {
				return fmt.Errorf("use a number from %.0f to %.0f", allowed.Min, allowed.Max)
			}
			set(n)
			return nil
		})
	}
	pair := func(name, usage string, set func(name, value string) error) {
		flags.Func(name, usage, func(text string) error {
			name, value, found := strings.Cut(text, "=")
			if !found {
				return errors.New(`put "=" between the name and the value`)
			}
			return set(name, value)
		})
	}
	list := func(name, what string, names *[]string) {
		flags.Func(name, "allow any value for the "+what+" in a `LIST`, or with * for all", func(text string) error {
			*names = append(*names, strings.Split(text, ",")...)
			return nil
		})
	}
	whole := func(most float64) options.Range { return options.Range{Min: 1, Max: most, Whole: true} }

	number("seed", "require the seed `N`", options.Range{Max: math.MaxUint32, Whole: true}, func(n float64) { r.Seed = new(uint32(n)) })
	number("tick-rate", "require `N` ticks a second, and not 60", options.Range{Min: 1, Max: options.MaxTickRate}, func(n float64) { r.TickRate = n })
	number("max-ticks", "allow `N` ticks, and not an hour's", whole(math.MaxInt32), func(n float64) { r.MaxTicks = int(n) })
	number("max-mb", "allow a recording of `N` MB, and not 16", whole(64), func(n float64) { r.MaxBytes = int(n) << 20 })
	number("max-memory-mb", "allow the game `N` MB of memory, and not 256", whole(2047), func(n float64) { r.MaxMemoryBytes = int(n) << 20 })
	flags.StringVar(&r.Scene, "scene", "", "require the scene `NAME`, and not the first")
	flags.BoolVar(&r.AllowScene, "allow-scene", false, "allow any scene")
	flags.BoolVar(&r.AllowTickRate, "allow-tick-rate", false, "allow any tick rate, and a variable step")
	flags.BoolVar(&r.AllowSteps, "allow-steps", false, "allow ticks during a pause")
	flags.Func("allow-failed-loads", "allow the folders in a `LIST`, or with * all, to fail to load", func(text string) error {
		r.AllowFailedLoads = append(r.AllowFailedLoads, strings.Split(text, ",")...)
		return nil
	})
	flags.BoolVar(&r.AllowAnswers, "allow-answers", false, "allow any answers to the game's requests")
	list("allow-params", "parameters", &r.AllowParams)
	list("allow-query", "names of the page's query", &r.AllowQuery)
	list("allow-saved", "saved keys", &r.AllowSaved)
	list("allow-messages", "messages", &r.AllowMessages)
	flags.Func("timeout", "the `SECONDS` after which a run is refused (default: 60, and half of its game time)", func(text string) error {
		var seconds cli.Seconds
		err := seconds.Set(text)
		r.Timeout = seconds.Duration()
		return err
	})
	flags.Func("size", "require the page to give the size `WxH`, where 0 leaves a side to the scene", func(text string) error {
		r.Size = new(verify.Size)
		if _, err := fmt.Sscanf(strings.Replace(text, "x", " ", 1), "%g %g", &r.Size.Width, &r.Size.Height); err != nil {
			return errors.New("write it as 480x640")
		}
		return nil
	})
	pair("param", "require a parameter, as `NAME=VALUE`; may repeat", func(name, value string) error {
		r.Params[name] = value
		return nil
	})
	pair("message", "require a message, as `NAME=DATA`; may repeat, in order", func(name, data string) error {
		r.Messages = append(r.Messages, verify.Message{Name: name, Data: data})
		return nil
	})
	pair("saved", "require a saved value, as `GAME:KEY=VALUE`; may repeat", func(name, value string) error {
		game, key, found := strings.Cut(name, ":")
		if !found {
			return errors.New(`put ":" between the name that Env.Store gets and the key`)
		}
		r.Saved[verify.Key{Game: game, Key: key}] = value
		return nil
	})
	pair("answer", "require the answer 200 to the Nth request, as `N=BODY`; may repeat", func(number, body string) error {
		request, err := strconv.Atoi(number)
		if err != nil || request < 1 {
			return errors.New("the requests count from 1")
		}
		r.Answers = append(r.Answers, verify.Answer{Request: request, Status: 200, Body: body})
		return nil
	})
	return r
}
