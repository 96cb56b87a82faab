package frametest

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/internal/input"
)

// A player makes up moves from the input that a scene has asked about.
type player struct {
	random *rand.Rand
	known  []string // all the buttons that the scene has ever asked about
}

// A situation is what a player can tell of a game at one moment.
type situation struct {
	asked         input.Asked
	paused        bool
	width, height float64
	sights        *sights // of this moment or an earlier one, or nil
}

// sights are the things in a picture that a player might click or type.
type sights struct {
	texts, shapes []Box
	words         []string
}

func sightsOf(p Picture, width, height float64) *sights {
	const most = 200
	s := new(sights)
	for _, shape := range slices.Backward(p.Shapes) { // buttons are drawn last
		box := Box{shape.X, shape.Y, shape.Width, shape.Height}
		switch x, y := shape.Center(); {
		case x < 0 || y < 0 || x >= width || y >= height:
		case shape.Kind == Text && len(s.texts) < most:
			s.texts, s.words = append(s.texts, box), append(s.words, strings.Fields(shape.Text)...)
		case len(s.shapes) < most:
			s.shapes = append(s.shapes, box)
		}
	}
	return s
}

// anyKeys are for a scene that asks for all keys.
var anyKeys = func() []string {
	keys := strings.Fields("Space Enter Escape Backspace ArrowUp ArrowDown ArrowLeft ArrowRight ShiftLeft PadA")
	for _, letter := range "ABCDEFGHIJKLMNOPQRSTUVWXYZ" {
		keys = append(keys, "Key"+string(letter))
	}
	for _, digit := range "0123456789" {
		keys = append(keys, "Digit"+string(digit))
	}
	return keys
}()

var (
	oddTexts = []string{
		"\n", "\n", "\n", "\b", "\b", "\b\b\b\b\b\b", " ", "0", "-1", "99999999999999999999", "é", "日本語", "🙂", `"%<&\`, strings.Repeat("Ab ", 30),
	}
	windows = []point{{320, 568}, {568, 320}, {390, 844}, {844, 390}, {1280, 720}, {2560, 1080}, {800, 800}, {200, 150}}
)

func (p *player) chance(share float64) bool { return p.random.Float64() < share }

func oneOf[T any](p *player, items []T) T { return items[p.random.IntN(len(items))] }

func (p *player) learn(asked input.Asked) {
	for _, name := range asked.Buttons {
		if i, known := slices.BinarySearch(p.known, name); !known {
			p.known = slices.Insert(p.known, i, name)
		}
	}
}

// next returns a move that may follow another.
func (p *player) next(last *move, s *situation) move {
	m := move{frames: p.length(s), mouse: last.mouse, pad: last.pad}
	if p.chance(0.5) { // go on with most of it
		m.held = slices.DeleteFunc(slices.Clone(last.held), func(button) bool { return p.chance(0.25) })
		m.fingers, m.sticks = last.fingers, last.sticks
	}
	p.useButtons(&m, s)
	if s.asked.Pointer {
		p.usePointer(&m, s)
	}
	if s.asked.Pads && p.chance(0.1) {
		m.pad, m.sticks = p.padNumber(), [2]point{p.stick(), p.stick()}
		if trigger := (button{oneOf(p, []frameloop.Key{frameloop.PadL2, frameloop.PadR2}), m.pad}); p.chance(0.3) && !slices.Contains(m.held, trigger) {
			m.held = append(m.held, trigger) // a scene can read its pull without naming it
		}
	}
	if s.asked.Wheel && p.chance(0.2) {
		distance := oneOf(p, []float64{-1200, -120, -3, 3, 120, 1200})
		m.wheel = oneOf(p, []point{{0, distance}, {0, distance}, {distance, 0}})
	}
	if s.asked.Text && p.chance(0.5) {
		m.text = p.text(s)
	}
	switch {
	case s.paused && p.chance(0.3):
		m.event = resume
	case p.chance(0.03):
		m.event, m.window = oneOf(p, []event{pause, hide, blur, resize, resize}), oneOf(p, windows)
	}
	return m
}

// length is mostly that of a step or a jump, and now and then that of a long wait.
func (p *player) length(s *situation) (frames int) {
	switch {
	case s.paused:
		return 2
	case p.chance(0.03):
		return 60 + p.random.IntN(240)
	}
	return 1 + p.random.IntN(oneOf(p, []int{4, 16, 32, 48}))
}

func (p *player) useButtons(m *move, s *situation) {
	const mostHeld = 4
	for share := 0.7; p.chance(share) && len(m.held) < mostHeld; share /= 2 {
		if b := p.button(s); b.key != "" && !slices.Contains(m.held, b) {
			m.held = append(m.held, b)
		}
	}
	switch {
	case p.chance(0.2): // once
		m.tapped = make([]button, m.frames)
		m.tapped[0] = p.button(s)
	case p.chance(0.25): // all the way, so that it comes at each place on it
		m.tapped = make([]button, 1+p.random.IntN(4))
		m.tapped[0] = p.button(s)
	}
}

// button returns the zero button if the scene has asked about none.
func (p *player) button(s *situation) button {
	names := s.asked.Buttons
	switch {
	case s.asked.AnyKey && (len(names) == 0 || p.chance(0.5)):
		names = anyKeys
	case len(names) == 0 || p.chance(0.1):
		names = p.known
	}
	if len(names) == 0 {
		return button{}
	}
	b := button{key: frameloop.Key(oneOf(p, names))}
	if padBit(b.key) != 0 {
		b.pad = p.padNumber()
	}
	return b
}

func (p *player) padNumber() int { return oneOf(p, []int{0, 0, 0, 0, 0, 1, 1, 2, 3}) }

func (p *player) stick() point {
	if p.chance(0.3) {
		return point{}
	}
	tilts := []float64{-1, -1, -0.7, -0.3, 0, 0, 0, 0.3, 0.7, 1, 1}
	return point{oneOf(p, tilts), oneOf(p, tilts)}
}

// usePointer points more often in a scene that has few keys.
func (p *player) usePointer(m *move, s *situation) {
	if !p.chance(0.2 + 0.8/(1+float64(len(s.asked.Buttons))/6)) {
		return
	}
	primary := button{key: frameloop.PointerPrimary}
	switch roll := p.random.IntN(10); {
	case roll < 5: // click
		m.held = slices.DeleteFunc(m.held, func(b button) bool { return b == primary })
		m.mouse, m.fingers, m.tapped = p.target(s), nil, make([]button, m.frames)
		m.tapped[0] = primary
	case roll < 8: // point, press or drag
		m.mouse, m.glides = p.target(s), p.chance(0.4)
		if roll > 5 && !slices.Contains(m.held, primary) {
			m.held = append(m.held, primary)
		}
	default:
		m.fingers, m.glides = nil, true
		for range oneOf(p, []int{0, 1, 1, 2, 3}) {
			m.fingers = append(m.fingers, p.target(s))
		}
	}
}

// target is mostly something in the picture. It may lie outside the canvas, where only a drag gets.
func (p *player) target(s *situation) point {
	const margin = 20
	box := Box{Width: s.width, Height: s.height}
	switch seen := s.sights; {
	case p.chance(0.1):
		box = Box{-margin, -margin, s.width + 2*margin, s.height + 2*margin}
	case seen != nil && len(seen.texts) > 0 && p.chance(0.3):
		box = oneOf(p, seen.texts)
	case seen != nil && len(seen.shapes) > 0 && p.chance(0.6):
		box = oneOf(p, seen.shapes)
	}
	across, down := 0.5, 0.5
	if box.Width > s.width/2 || p.chance(0.5) {
		across, down = p.random.Float64(), p.random.Float64()
	}
	return point{math.Floor(box.X + across*box.Width), math.Floor(box.Y + down*box.Height)}
}

func (p *player) text(s *situation) string {
	const characters = "abcdefghijklmnopqrstuvwxyzABCZ0123456789"
	switch {
	case s.sights != nil && len(s.sights.words) > 0 && p.chance(0.25):
		return oneOf(p, s.sights.words) + oneOf(p, []string{"", "\n"})
	case p.chance(0.5):
		return oneOf(p, oddTexts)
	}
	return string(oneOf(p, []byte(characters)))
}
