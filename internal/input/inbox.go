package input

import (
	"slices"
	"strconv"
)

// MaxMessages is how many messages wait for a scene. A running loop takes them all at each tick.
const MaxMessages = 1000

// InboxFull says what to do when more are sent. It follows the name of the one that was refused.
func InboxFull() string {
	return " was not sent: " + strconv.Itoa(MaxMessages) + " messages are waiting for the game. Start the loop, or send fewer while it is not running."
}

// A Message is two strings from the page, or from one of the scene's tasks.
type Message struct {
	Name, Data string
	Posted     bool // by a task
}

// An Inbox holds messages until a scene has had them. Unlike presses, the page's outlast a pause and a restart.
type Inbox struct {
	waiting []Message
	offered int // how many of them the latest Offer had
	posted  int // how many of them are from tasks
}

// Add adds a message. It reports false for one from the page if too many of those are waiting.
func (b *Inbox) Add(m Message) bool {
	if m.Posted {
		b.posted++
	} else if len(b.waiting)-b.posted == MaxMessages {
		return false
	}
	b.waiting = append(b.waiting, m)
	return true
}

// Posted returns how many of the messages that wait are from tasks.
func (b *Inbox) Posted() int { return b.posted }

// DropPosted forgets those.
func (b *Inbox) DropPosted() {
	b.waiting = slices.DeleteFunc(b.waiting, func(m Message) bool { return m.Posted })
	b.offered, b.posted = 0, 0
}

// Offer returns the messages that wait. They go on waiting until Drop.
func (b *Inbox) Offer() []Message {
	b.offered = len(b.waiting)
	return b.waiting
}

// Drop forgets the messages of the latest Offer.
func (b *Inbox) Drop() {
	for _, m := range b.waiting[:b.offered] {
		if m.Posted {
			b.posted--
		}
	}
	b.waiting, b.offered = b.waiting[b.offered:], 0
}

// News reports whether a message has come since the latest Offer.
func (b *Inbox) News() bool { return len(b.waiting) > b.offered }
