package frametest_test

import (
	"strings"
	"testing"
	"time"

	"github.com/frameloop/frameloop"
	"github.com/frameloop/frameloop/frametest"
)

// inviter reads one value as it is built and one at a press, and copies a link at another.
type inviter struct {
	env         *frameloop.Env
	room, level string
}

func newInviter(env *frameloop.Env) *inviter { return &inviter{env: env, room: env.Query("room")} }

func (s *inviter) Update(t frameloop.Tick) {
	if t.Input.Pressed(frameloop.KeyUp) {
		s.level = s.env.Query("level")
	}
	if t.Input.Pressed(frameloop.KeySpace) {
		s.env.CopyLink("room", "a&b é")
	}
}

func (*inviter) Draw(*frameloop.Canvas, frameloop.Frame) {}

func TestAQueryIsRecordedOnlyAsFarAsItIsReadAndAReplayCopiesNothing(t *testing.T) {
	g := frametest.New(t, newInviter, frametest.Address("https://game.example/play?room=first&level=2&token=private"))
	g.Tap(frameloop.KeyUp, frameloop.KeySpace)
	g.Run(time.Second)
	if friend := frametest.New(t, newInviter, frametest.Address(g.Clipboard())); friend.Scene().room != "a&b é" {
		t.Errorf("the link %s gives the room %q", g.Clipboard(), friend.Scene().room)
	}
	replayed := frametest.Replay(t, newInviter, g.Recording(), frametest.Address("?room=other"))
	if s := replayed.Scene(); s.room != "first" || s.level != "2" || replayed.Clipboard() != "" || strings.Contains(g.Recording(), "private") {
		t.Errorf("the replay has %q and %q, and copied %q:\n%s", s.room, s.level, replayed.Clipboard(), g.Recording())
	}
}
