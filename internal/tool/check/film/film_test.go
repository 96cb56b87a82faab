package film

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"
)

// A scene paints a frame, which has a number and a time.
type scene func(p *Picture, frame int, seconds float64)

func filmOf(hz float64, scenes ...scene) *Film {
	f := &Film{Hz: hz}
	for frame := 0; float64(frame) <= 2.25*hz; frame++ {
		if hz != 60 && frame > 0 && int(float64(frame)*30/hz) == int(float64(frame-1)*30/hz) {
			continue
		}
		shot := Shot{float64(frame) / hz, new(Picture)}
		for _, paint := range scenes {
			paint(shot.Picture, frame, shot.Seconds)
		}
		f.Shots = append(f.Shots, shot)
	}
	return f
}

// box paints a square with soft sides, so that it can move by less than a pixel.
func box(p *Picture, left float64, top, size int) {
	for x := max(0, int(left)); x <= min(int(left)+size, Width-1); x++ {
		cover := min(float64(x+1), left+float64(size)) - max(float64(x), left)
		for y := top; y < top+size; y++ {
			p[y*Width+x] = pixel{uint8(255 * max(cover, 0))}
		}
	}
}

// mover goes along a row, and round again. Its clock says how far it has got, in seconds.
func mover(top, size int, perSecond float64, clock func(frame int, seconds float64) float64) scene {
	return func(p *Picture, frame int, seconds float64) {
		box(p, math.Mod(10+perSecond*clock(frame, seconds), Width-20), top, size)
	}
}

func timed(_ int, seconds float64) float64  { return seconds }
func perFrame(frame int, _ float64) float64 { return float64(frame) / 60 }

// sparks are the same at equal frames, as with seeded random numbers.
func sparks(count int) scene {
	return func(p *Picture, frame int, _ float64) {
		random := rand.New(rand.NewPCG(1, uint64(frame)))
		for range count {
			box(p, 300*random.Float64(), 120+random.IntN(70), 2)
		}
	}
}

func TestAGameThatKeepsTimeNeverDiffers(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for range 6 {
		size, perSecond, count := 3+random.IntN(30), 10+100*random.Float64(), random.IntN(3)*random.IntN(200)
		hz, drift, late := []float64{30, 75, 144, 240}[random.IntN(4)], 0.06*(random.Float64()-0.5), 0.2*random.Float64()
		rough := func(_ int, seconds float64) float64 { return seconds*(1+drift) + late }
		reference := Reference{Film: filmOf(60, mover(10, size, perSecond, timed), sparks(count))}
		if pace := reference.Pace(filmOf(hz, mover(10, size, perSecond, rough), sparks(count))); pace.Differs {
			t.Errorf("size %d at %.0f a second, %d sparks, %v Hz, %.3f off and %.2f s ahead: %+v", size, perSecond, count, hz, drift, late, pace)
		}
	}
}

func TestPaces(t *testing.T) {
	t.Parallel()
	upper := mover(10, 8, 40, timed)
	counter := func(p *Picture, frame int, _ float64) { box(p, float64(10+6*min(frame/100, 1)), 60, 4) }
	for name, c := range map[string]struct {
		scenes []scene
		trial  []scene // if it is not the same
		hz     float64
		want   Pace
	}{
		"timed":                   {scenes: []scene{upper}, hz: 240, want: Pace{Same: true, Line: Line{Ratio: 1}}},
		"still":                   {hz: 240, want: Pace{Line: Line{Ratio: 1}}},
		"only sparks":             {scenes: []scene{sparks(100)}, hz: 240, want: Pace{Line: Line{Ratio: 1}}},
		"a label that grows once": {scenes: []scene{counter}, hz: 240, want: Pace{Line: Line{Ratio: 1}}},
		"one of two per frame": {
			scenes: []scene{upper, mover(60, 6, 30, perFrame), sparks(20)}, hz: 75,
			want: Pace{Differs: true, PerFrame: true, Line: Line{Ratio: 1.25}},
		},
		"a fast ball": {
			scenes: []scene{mover(60, 2, 300, perFrame)}, hz: 120,
			want: Pace{Differs: true, PerFrame: true, Line: Line{Ratio: 2}},
		},
		"loses time": {
			scenes: []scene{upper}, trial: []scene{mover(10, 8, 0.6*40, timed)}, hz: 30,
			want: Pace{Differs: true, Line: Line{Ratio: 0.6}},
		},
		"never moves": {scenes: []scene{upper}, trial: []scene{mover(10, 8, 0, timed)}, hz: 240, want: Pace{Differs: true}},
	} {
		if c.trial == nil {
			c.trial = c.scenes
		}
		got := Reference{Film: filmOf(60, c.scenes...)}.Pace(filmOf(c.hz, c.trial...))
		if got.Same != c.want.Same || got.Differs != c.want.Differs || got.PerFrame != c.want.PerFrame || math.Abs(got.Ratio-c.want.Ratio) > 0.03 {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestWhatIsRandomCountsOnlyIfNothingKeepsTime(t *testing.T) {
	t.Parallel()
	upper, dropped, elsewhere := mover(10, 8, 40, timed), mover(60, 6, 30, perFrame), mover(90, 6, 30, perFrame)
	if pace := (Reference{filmOf(60, dropped), filmOf(60, elsewhere)}).Pace(filmOf(144, dropped)); !pace.PerFrame {
		t.Errorf("alone: %+v", pace)
	}
	if pace := (Reference{filmOf(60, upper, dropped), filmOf(60, upper, elsewhere)}).Pace(filmOf(144, upper, dropped)); pace.Differs {
		t.Errorf("beside what keeps time: %+v", pace)
	}
}

func TestContinuity(t *testing.T) {
	t.Parallel()
	ahead := func(by float64) func(int, float64) float64 {
		return func(_ int, seconds float64) float64 { return seconds + by*min(1, math.Floor(seconds/0.251)) }
	}
	for _, size := range []int{4, 60} {
		backdrop := func(by float64) scene { return mover(100, 70, 25, ahead(by)) }
		for name, c := range map[string]struct {
			reference, trial []scene
			want             Continuity
		}{
			"clamped":      {[]scene{mover(10, size, 30, timed)}, []scene{mover(10, size, 30, ahead(0.1))}, Kept},
			"leapt":        {[]scene{mover(10, size, 30, timed), sparks(9)}, []scene{mover(10, size, 30, ahead(5)), sparks(9)}, Leapt},
			"flew off":     {[]scene{mover(10, size, 30, timed)}, nil, Leapt},
			"pause screen": {[]scene{mover(10, size, 30, timed)}, []scene{mover(100, 50, 0, timed)}, Unclear},
			"still":        {nil, nil, Unclear},
		} {
			if got := (Reference{Film: filmOf(60, c.reference...)}).Continuity(filmOf(60, c.trial...), nil, 0.25, 0.3); got != c.want {
				t.Errorf("%s, at a size of %d: got %v, want %v", name, size, got, c.want)
			}
		}
		player := mover(10, size, 30, timed)
		if (Reference{Film: filmOf(60, player, backdrop(0))}).Continuity(filmOf(60, player, backdrop(5)), nil, 0.25, 0.3) == Leapt {
			t.Errorf("at a size of %d, it has leapt though only the backdrop follows the clock", size)
		}
	}
}

func TestEachPartLeapsOrNotByItself(t *testing.T) {
	t.Parallel()
	type clock = func(int, float64) float64
	away := func(by float64) clock {
		return func(_ int, seconds float64) float64 { return seconds + by*min(1, math.Floor(seconds/0.251)) }
	}
	// Each large thing takes how long the interruption was.
	clamped := func(by float64) scene { return mover(100, 70, 60, away(min(by, 0.25))) }
	counting := func(float64) scene { return mover(100, 70, 60, perFrame) }
	for name, c := range map[string]struct {
		large           func(by float64) scene
		mostSeconds     float64 // of the small thing's leap
		part, allByTime bool
	}{
		"both clamp":                  {clamped, 0.1, false, false},
		"a clamp, and one per frame":  {counting, 0.28, false, false},
		"a leap beside a clamp":       {clamped, 5, true, false},
		"a leap beside one per frame": {counting, 5, true, true},
	} {
		after := func(hz, by float64) *Film {
			return filmOf(hz, c.large(by), mover(10, 8, 30, away(min(by, c.mostSeconds))))
		}
		reference, long, brief := Reference{Film: after(60, 0)}, after(60, 5), after(60, 0.26)
		part, allByTime := reference.PartLeapt(long, brief, 0.25, 0.3), reference.TimedLeapt(long, brief, after(30, 0), 0.25, 0.3)
		if part != c.part || allByTime != c.allByTime {
			t.Errorf("%s: a part has leapt: %t; all that moves by time has: %t", name, part, allByTime)
		}
	}
}

func TestOnlyWhatMovesPerFrameIsMarked(t *testing.T) {
	t.Parallel()
	scenes := []scene{mover(10, 5, 20, timed), mover(60, 5, 15, perFrame)}
	boxes := Differences(filmOf(60, scenes...), filmOf(240, scenes...), 1)
	if want := []image.Rectangle{image.Rect(70, 60, 75, 65), image.Rect(25, 60, 30, 65)}; len(boxes) != 2 || boxes[0] != want[0] || boxes[1] != want[1] {
		t.Errorf("got %v, want %v", boxes, want)
	}
}

func TestMotionBeginsAfterACountdownAndBlinkingIsNotMotion(t *testing.T) {
	t.Parallel()
	blink := func(_ int, seconds float64) float64 { return float64(int(4*seconds) % 2) }
	if _, moves := filmOf(30, mover(10, 5, 20, blink)).MovesFrom(3); moves {
		t.Error("a blinking title moves")
	}
	late := func(_ int, seconds float64) float64 { return max(0, seconds-1) }
	if from, moves := filmOf(30, mover(10, 5, 20, late)).MovesFrom(6); !moves || from != 1 {
		t.Errorf("it moves from %v s: %t", from, moves)
	}
}

func TestChangesMakeANewPictureAndDamagedOnesAnError(t *testing.T) {
	before := new(Picture)
	changes := []byte{0, 2, 1, 2, 1, 4, 1, 2, 3, 4, 5, 6}
	after, err := before.Changed(changes)
	if err != nil || after[2*Width+258] != (pixel{1, 2, 3}) || after[2*Width+259] != (pixel{4, 5, 6}) || *before != (Picture{}) {
		t.Errorf("the two pixels did not go to a new picture: %v", err)
	}
	for _, damaged := range [][]byte{changes[:3], changes[:11], {9, 0, 0, 0, 0, 1, 1, 2, 3}, {0, 0, 1, 64, 1, 65, 1, 2, 3}} {
		if _, err := before.Changed(damaged); err == nil {
			t.Errorf("%v was taken", damaged)
		}
	}
}

func TestWhereFindsThePartThatMovesPerFrame(t *testing.T) {
	t.Parallel()
	upper, lower := mover(10, 5, 20, timed), mover(60, 8, 15, perFrame)
	for restKeepsTime, scenes := range map[bool][]scene{true: {upper, lower}, false: {lower}} {
		w := Reference{Film: filmOf(60, scenes...)}.Where(filmOf(240, scenes...), Line{Ratio: 4})
		if w.Largest.Min.Y != 60 || w.All.Dy() != 8 || w.RestKeepsTime != restKeepsTime {
			t.Errorf("with %d things: %+v", len(scenes), w)
		}
	}
}

func TestOnlyMoreThingsMakeASurplus(t *testing.T) {
	t.Parallel()
	dropping := func(clock func(int, float64) float64) scene {
		return func(p *Picture, frame int, seconds float64) {
			for i := range int(3 * clock(frame, seconds)) {
				box(p, float64(10*i), 100, 4)
			}
		}
	}
	for want, drops := range map[bool]scene{true: dropping(perFrame), false: dropping(timed)} {
		ground := mover(10, 60, 77, timed)
		if surplus := Surplus(filmOf(60, ground, drops), filmOf(144, ground, drops)); (surplus > 25) != want {
			t.Errorf("the surplus is %v", surplus)
		}
	}
}
