package snapshot

import "unsafe"

// A link is a place in a value, or a series of places at equal distances, such as one field of each element of an array.
type link struct {
	offset uintptr
	plan   *plan // of what lies there, where that matters
	more   int   // how many follow the first
	stride uintptr
}

func appendLinks(links []link, offset uintptr, more []link) []link {
	for _, l := range more {
		l.offset += offset
		links = append(links, l)
	}
	return links
}

// series returns how many series a link of a value makes in so many values, side by side.
func (l *link) series(count int) int {
	if count == 1 {
		return 1
	}
	return l.more + 1
}

// across returns one of them.
func (l *link) across(i, count int, size uintptr) link {
	if count == 1 {
		return *l
	}
	return link{offset: l.offset + uintptr(i)*l.stride, plan: l.plan, more: count - 1, stride: size}
}

// repeat returns the links of an array, given those of its element.
func repeat(links []link, count int, size uintptr) (all []link) {
	for _, l := range links {
		for i := 0; count > 0 && i < l.series(count); i++ {
			all = append(all, l.across(i, count, size))
		}
	}
	return all
}

// end is an offset past the last place, and at most a stride past it.
func (l *link) end() uintptr { return l.offset + uintptr(l.more)*l.stride + 1 }

// step is the stride, or for a single place anything that leads past it.
func (l *link) step() uintptr { return max(1, l.stride) }

// The next two are functions of their own because in wasm a loop with no calls is much faster.

// skipEqual returns the first offset of a series at which two values hold different pointers, or one past the end.
//
//go:noinline
func skipEqual(a, b unsafe.Pointer, offset, end, step uintptr) uintptr {
	for offset < end && *pointerAt(a, offset) == *pointerAt(b, offset) {
		offset += step
	}
	return offset
}

// skipRecent returns the first offset of a series whose pointer has not been followed lately, or one past the end.
//
//go:noinline
func skipRecent(recent *recentTargets, value unsafe.Pointer, offset, end, step uintptr) uintptr {
	for ; offset < end; offset += step {
		if target := uintptr(*pointerAt(value, offset)); *recent.slot(target) != target {
			break
		}
	}
	return offset
}

// recentTargets are some that the pointers of one series have led to. Those of a crowd mostly lead to a few objects, such as their kinds.
type recentTargets [16]uintptr

func (r *recentTargets) slot(target uintptr) *uintptr { return &r[target/16%uintptr(len(r))] }
