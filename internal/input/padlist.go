package input

// A Listed is one standard pad in the browser's list, as web/src/loader/pads.ts writes it.
type Listed struct {
	Index  float64
	Down   float64 // a bit for each button
	Sticks Sticks
}

// Seats numbers the pads. The browser's own index also counts wheels, headsets and whatever else it
// takes for a pad. Here a pad gets the lowest number that is free, and keeps it while it is plugged in.
type Seats [MaxPads]int // the browser's index plus 1, or 0 while the number is free

// Place puts each listed pad into an empty reading, under its number.
func (s *Seats) Place(list []Listed, into *Pads) {
	var stillTaken Seats
	for i := range list {
		id := int(list[i].Index) + 1
		seat := s.find(id)
		if seat < 0 {
			seat = s.find(0)
		}
		if seat >= 0 {
			s[seat], stillTaken[seat] = id, id
			into.Down[seat], into.Sticks[seat] = uint32(list[i].Down)&(1<<realButtons-1), list[i].Sticks
		}
	}
	*s = stillTaken
}

func (s *Seats) find(id int) int {
	for seat := range s {
		if s[seat] == id {
			return seat
		}
	}
	return -1
}
