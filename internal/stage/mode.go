package stage

// A mode says where a scene's input comes from, and which of its effects are let out.
type mode uint8

const (
	live      mode = iota // a player plays
	replaying             // a recording plays, for a viewer
	seeking               // a recording plays as fast as it can, only to get to a tick
	verifying             // a recording plays as fast as it can, only for its values
)

// An Effect is a kind of thing that a scene does to anything but its own world.
// Whatever has one asks [Env.Allows] or [Link.Allows] first, and knows nothing of modes.
type Effect uint8

// The effects.
const (
	Commands Effect = 1 << iota // starting, pausing and stopping the loop: a recording has what they led to
	Messages                    // to the page
	Saves                       // reading and writing the browser's storage
	Screen                      // full screen, the cursor and pointer lock, and learning how the scene is shown
	Requests                    // to a server, and tasks
	Sound
	Pictures
)

// allowed holds the effects that each mode lets out.
var allowed = [...]Effect{
	live:      Commands | Messages | Saves | Screen | Requests | Sound | Pictures,
	replaying: Sound | Pictures,
	seeking:   0,
	verifying: 0,
}

func (s *Stage) allows(e Effect) bool { return allowed[s.mode]&e != 0 }
