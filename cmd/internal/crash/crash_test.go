package crash

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestMain(m *testing.M) {
	ServeAsReporter()
	if dir := os.Getenv("WATCHED_DIR"); dir != "" {
		if Watch(dir) == nil && os.Getenv("WATCHED_CRASHES") != "" {
			go panic("on another goroutine")
			select {}
		}
		return
	}
	os.Exit(m.Run())
}

func runWatched(t *testing.T, crashes string) (dir, output string) {
	dir = t.TempDir()
	program := exec.Command(os.Args[0])
	program.Env = append(os.Environ(), "WATCHED_DIR="+dir, "WATCHED_CRASHES="+crashes)
	out, _ := program.CombinedOutput() // waits for the reporter too, which shares the pipe
	return dir, string(out)
}

func TestACrashLeavesAReportAndSaysWhere(t *testing.T) {
	dir, output := runWatched(t, "yes")
	path := TakeUntold(dir)
	report, err := os.ReadFile(path)
	if err != nil || !strings.Contains(string(report), "panic: on another goroutine") || !strings.Contains(output, "The report is in "+path) {
		t.Fatalf("%v\nreport: %s\noutput: %s", err, report, output)
	}
	if again := TakeUntold(dir); again != "" {
		t.Errorf("told twice: %s", again)
	}
}

func TestACleanExitLeavesNothing(t *testing.T) {
	dir, output := runWatched(t, "")
	if left, _ := os.ReadDir(dir); len(left) > 0 || output != "" {
		t.Errorf("left %v and said %q", left, output)
	}
}
