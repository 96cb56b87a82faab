package frametest_test

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/frameloop/frameloop"
)

// These games are for Explore, and unlike the examples. Each is sound unless it is given the name of a fault.

// A dungeon is played in turns, and keeps its things in maps. Each floor is a fresh scene, by way of a saved value.
type dungeon struct {
	env    *frameloop.Env
	fault  string
	floor  int
	hero   square
	things map[square]rune
	bag    map[string]int
}

type square struct{ x, y int }

var dungeonRows = strings.Fields(`
	#####################
	#@..#.......#......k#
	#.#.#.#####.#.#######
	#.#...#...#.#.......#
	#.#####.#.#.#######.#
	#.#...#.#...........#
	#D#.#.#.#############
	#...#.......#>......#
	#.#########.#######.#
	#.........#.........#
	#####################`)

func newDungeon(fault string) func(*frameloop.Env) *dungeon {
	return func(env *frameloop.Env) *dungeon {
		d := &dungeon{env: env, fault: fault, things: map[square]rune{}, bag: map[string]int{}}
		floor, _ := env.Store("dungeon").Get("floor")
		d.floor, _ = strconv.Atoi(floor)
		for y, row := range dungeonRows {
			for x, letter := range row {
				if letter == '@' {
					d.hero = square{x, y}
				} else if letter != '.' && letter != '#' {
					d.things[square{x, y}] = letter
				}
			}
		}
		return d
	}
}

func (d *dungeon) Update(t frameloop.Tick) {
	to := d.hero
	d.things[square{}] = 0
	switch in := t.Input; {
	case in.Pressed(frameloop.KeyLeft):
		to.x--
	case in.Pressed(frameloop.KeyRight):
		to.x++
	case in.Pressed(frameloop.KeyUp):
		to.y--
	case in.Pressed(frameloop.KeyDown):
		to.y++
	case in.Pressed(frameloop.KeyR):
		d.env.Restart()
		d.things = nil // as no tick follows
		return
	case d.things[to] == '>' && in.Pressed(frameloop.KeyEnter):
		_ = d.env.Store("dungeon").Set("floor", strconv.Itoa(d.floor+1))
		d.env.Restart()
	}
	switch thing := d.things[to]; {
	case dungeonRows[to.y][to.x] == '#', thing == 'D' && d.bag["key"] == 0:
		return
	case thing == 'k':
		d.bag["key"]++
		delete(d.things, to)
		if d.fault == "second floor" && d.floor > 0 {
			panic("there is no second key")
		}
	case thing == 'D' && d.fault == "door":
		panic("the door has no hinges")
	}
	d.hero = to
}

func (d *dungeon) Draw(c *frameloop.Canvas, _ frameloop.Frame) {
	for at := range d.things { // in any order, which is no fault in Draw
		c.FillRect(20*float64(at.x), 20*float64(at.y), 20, 20, frameloop.White)
	}
}

// A shop is screens behind an interface, for the mouse and for text. Its till counts in a closure.
type shop struct {
	fault  string
	screen interface{ use(*shop, frameloop.Input) }
	name   string
	coins  int
	shelf  [4][6]int
	label  string `frameloop:"-"`
}

type (
	lobby   struct{ depth int }
	sign    struct{}
	counter struct{ from *int }
)

func newShop(fault string) func(*frameloop.Env) *shop {
	return func(env *frameloop.Env) *shop {
		s, days := &shop{fault: fault, screen: &lobby{}, coins: 5}, 0
		env.Every(time.Second, func() {
			if days++; days%3 == 0 {
				s.coins++
			}
		})
		return s
	}
}

func (s *shop) Update(t frameloop.Tick) { s.screen.use(s, t.Input) }

func (l *lobby) button() (x, y float64) { return 80 + 230*float64(l.depth), 300 - 110*float64(l.depth) }

func (l *lobby) use(s *shop, in frameloop.Input) {
	x, y := in.Pointer()
	switch left, top := l.button(); {
	case !in.Pressed(frameloop.PointerPrimary):
	case x < left || x > left+24 || y < top || y > top+16:
		l.depth = 0
	case l.depth < 2:
		l.depth++
	default:
		s.screen = sign{}
	}
}

func (sign) use(s *shop, in frameloop.Input) {
	for _, r := range in.Typed() {
		switch {
		case r == '\b' && (s.name != "" || s.fault == "backspace"):
			s.name = s.name[:len(s.name)-1]
		case r == '\n' && len(s.name) > 2:
			s.screen = &counter{}
		case r > ' ' && r < 0x7f && len(s.name) < 8:
			s.name += string(r)
		}
	}
}

func (c *counter) use(s *shop, in frameloop.Input) {
	x, y := in.Pointer()
	column, row := int(math.Floor(x/125)), int(math.Floor(y/100))
	switch {
	case s.fault != "drag" && (column < 0 || column > 5 || row < 0 || row > 3):
	case in.Pressed(frameloop.PointerPrimary):
		c.from = &s.shelf[row][column]
	case in.Held(frameloop.PointerPrimary) && c.from != nil && c.from != &s.shelf[row][column] && (s.coins > 0 || s.fault == "debt"):
		s.coins--
		s.shelf[row][column]++
		c.from = nil
	}
}

func (s *shop) Draw(c *frameloop.Canvas, _ frameloop.Frame) {
	s.label = strconv.Itoa(s.coins) + " coins"
	c.Text(s.label, 10, 10, frameloop.TextStyle{}, frameloop.White)
	if l, inLobby := s.screen.(*lobby); inLobby {
		x, y := l.button()
		c.FillRect(x, y, 24, 16, frameloop.White)
	}
}

func checkShop(s *shop) error {
	if s.coins < 0 {
		return errors.New("the shop is in debt")
	}
	return nil
}

// A duel is for two pads, in a world that is one unit wide.
type duel struct {
	fault  string
	ships  map[int]*ship
	rounds []int
}

type ship struct {
	at, aim [2]float32
	foe     *ship
	charge  int
}

func newDuel(fault string) func(*frameloop.Env) *duel {
	return func(*frameloop.Env) *duel { return &duel{fault: fault, ships: map[int]*ship{}} }
}

func (d *duel) Update(t frameloop.Tick) {
	for pad := range 2 {
		if d.ships[pad] == nil && t.Input.Pad(pad).Pressed(frameloop.PadStart) {
			d.ships[pad] = &ship{at: [2]float32{float32(pad), 0.5}}
		}
	}
	if len(d.ships) < 2 {
		return
	}
	pads := slices.Sorted(maps.Keys(d.ships))
	if d.fault == "order" {
		pads = slices.Collect(maps.Keys(d.ships))
	}
	for _, pad := range pads {
		s, in := d.ships[pad], t.Input.Pad(pad)
		s.foe = d.ships[1-pad]
		x, y := in.LeftStick()
		s.at = [2]float32{max(0, min(s.at[0]+float32(x)/100, 1)), max(0, min(s.at[1]+float32(y)/100, 1))}
		dx, dy := s.foe.at[0]-s.at[0], s.foe.at[1]-s.at[1]
		if distance := float32(math.Hypot(float64(dx), float64(dy))); distance > 0 || d.fault == "corner" {
			s.aim = [2]float32{dx / distance, dy / distance}
		}
		if s.charge++; !in.Held(frameloop.PadR2) {
			s.charge = 0
		}
		if s.charge == 90 {
			d.rounds = append(d.rounds, pad)
		}
	}
}

func (d *duel) Draw(c *frameloop.Canvas, _ frameloop.Frame) {
	if len(d.rounds) > 0 && d.fault == "trophy" {
		c.Text([]string{"one", "two"}[len(d.rounds)-1], 0, 0, frameloop.TextStyle{}, frameloop.White)
	}
}
