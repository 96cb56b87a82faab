// Package place keeps an author's place in a run under "frameloop serve".
//
// A place is kept in the server, so it outlives any page. Each loop of a page reports what it does, and takes the steps
// that it is told to. web/src/dev/report.ts is the other side.
package place

// A Report is what a page says of one loop.
type Report struct {
	Visit    string   `json:"visit"`    // identifies this loop in this load of the page
	Previous *string  `json:"previous"` // only in the first report: the visit before in the same tab, or ""
	Number   int      `json:"number"`   // counts the visit's reports, which may arrive in another order
	Address  string   `json:"address"`  // of the page
	Loop     int      `json:"loop"`     // counts the page's loops from 0
	Settings Settings `json:"settings"`

	// The whole run is the first KeptBytes of the run in the report before, and then Tail.
	KeptBytes int    `json:"keptBytes"`
	Tail      string `json:"tail"`

	State     string  `json:"state"`
	Tick      int     `json:"tick"`
	Replaying bool    `json:"replaying"`
	Held      bool    `json:"held"`   // by the toolbar
	Errors    []Error `json:"errors"` // since the last report that was not Busy

	Taken     int  `json:"taken"`     // counts the replies with steps that it has begun to take
	Busy      bool `json:"busy"`      // it is taking steps, or seeking for the author
	Sought    *int `json:"sought"`    // the tick that the author has asked for since the report before
	StartOver bool `json:"startOver"` // the author has asked for a new run
	Undo      bool `json:"undo"`      // the author wants back the run before that
	Hidden    bool `json:"hidden"`    // so the next report may be late
	Leaving   bool `json:"leaving"`
}

// An Error is the detail of a loop's error event.
type Error struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	Fatal   bool   `json:"fatal"`
	Cause   string `json:"cause"`
	Summary string `json:"summary"`
}

// A Reply answers a Report.
type Reply struct {
	Resend  bool   `json:"resend"` // the report was ignored, as the server lacks its KeptBytes
	Steps   []Step `json:"steps,omitempty"`
	Note    string `json:"note"`    // for the toolbar
	CanUndo bool   `json:"canUndo"` // a Start over
}

// A Step is a call that the page makes: "replay" with Text, "seek" with Tick, "start", "pause", "hold", "stop",
// or "watch", which is a start that pauses at the end of the replay.
type Step struct {
	Do   string `json:"do"`
	Text string `json:"text,omitempty"`
	Tick int    `json:"tick"`
}
