package stage

import "slices"

// maxChain is how many commands of one turn may each lead to more. A restart whose
// new scene pauses itself makes two; a scene that never settles would freeze the page.
const maxChain = 1000

// A sequencer puts in a row the calls that would otherwise nest: the Stage calls
// a scene or a page, and that calls the Stage. These are all its rules.
//
//  1. All work happens in a turn, and turns never overlap.
//  2. A command given between turns begins one. A command given during a turn
//     waits until the tick, the drawing or the command that is under way is over.
//  3. Events wait until the turn is over, and go out in order. So a listener
//     finds the Stage at rest, and its own commands take effect at once.
//  4. A command for the loop, such as a start, also waits while a recording is being checked or a restored world is being rebuilt, as it belongs after that.
//  5. Once it is closed, no command runs and no event goes out.
type sequencer struct {
	react   func() // is called after each piece of work
	finish  func() // is called when no command waits; if it gives one, the turn goes on
	runaway func() // is called when commands keep leading to more, and must put a stop to that
	deliver func(Event)
	holds   func() bool // reports whether rule 4 applies

	commands []command
	events   []Event
	chain    int // the commands of this turn that led to more

	inTurn, delivering, closed bool
}

type command struct {
	work    func()
	forLoop bool
}

// do runs a command, now or as soon as it may.
func (q *sequencer) do(work func()) { q.add(command{work: work}) }

// command is do for a command for the loop.
func (q *sequencer) command(work func()) { q.add(command{work: work, forLoop: true}) }

func (q *sequencer) add(c command) {
	if q.mayRun(c) && q.begin() {
		q.run(c.work)
		q.end()
	} else if !q.closed {
		q.commands = append(q.commands, c)
	}
}

func (q *sequencer) mayRun(c command) bool { return !c.forLoop || !q.holds() }

// next returns the index of the first command that may run, or -1.
func (q *sequencer) next() int { return slices.IndexFunc(q.commands, q.mayRun) }

// post sends an event, now or as soon as it may.
func (q *sequencer) post(e Event) {
	if !q.closed {
		q.events = append(q.events, e)
	}
	q.poke()
}

// poke takes a turn with no work of its own, unless one is under way.
func (q *sequencer) poke() {
	if q.begin() {
		q.end()
	}
}

// begin begins a turn, and reports false if it may not. After true, call end.
// Unlike do, the pair lets the work in between stay off the heap.
func (q *sequencer) begin() bool {
	if q.inTurn || q.closed {
		return false
	}
	q.inTurn, q.chain = true, 0
	return true
}

// catchUp follows a piece of work with the commands that it gave.
func (q *sequencer) catchUp() {
	q.react()
	for i := q.next(); i >= 0; i = q.next() {
		work := q.commands[i].work
		if i == 0 {
			q.commands = q.commands[1:] // with no copying, as thousands may wait
		} else {
			q.commands = slices.Delete(q.commands, i, i+1)
		}
		q.run(work)
	}
}

// end runs what still waits, ends the turn, and sends its events.
func (q *sequencer) end() {
	for settled := false; !settled; {
		q.catchUp()
		q.run(q.finish)
		settled = q.next() < 0
	}
	q.inTurn = false
	q.sendEvents()
}

func (q *sequencer) run(work func()) {
	if q.closed {
		return
	}
	waiting := len(q.commands)
	work()
	q.react()
	if len(q.commands) > waiting {
		q.chain++
	}
	if q.chain > maxChain {
		q.runaway()
	}
}

func (q *sequencer) sendEvents() {
	if q.delivering {
		return // a listener's command has ended; the loop below goes on when that listener returns
	}
	q.delivering = true
	for len(q.events) > 0 {
		event := q.events[0]
		q.events = q.events[1:]
		q.deliver(event)
	}
	q.delivering = false
}

func (q *sequencer) close() { q.closed, q.commands, q.events = true, nil, nil }
