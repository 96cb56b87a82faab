package bench

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/frameloop/frameloop/internal/dev/testplayer"
	"github.com/frameloop/frameloop/internal/loop"
	"github.com/frameloop/frameloop/internal/netplay/wire"
	"github.com/frameloop/frameloop/internal/tool/bundle"
)

// A hosted is "frameloop host" with its default limits, in a process of its own.
type hosted struct {
	*exec.Cmd
	runner *Runner
	url    string
}

// withHost starts one, and stops it when f returns. It then returns the processor time that it took.
func (r *Runner) withHost(f func(hosted) error) (time.Duration, error) {
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(dir)
	program := filepath.Join(dir, "frameloop")
	if out, err := exec.CommandContext(r.ctx, "go", "build", "-o", program, bundle.Module+"/cmd/frameloop").CombinedOutput(); err != nil {
		return 0, fmt.Errorf("%w\n%s", err, out)
	}
	h := hosted{Cmd: exec.CommandContext(r.ctx, program, "host", "--behind-proxy", "--addr", "0", dir), runner: r}
	out, err := h.StdoutPipe()
	if err := cmp.Or(err, bundle.Files{bundle.PageName: nil}.Write(dir), h.Start()); err != nil {
		return 0, err
	}
	line, _ := bufio.NewReader(out).ReadString('\n') // with no address, nobody can join
	h.url = strings.TrimSpace(line[strings.LastIndex(line, " ")+1:])
	err = errors.Join(f(h), h.Process.Signal(os.Interrupt), h.Wait())
	return h.ProcessState.UserTime() + h.ProcessState.SystemTime(), err
}

func (h hosted) residentMB() (float64, error) {
	out, err := exec.CommandContext(h.runner.ctx, "ps", "-o", "rss=", "-p", strconv.Itoa(h.Process.Pid)).Output()
	if err != nil {
		return 0, err
	}
	kb, err := strconv.ParseFloat(strings.TrimSpace(string(out)), 64)
	return kb / 1000, err
}

// fill seats four players in a room. Each room claims an address of its own.
func (h hosted) fill(room int) (players []*testplayer.Player, _ error) {
	header := http.Header{"X-Forwarded-For": {fmt.Sprintf("127.1.%d.%d", room/256, room%256)}}
	for range 4 {
		p, err := testplayer.Join(h.runner.ctx, h.url+"rooms/"+strconv.Itoa(room), nil, header)
		if err != nil {
			return nil, err
		}
		players = append(players, p)
	}
	return players, nil
}

// A relayLoad is what some rooms of four have cost.
type relayLoad struct {
	delaysMs  series // from one player to another, in order of size
	processor time.Duration
	idleMB    float64
	addedMB   float64 // to those
}

func (r *Runner) loadRelay(rooms int) (load relayLoad, err error) {
	const length = 20 * time.Second
	load.processor, err = r.withHost(func(h hosted) error {
		idleMB, err := h.residentMB()
		var players []*testplayer.Player
		for room := 0; room < rooms && err == nil; room++ {
			var four []*testplayer.Player
			four, err = h.fill(room)
			players = append(players, four...)
		}
		if err != nil {
			return err
		}
		var all sync.WaitGroup
		began, delays, faults := time.Now(), make([]series, len(players)), make([]error, 2*len(players))
		for i, p := range players {
			defer p.Close()
			all.Go(func() { faults[2*i] = sendInputs(p, began, length) })
			all.Go(func() { delays[i], faults[2*i+1] = timeInputs(p, began) })
		}
		all.Wait()
		busyMB, err := h.residentMB()
		load.idleMB = idleMB
		load.delaysMs, load.addedMB = slices.Sorted(slices.Values(slices.Concat(delays...))), busyMB-idleMB
		return cmp.Or(append(faults, err)...)
	})
	return load, err
}

// sendInputs sends eight a second, as a busy player at the keys does, and a game's four pings. Each input has the
// time at which it left, but for the last, which is empty.
func sendInputs(p *testplayer.Player, began time.Time, length time.Duration) (err error) {
	const gap = time.Second / 8
	next := began.Add(rand.N(gap))
	for n := 0; n < int(length/gap) && err == nil; n++ {
		time.Sleep(time.Until(next))
		next = next.Add(gap)
		if err = p.Press(wire.Pack(uint64(time.Since(began)))); err == nil && n%2 == 0 {
			err = p.Send(wire.Record{Kind: wire.Ping})
		}
	}
	return cmp.Or(err, p.Press(""))
}

// timeInputs times those of the other three players, up to their last.
func timeInputs(p *testplayer.Player, began time.Time) (delaysMs series, _ error) {
	for playing := 4; playing > 0; {
		input, err := p.Await(wire.Input)
		var sent uint64
		switch {
		case err != nil:
			return nil, err
		case !wire.Unpack(input.Data, &sent):
			playing--
		case input.Seat != p.Seat:
			delaysMs = append(delaysMs, loop.Ms(time.Since(began)-time.Duration(sent)))
		}
	}
	return delaysMs, nil
}

func relayUnderLoad(r *Runner) (row, error) {
	const mostMs, mostTimes = 20, 12
	few, err := r.loadRelay(25)
	if err != nil {
		return row{}, err
	}
	many, err := r.loadRelay(250)
	if err != nil {
		return row{}, err
	}
	slowMs := many.delaysMs[len(many.delaysMs)*99/100]
	processor, memory := float64(many.processor)/float64(few.processor), many.addedMB/few.addedMB
	return row{
		measure: "A relay with 250 rooms of four: 99% of inputs, and its processor time and memory against 25 rooms",
		target:  fmt.Sprintf("≤ %d ms; ≤ %d× each", mostMs, mostTimes), missed: slowMs > mostMs || max(processor, memory) > mostTimes,
		result: fmt.Sprintf("%.1f ms; %s× and %s×", slowMs, formatRatio(processor), formatRatio(memory)),
		detail: fmt.Sprintf("a median of %.2f ms over %d inputs; %.1f s against %.1f s; %.0f MB against %.1f MB, beyond the %.0f MB of an idle relay",
			many.delaysMs.median(), len(many.delaysMs), many.processor.Seconds(), few.processor.Seconds(), many.addedMB, few.addedMB, few.idleMB),
	}, nil
}

func relayOverTime(r *Runner) (row, error) {
	const matches, early = 10_000, 1000
	want := atMost(1.25)
	var earlyMB, lateMB float64
	_, err := r.withHost(func(h hosted) (err error) {
		for room := 0; room < matches && err == nil; room++ {
			var players []*testplayer.Player
			players, err = h.fill(room)
			for _, p := range players {
				err = cmp.Or(err, p.Press("jump"))
				p.Leave()
			}
			if room == early && err == nil {
				earlyMB, err = h.residentMB()
			}
		}
		if err == nil {
			lateMB, err = h.residentMB()
		}
		return err
	})
	return row{
		measure: "A relay's memory after 10,000 matches of four, against after 1,000", target: want.text, missed: !want.met(lateMB / earlyMB),
		result: formatRatio(lateMB/earlyMB) + "×", detail: fmt.Sprintf("%.1f MB against %.1f MB", lateMB, earlyMB),
	}, err
}
