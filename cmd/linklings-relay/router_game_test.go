//go:build hosting

package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"linklings/online/protocol"
	"linklings/saves"
)

func runGo(t *testing.T, args ...string) {
	t.Helper()
	out, err := exec.Command("go", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
}

func TestHostingFromTheGame(t *testing.T) {
	t.Parallel()
	program := filepath.Join(t.TempDir(), "game")
	const scenes = "../../scenes/internal/onlinetab"
	runGo(t, "test", "-c", "-tags", "hosting", "-o", program, scenes)
	h := newHouse(t, routerAddress)
	h.startMiniupnpd(onlyUPnP...)
	// Xvfb cannot see from there which displays are taken, so it gets a folder of its own for their sockets.
	game := h.inside.command("sh", "-c", `mkdir -p /tmp/.X11-unix && mount -t tmpfs none /tmp/.X11-unix && exec "$0" -test.run '^TestHostInAHouse$'`, program)
	game.Dir, game.Env = scenes, append(os.Environ(), "LINKLINGS_TEST_HOUSE=192.168.1.20")
	goOn, err := game.StdinPipe()
	must(t, err)
	reports := startProgram(t, game)
	step := func(check func(report string)) {
		report := nextLine(t, reports)
		if strings.HasPrefix(report, "---") {
			rest, _ := io.ReadAll(reports)
			t.Fatalf("%s\n%s", report, rest)
		}
		check(report)
		_, err := fmt.Fprintln(goOn)
		must(t, err)
	}
	forwards := func(want bool) func(string) {
		return func(report string) {
			equal(t, "that the router forwards after "+report, h.routerForwards(), want)
		}
	}

	step(func(link string) {
		contains(t, link, "http://192.168.1.20:7779/join#")
		equal(t, "that the router heard nothing", h.routerHeardNothing(), true)
	})
	step(forwards(true))
	step(forwards(false))
	var friend *bufio.Reader
	step(func(link string) {
		contains(t, link, "http://"+routerAddress+":7779/join#")
		invite, err := protocol.ParseInvite(link)
		must(t, err)
		friend = h.outside.play(invite)
	})
	step(func(string) { contains(t, "win lose draw", nextLine(t, friend)) })
	step(forwards(false))
}

func TestHostingGameThatIsTerminatedClosesTheRouter(t *testing.T) {
	t.Parallel()
	program := filepath.Join(t.TempDir(), "game")
	runGo(t, "build", "-o", program, "../linklings")
	store, err := saves.Open(t.TempDir())
	must(t, err)
	_, err = store.UpdateOnline(func(o *saves.Online) { o.Hosting, o.OpenRouter = true, true })
	must(t, err)
	h := newHouse(t, routerAddress)
	h.startMiniupnpd(onlyNATPMP...)
	display := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp")
	number := nextLine(t, startProgram(t, display))

	game := h.inside.command(program)
	game.Env = append(os.Environ(), "DISPLAY=:"+number, "LINKLINGS_DATA_DIR="+store.Dir(), "LINKLINGS_LAN_BIND=")
	startProgram(t, game)
	h.until("the game went on hosting", h.routerForwards)
	must(t, game.Process.Signal(syscall.SIGTERM))
	must(t, game.Wait())
	equal(t, "that the router forwards", h.routerForwards(), false)
}
