package main

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWhatPackagesLogReachesTheLogFile(t *testing.T) {
	defer slog.SetDefault(slog.Default())
	dir := t.TempDir()
	startLog(dir).Info("from the shell")
	slog.Warn("from link play")
	if logged, err := os.ReadFile(filepath.Join(dir, "linklings.log")); err != nil || strings.Count(string(logged), `msg="from `) != 2 {
		t.Fatalf("the log holds %q, with the error %v", logged, err)
	}
}
