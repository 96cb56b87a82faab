package input

import "time"

// A Listed is one standard pad in the browser's list, as web/src/loader/pads.ts writes it.
type Listed struct {
	Index     float64
	Down      float64 // a bit for each button
	ChangedMs float64
	Pulls     [2]float64
	Sticks    Sticks
}

// PadNumbers gives each pad its number. The browser's own index also counts wheels, headsets and whatever else it
// takes for a pad. Here a pad gets the lowest number that is free, and keeps it while it is plugged in.
type PadNumbers [MaxPads]int // the browser's index plus 1, or 0 while the number is free

// Assign puts each listed pad into an empty reading, under its number.
func (s *PadNumbers) Assign(list []Listed, into *Pads) {
	var stillTaken PadNumbers
	for i := range list {
		id := int(list[i].Index) + 1
		number := s.find(id)
		if number < 0 {
			number = s.find(0)
		}
		if number >= 0 {
			s[number], stillTaken[number] = id, id
			into.Down[number], into.Sticks[number] = uint32(list[i].Down)&(1<<standardButtons-1), list[i].Sticks
			into.Connected[number], into.Pulls[number] = true, list[i].Pulls
			into.Changed[number] = time.Duration(list[i].ChangedMs * float64(time.Millisecond))
		}
	}
	*s = stillTaken
}

// Index returns the browser's index of a pad, or -1 if none has that number.
func (s *PadNumbers) Index(number int) int { return s[number] - 1 }

func (s *PadNumbers) find(id int) int {
	for number := range s {
		if s[number] == id {
			return number
		}
	}
	return -1
}
