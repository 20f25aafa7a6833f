package output

import (
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// level is a frame of 0.5 on both channels.
var level = []byte{0, 0, 0, 0x3f, 0, 0, 0, 0x3f}

// A system is a folder with a sound server's socket and ALSA's configuration,
// so that no test is heard on the machine's own devices.
type system struct {
	*testing.T
	dir string
}

func newSystem(t *testing.T) system {
	s := system{t, t.TempDir()}
	t.Setenv("HOME", s.dir)
	t.Setenv("XDG_RUNTIME_DIR", s.dir)
	t.Setenv("XDG_CONFIG_HOME", s.dir)
	t.Setenv("PULSE_SERVER", "unix:"+s.path("socket"))
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+s.path("no-bus")) // on a desktop's bus, its own server has the name
	t.Setenv("ALSA_CONFIG_PATH", s.path("alsa.conf"))
	s.setCard(`pcm.default { type hw; card Absent }`)
	return s
}

func (s system) path(name string) string { return filepath.Join(s.dir, name) }

func (s system) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s system) setCard(config string) {
	s.must(os.WriteFile(s.path("alsa.conf"), []byte(config), 0o600))
}

// addCard adds one that records to a file.
func (s system) addCard() {
	s.setCard(`pcm.default { type file; format raw; slave.pcm { type null }; file "` + s.path("card") + `" }`)
}

func (s system) play() (stop func()) {
	ctx, cancel := context.WithCancel(s.Context())
	var playing sync.WaitGroup
	playing.Go(func() {
		Play(ctx, func(frames []byte) {
			copy(frames, bytes.Repeat(level, len(frames)/FrameBytes))
			time.Sleep(time.Millisecond) // the recording card takes all that it is given
		})
	})
	s.Cleanup(playing.Wait)
	return func() { cancel(); playing.Wait() }
}

func (s system) until(what string, happened func() bool) {
	s.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatal("waited in vain until", what)
		}
	}
}

// startServer starts one with no device.
func (s system) startServer() (kill func()) {
	server := exec.Command("pulseaudio", "-n", "--daemonize=no", "--use-pid-file=no", "--exit-idle-time=-1", "--disable-shm",
		"--realtime=no", "--high-priority=no", "--load=module-native-protocol-unix auth-anonymous=1 socket="+s.path("socket"))
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} // a test that times out runs no cleanup
	s.must(server.Start())
	kill = func() { _, _ = server.Process.Kill(), server.Wait() } // it may have ended already
	s.Cleanup(kill)
	s.until("the server answers", func() bool { return exec.Command("pactl", "info").Run() == nil })
	return kill
}

func (s system) addSinkAndHear() {
	s.Helper()
	s.must(exec.Command("pactl", "load-module", "module-null-sink", "format=float32le", "norewinds=1").Run())
	ctx, cancel := context.WithTimeout(s.Context(), time.Minute)
	recorder := exec.CommandContext(ctx, "parec", "--device=null.monitor", "--format=float32le", "--latency-msec=20")
	out, err := recorder.StdoutPipe()
	s.must(err)
	s.must(recorder.Start())
	defer func() { cancel(); _ = recorder.Wait() }()
	for frame := make([]byte, FrameBytes); !bytes.Equal(frame, level); {
		_, err := io.ReadFull(out, frame)
		s.must(err)
	}
}

func TestSoundFollowsAServerAndItsDevices(t *testing.T) {
	s := newSystem(t)
	s.play()
	kill := s.startServer()
	s.addSinkAndHear()

	s.must(exec.Command("pactl", "unload-module", "module-null-sink").Run())
	s.addSinkAndHear()

	s.addCard()
	kill()
	time.Sleep(3 * retryPause) // time to take the card, which it must not
	s.startServer()
	s.addSinkAndHear()
}

func TestACardIsAwaitedWithNothingOnTheTerminal(t *testing.T) {
	s := newSystem(t)
	terminal, err := os.Create(s.path("terminal"))
	s.must(err)
	defer terminal.Close()
	stderr, err := unix.Dup(unix.Stderr)
	s.must(err)
	defer unix.Close(stderr)
	s.must(unix.Dup2(int(terminal.Fd()), unix.Stderr))
	defer func() { s.must(unix.Dup2(stderr, unix.Stderr)) }()

	playALSA(t.Context(), func([]byte) { t.Fatal("played with no card") })
	stop := s.play()
	time.Sleep(retryPause / 4)
	s.addCard()
	s.until("the card is played on", func() bool {
		heard, _ := os.ReadFile(s.path("card"))
		return bytes.HasPrefix(heard, level)
	})
	stop()
	if said, err := os.ReadFile(terminal.Name()); err != nil || len(said) > 0 {
		t.Errorf("the terminal shows %q, with the error %v", said, err)
	}
}
