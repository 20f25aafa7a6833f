package main

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// The disk is made full by limiting the size of the files that the relay writes.
func TestAFullDiskRefusesNewWorkAndLosesNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	p := launch(t, relayCommand(dir, ""))
	limit := func(size uint64) {
		must(t, unix.Prlimit(p.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))
	}
	ann := p.call(false)
	ann.say(`{"type":"lobby_hello","name":"Ann"}`)
	ann.await("lobby_list")
	wal, err := os.Stat(filepath.Join(dir, "relay", "relay.db-wal"))
	must(t, err)
	limit(uint64(wal.Size()))

	ann.say(`{"type":"room_create","profile":{"engine":1}}`)
	for deadline := time.Now().Add(patience); !strings.Contains(p.log(), "the disk is full"); time.Sleep(10 * time.Millisecond) {
		equal(t, "still in time", time.Now().Before(deadline), true)
	}
	status, _ := p.fetch("GET", "https://"+p.address("https")+"/healthz", "")
	equal(t, "health", status, http.StatusServiceUnavailable)
	bob := p.call(false)
	bob.say(`{"type":"lobby_hello","name":"Bob"}`)
	contains(t, bob.await("join_error"), "storage_full", "disk")
	ann.say(`{"type":"ping","t":1}`)
	contains(t, ann.next(func(name string) bool { return name != "ping" }), "pong") // and no room yet

	limit(unix.RLIM_INFINITY)
	ann.await("room_state")
	bob.say(`{"type":"lobby_hello","name":"Bob"}`)
	contains(t, bob.await("lobby_list"), `"name":"Ann"`)
}
