package recording

import "strconv"

// Progress is a recording as of this moment. Each text is its three parts, and then lastLines.
// web/src/loader/remains.ts reads it from the memory of a program that has crashed, and relies on the order of the fields.
type Progress struct {
	public, private [3][]byte // up to the latest whole change
	lastLines       []byte    // the change that the scene is in the middle of, if any, and the end
	ticks           int       // that are whole
}

// Progress returns where that is kept up to date.
func (r *Recorder) Progress() *Progress { return &r.whole }

func (r *Recorder) noteTexts() {
	r.whole.public = [...][]byte{r.head.public(), nil, r.body.public()}
	r.whole.private = [...][]byte{r.head.plain, r.notes, r.body.plain}
}

// noteLastLines is called as a change begins and ends, and whenever the scene asks about more of its input.
// A stack overflow or a deadlock leaves no chance to write the fatal tick afterwards.
func (r *Recorder) noteLastLines() {
	d := &r.draft
	d.out.text, d.out.tick = d.out.text[:0], r.whole.ticks
	if c := r.world.UnderWay(); c != nil && !r.full {
		d.copyKnown(&r.transcript)
		r.asked = r.world.Input
		if len(r.secrets) > 0 { // these lines get no filler
			r.asked.Read.Text, r.asked.Read.Messages = false, false
		}
		d.add(c, &r.asked)
	}
	d.out.line("end")
	d.out.text = append(d.out.text, '\n')
	r.whole.lastLines = d.out.text
}

func (p *Progress) join(parts [3][]byte) string {
	return string(parts[0]) + string(parts[1]) + string(parts[2]) + "\n" + strconv.Itoa(p.ticks) + " end\n"
}
