package engine

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
)

// startSoundServer starts a sound server with no output device, and returns the environment that leads a browser to it.
// With no device at all, as on most Linux servers, Firefox never starts an audio context.
func (s *sandbox) startSoundServer(ctx context.Context) (env []string, err error) {
	if runtime.GOOS != "linux" {
		return nil, nil
	}
	socket := filepath.Join(s.home, "sound.socket") // not "pulse", which PulseAudio makes as a folder
	server, err := s.run([]string{"XDG_RUNTIME_DIR=" + s.home}, "pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no",
		"--load=module-null-sink norewinds=1", "--load=module-native-protocol-unix socket="+socket)
	if err != nil {
		return nil, err
	}
	return []string{"PULSE_SERVER=unix:" + socket}, server.await(ctx, func() bool {
		_, err := os.Stat(socket)
		return err == nil
	})
}
