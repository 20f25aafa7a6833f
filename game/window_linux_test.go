package game

import (
	"bufio"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// windowFolder makes this program a small game in a real window, which keeps
// its place and reports what it sees in files there.
const windowFolder = "LINKLINGS_TEST_WINDOW"

func TestMain(m *testing.M) {
	dir := os.Getenv(windowFolder)
	if dir == "" {
		os.Exit(m.Run())
	}
	if err := playInWindow(dir); err != nil {
		log.Fatal(err)
	}
}

// A report is what the game in the window has seen.
type report struct {
	Hint            string
	Presses, Pastes int
}

func readJSON[T any](path string) (value T) {
	file, _ := os.ReadFile(path) // whoever waits for it reads again
	_ = json.Unmarshal(file, &value)
	return value
}

func writeJSON[T any](path string, value T) {
	if err := os.WriteFile(path, must(json.Marshal(value)), 0o600); err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func playInWindow(dir string) error {
	var settings Settings
	var now, written report
	scene := &script{run: func(f *Frame) {
		f.Fill(f.Bounds(), Snow4)
		now.Hint = f.ButtonFor(PreviousTab)
		if f.Pressed(Confirm) {
			now.Presses++
		}
		if f.shell.input.pressedLetter("V") {
			now.Pastes++
		}
		if now != written {
			writeJSON(filepath.Join(dir, "report"), now)
			written = now
		}
		if os.Remove(filepath.Join(dir, "call")) == nil {
			f.Alert()
		}
		if f.Pressed(Back) {
			f.Quit()
		}
	}}
	config := Config{First: scene, Skin: NewSkin(bare{}), Settings: func() Settings { return settings }}
	config.EveryTick = func(f *Frame) { settings.Fullscreen = settings.Fullscreen != f.Pressed(Fullscreen) }
	place := filepath.Join(dir, "place")
	return Run(readJSON[Placement](place), func(p Placement) { writeJSON(place, p) }, func() (Config, error) { return config, nil })
}

// A desktop is a virtual display with a window manager and no compositor.
type desktop struct {
	*testing.T
	dir    string
	screen image.Rectangle
	x      *xgb.Conn
	root   xproto.Window
	game   *exec.Cmd
	window xproto.Window
}

func newDesktop(t *testing.T, size image.Point, dpi int) *desktop {
	d := &desktop{T: t, dir: t.TempDir(), screen: image.Rectangle{Max: size}}
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", fmt.Sprintf("%dx%dx24", size.X, size.Y), "-nolisten", "tcp", "-noreset", "-bs")
	out := must(server.StdoutPipe())
	d.start(server)
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(must(bufio.NewReader(out).ReadString('\n'))))
	for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", windowFolder} {
		t.Setenv(variable, d.dir)
	}
	t.Setenv("PULSE_SERVER", filepath.Join(d.dir, "no-server"))
	t.Setenv("ALSA_CONFIG_PATH", os.DevNull)
	xgb.Logger.SetOutput(io.Discard)
	d.x = must(xgb.NewConn())
	t.Cleanup(d.x.Close)
	d.root = xproto.Setup(d.x).DefaultScreen(d.x).Root
	d.run("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", fmt.Sprintf("Xft.dpi: %d\n", dpi))
	d.start(exec.Command("openbox", "--sm-disable", "--startup", "touch "+filepath.Join(d.dir, "managed")))
	d.until("there is a window manager", func() bool { return os.Remove(filepath.Join(d.dir, "managed")) == nil })
	return d
}

func (d *desktop) start(program *exec.Cmd) {
	program.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM} // a test that times out runs no cleanup
	if err := program.Start(); err != nil {
		d.Fatal(err)
	}
	d.Cleanup(func() { _, _ = program.Process.Signal(syscall.SIGTERM), program.Wait() }) // it may have ended already
}

func (d *desktop) run(program string, args ...string) string {
	return strings.TrimSpace(string(must(exec.Command(program, args...).Output())))
}

func (d *desktop) until(what string, happened func() bool) {
	d.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.Fatal("waited in vain until", what)
		}
	}
}

func (d *desktop) focus() xproto.Window { return must(xproto.GetInputFocus(d.x).Reply()).Focus }

func (d *desktop) open() {
	d.game = exec.Command(must(os.Executable()))
	d.game.Stderr = d.Output()
	d.start(d.game)
	d.until("the window has the focus", func() bool {
		d.window = d.focus()
		class, err := xproto.GetProperty(d.x, false, d.window, xproto.AtomWmClass, xproto.AtomString, 0, 9).Reply()
		return err == nil && strings.Contains(string(class.Value), "linklings")
	})
	d.until("it is painted", d.painted)
	d.pressEnter() // by then it has finished opening
}

func (d *desktop) quit() {
	d.run("xdotool", "key", "Escape")
	if err := d.game.Wait(); err != nil {
		d.Fatal(err)
	}
	_ = os.Remove(filepath.Join(d.dir, "report")) // the next game writes its own
}

func (d *desktop) report() report { return readJSON[report](filepath.Join(d.dir, "report")) }

// pressEnter returns the report once the game has seen the press, and so all before it.
func (d *desktop) pressEnter() (after report) {
	var before report
	d.until("the game reports", func() bool { before = d.report(); return before.Hint != "" })
	d.run("xdotool", "key", "Return")
	d.until("Enter is seen", func() bool { after = d.report(); return after.Presses > before.Presses })
	return after
}

func (d *desktop) toWindow(command string, args ...string) {
	d.run("xdotool", slices.Concat([]string{command, strconv.Itoa(int(d.window))}, args)...)
}

func (d *desktop) states() string {
	return d.run("xprop", "-id", strconv.Itoa(int(d.window)), "_NET_WM_STATE")
}

func (d *desktop) bounds() image.Rectangle {
	size := must(xproto.GetGeometry(d.x, xproto.Drawable(d.window)).Reply())
	at := must(xproto.TranslateCoordinates(d.x, d.window, d.root, 0, 0).Reply())
	return Rect(int(at.DstX), int(at.DstY), int(size.Width), int(size.Height))
}

// painted looks at the middle of the screen, which the window covers in every test.
func (d *desktop) painted() bool {
	at := d.screen.Max.Div(2)
	pixel := must(xproto.GetImage(d.x, xproto.ImageFormatZPixmap, xproto.Drawable(d.root), int16(at.X), int16(at.Y), 1, 1, 0xffffff).Reply())
	return pixel.Data[0] > 0x80
}

func TestARealWindowFitsAndRemembersItsPlace(t *testing.T) {
	d := newDesktop(t, image.Pt(1366, 768), 192)
	d.open()
	if first := d.bounds(); first.Size() != image.Pt(960, 540) || !first.In(d.screen.Inset(40)) {
		t.Fatalf("it opens at %v", first)
	}
	d.toWindow("windowsize", "700", "500")
	d.toWindow("windowmove", "101", "60")
	var moved image.Rectangle
	d.until("the new place is kept", func() bool {
		moved = d.bounds()
		kept := readJSON[Placement](filepath.Join(d.dir, "place"))
		return moved.Dx() == 700 && kept.Width == 350 && moved.Min.X < 110 && kept.X < 55
	})

	d.run("xdotool", "key", "alt+Return")
	d.until("it fills the screen", func() bool { return d.bounds() == d.screen })
	d.quit()
	d.open()
	if again := d.bounds(); !again.In(moved.Inset(-1)) || !moved.In(again.Inset(-1)) { // a point is two pixels
		t.Errorf("it was at %v, and opens at %v", moved, again)
	}
}

func TestARealWindowRepaintsCallsAndFollowsTheKeyboard(t *testing.T) {
	d := newDesktop(t, image.Pt(800, 600), 96)
	d.open()
	for _, c := range []struct{ layout, hint, pasteCode string }{{"fr", "A", "55"}, {"dvorak", "'", "60"}, {"ru", "Й", "55"}} {
		d.run("setxkbmap", c.layout)
		d.until("the hint follows "+c.layout, func() bool { return d.report().Hint == c.hint })
		before := d.pressEnter()
		d.run("xdotool", "key", c.pasteCode)
		d.until("V is found on "+c.layout, func() bool { return d.report().Pastes > before.Pastes })
	}

	cover := must(xproto.NewWindowId(d.x))
	xproto.CreateWindow(d.x, 0, cover, d.root, 0, 0, 800, 600, 0, xproto.WindowClassInputOutput, 0, xproto.CwBackPixel|xproto.CwOverrideRedirect, []uint32{0, 1})
	xproto.MapWindow(d.x, cover)
	d.until("it is covered", func() bool { return !d.painted() })
	xproto.DestroyWindow(d.x, cover)
	d.until("it is painted once uncovered", d.painted)

	d.toWindow("windowminimize")
	d.until("it is minimised", func() bool { return !d.painted() && d.focus() != d.window })
	d.until("it asks for attention", func() bool {
		writeJSON(filepath.Join(d.dir, "call"), true) // again, as the game may not yet know that it is minimised
		return strings.Contains(d.states(), "DEMANDS_ATTENTION")
	})
	d.toWindow("windowactivate")
	d.until("it is painted once restored", func() bool { return d.focus() == d.window && d.painted() })
}
