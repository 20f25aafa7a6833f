// Package crash turns an unexpected end of the program into a report file.
//
// A panic on any goroutine, or a fault in the runtime, leaves no chance to run
// more code. So the runtime writes its last words to a pipe, and the reporter,
// a second copy of the program, files them.
package crash

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"syscall"
	"time"

	"linklings/mods"
)

const (
	reporterVariable  = "LINKLINGS_CRASH_REPORTER"
	firstLineVariable = "LINKLINGS_CRASH_FIRST_LINE" // what was taken from the pipe before the reporter began
	untoldFile        = "untold"                     // holds the path of a report that the player has yet to hear of
)

// Watch has any crash from now on reported under the data folder.
func Watch(dataDir string) error {
	return watch(dataDir, func(self string) *exec.Cmd { return exec.Command(self) })
}

// WatchLazily starts the reporter only after a crash, so as not to slow a window's
// opening. It is not for a service, whose manager would end the reporter as it starts.
func WatchLazily(dataDir string) error { return watch(dataDir, standIn) }

func watch(dataDir string, command func(self string) *exec.Cmd) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	lastWords, pipe, err := os.Pipe()
	if err != nil {
		return err
	}
	defer lastWords.Close()
	defer pipe.Close() // the runtime keeps a copy
	reporter := command(self)
	reporter.Env = append(os.Environ(), reporterVariable+"="+folder(dataDir))
	reporter.Stdin, reporter.Stderr = lastWords, os.Stderr
	if err := reporter.Start(); err != nil {
		return err
	}
	return debug.SetCrashOutput(pipe, debug.CrashOptions{})
}

// ServeAsReporter must come first in main. In the copy that Watch starts, it never returns.
func ServeAsReporter() {
	dir := os.Getenv(reporterVariable)
	if dir == "" {
		return
	}
	// A terminal signals both processes, and this one ends when the program does.
	signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT)
	rest, _ := io.ReadAll(os.Stdin) // half a trace is worth filing
	if trace := append([]byte(os.Getenv(firstLineVariable)), rest...); len(trace) > 0 {
		if path, err := file(dir, trace); err != nil {
			fmt.Fprintln(os.Stderr, "Linklings crashed, and could not write a report:", err)
		} else {
			fmt.Fprintln(os.Stderr, "Linklings crashed. The report is in", path)
		}
	}
	os.Exit(0)
}

func file(dir string, trace []byte) (string, error) {
	path := filepath.Join(dir, time.Now().Format("2006-01-02-150405")+".txt")
	report := fmt.Appendf(nil, "Linklings %s, %s, %s/%s\n\n%s", mods.GameVersion, runtime.Version(), runtime.GOOS, runtime.GOARCH, trace)
	return path, errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(path, report, 0o600),
		os.WriteFile(filepath.Join(dir, untoldFile), []byte(path), 0o600))
}

// TakeUntold returns, once, the path of the latest report, for a player who saw
// no terminal. It returns "" if there is none.
func TakeUntold(dataDir string) string {
	marker := filepath.Join(folder(dataDir), untoldFile)
	path, err := os.ReadFile(marker)
	if err != nil || os.Remove(marker) != nil {
		return ""
	}
	return string(path)
}

func folder(dataDir string) string { return filepath.Join(dataDir, "crashes") }
