package crash

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

var watchers = map[string]func(dataDir string) error{"Watch": Watch, "WatchLazily": WatchLazily}

func TestMain(m *testing.M) {
	ServeAsReporter()
	if dir := os.Getenv("WATCHED_DIR"); dir != "" {
		if watchers[os.Getenv("WATCHED_BY")](dir) == nil && os.Getenv("WATCHED_CRASHES") != "" {
			go panic("on another goroutine")
			select {}
		}
		return
	}
	os.Exit(m.Run())
}

func runWatched(t *testing.T, watcher, crashes string) (dir, output string) {
	dir = t.TempDir()
	program := exec.Command(os.Args[0])
	program.Env = append(os.Environ(), "WATCHED_DIR="+dir, "WATCHED_BY="+watcher, "WATCHED_CRASHES="+crashes)
	out, _ := program.CombinedOutput() // waits for the reporter too, which shares the pipe
	return dir, string(out)
}

func TestACrashLeavesAReportAndSaysWhere(t *testing.T) {
	for watcher := range watchers {
		dir, output := runWatched(t, watcher, "yes")
		path := TakeUntold(dir)
		report, err := os.ReadFile(path)
		if err != nil || !strings.Contains(string(report), "\n\npanic: on another goroutine\n\ngoroutine ") || !strings.Contains(output, "The report is in "+path) {
			t.Fatalf("%s: %v\nreport: %s\noutput: %s", watcher, err, report, output)
		}
		if again := TakeUntold(dir); again != "" {
			t.Errorf("told twice: %s", again)
		}
	}
}

func TestACleanExitLeavesNothing(t *testing.T) {
	for watcher := range watchers {
		dir, output := runWatched(t, watcher, "")
		if left, _ := os.ReadDir(dir); len(left) > 0 || output != "" {
			t.Errorf("%s left %v and said %q", watcher, left, output)
		}
	}
}
