package verify

import "time"

// Rules say what a run may have. All that a recording supplies can be forged, so the zero Rules allow only the
// program's first scene, a fixed step of 60 a second, a player's own input, and an hour of play.
//
// Each other thing can be pinned, so that the run must have just that, or allowed with any value. [Result] reports it.
type Rules struct {
	// Seed pins the seed. Nil allows any.
	Seed *uint32
	// Size pins the width and the height that the page gives the scene, where 0 leaves a side to the scene. Nil allows any.
	Size *Size

	// Scene pins another scene than the first.
	Scene      string
	AllowScene bool
	// TickRate pins another than 60. AllowTickRate allows any, also one that changes, and a variable step.
	TickRate      float64
	AllowTickRate bool

	// Params pins parameters, by their names without "data-". The scene must find each whenever it reads it.
	Params map[string]string
	// Saved pins saved values. The scene's constructor must have read each.
	Saved map[Key]string
	// Messages pins all that come from the page or from tasks, in order, but for those that are allowed.
	Messages []Message
	// AllowParams, AllowSaved and AllowMessages list the names, or for saved values the keys, that may have any value.
	// The name "*" stands for all. Allowing any saved value also allows a save that has failed.
	AllowParams, AllowSaved, AllowMessages []string
	// AllowQuery lists the names, or "*", for which Env.Query may have given anything but "".
	AllowQuery []string

	// Answers pins the answers to some of the scene's requests. AllowAnswers allows any to the others.
	Answers      []Answer
	AllowAnswers bool

	// AllowFailedLoads lists the folders, or "*", whose Load may fail for good. A failure that a success follows is always allowed.
	AllowFailedLoads []string
	// AllowSteps allows ticks while the scene is paused, which only a page's step() gives.
	AllowSteps bool

	// MaxTicks limits the run's length. 0 means an hour of game time.
	MaxTicks int
	// MaxBytes limits the recording. 0 means 16 MB, which holds an hour of a mouse that never rests.
	MaxBytes int
	// MaxMemoryBytes limits the memory that playing takes, with the stack and the recording. 0 means 256 MB.
	MaxMemoryBytes int
	// Timeout limits the real time for checking and playing, but not for waiting. 0 means a minute, and half of the game time.
	Timeout time.Duration
}

const (
	defaultTickRate       = 60
	defaultMaxTime        = time.Hour
	defaultMaxBytes       = 16 << 20
	defaultMaxMemoryBytes = 256 << 20
	defaultTimeout        = time.Minute
)
