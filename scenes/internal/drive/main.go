// Package drive plays the real scenes in tests, by key, pad, mouse or touch, reads what
// is on screen, and takes screenshots.
//
//	func TestMain(m *testing.M) { drive.Main(m) }
//
//	func TestChangeTab(t *testing.T) {
//		p := drive.Start(t, launcher.New, drive.Pad())
//		p.Press("OPTIONS") // walks the focus there, as a player would
//		p.See("Language")
//		p.Shot("options") // with -v, .build/shots/options.png
//	}
//
// Ticks run as fast as they can. Every step waits for what it needs, and a
// failure prints the screen's text and leaves a screenshot. A picture or a text
// that was asked for and does not exist fails the test.
package drive

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

// Main runs a package's tests inside Ebitengine, which screenshots need. On
// Linux it does so on a virtual display of its own.
func Main(m *testing.M) {
	code, err := runTests(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

func runTests(m *testing.M) (int, error) {
	if runtime.GOOS == "linux" {
		if err := startDisplay(); err != nil {
			return 0, fmt.Errorf("scene tests need Xvfb, which `make test` installs: %w", err)
		}
	}
	tests := &testRun{m: m}
	ebiten.SetWindowSize(64, 64)
	err := ebiten.RunGameWithOptions(tests, &ebiten.RunGameOptions{InitUnfocused: true})
	return tests.code, err
}

// startDisplay starts a server that ends by itself after its last client.
func startDisplay() error {
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "320x240x24", "-nolisten", "tcp", "-terminate", "5")
	out, err := server.StdoutPipe()
	if err != nil {
		return err
	}
	if err := server.Start(); err != nil {
		return err
	}
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		return err
	}
	return os.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
}

// testRun is a game whose one Update is all the tests.
type testRun struct {
	m    *testing.M
	code int
}

func (r *testRun) Update() error {
	r.code = r.m.Run()
	return ebiten.Termination
}

func (*testRun) Draw(*ebiten.Image)         {}
func (*testRun) Layout(w, h int) (int, int) { return w, h }
