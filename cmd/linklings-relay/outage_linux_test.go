package main

import (
	"database/sql"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"linklings/online/bot"
	"linklings/online/client"
	"linklings/online/protocol"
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
	ann.say(`{"type":"room_create","profile":{"engine":1}}`)
	ann.await("room_state")
	wal, err := os.Stat(filepath.Join(dir, "relay", "relay.db-wal"))
	must(t, err)
	limit(uint64(wal.Size()))

	ann.say(`{"type":"room_close"}`)
	p.awaitLog("the disk is full")
	status, _ := p.fetch("GET", "https://"+p.address("tls")+"/healthz", "")
	equal(t, "health", status, http.StatusServiceUnavailable)
	bob := p.call(false)
	bob.say(`{"type":"lobby_hello","name":"Bob"}`)
	contains(t, bob.await("join_error"), "storage_full", "disk")
	ann.say(`{"type":"ping","t":1}`)
	contains(t, ann.next(func(name string) bool { return name == "pong" || name == "room_closed" }), "pong")

	limit(unix.RLIM_INFINITY)
	ann.await("room_closed")
	bob.say(`{"type":"lobby_hello","name":"Bob"}`)
	bob.await("lobby_welcome")
}

func TestADatabaseThatAnotherProgramHoldsIsNoFullDisk(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	p := launch(t, relayCommand(dir, ""))
	db, err := sql.Open("sqlite", filepath.Join(dir, "relay", "relay.db")+"?_txlock=immediate&_pragma=busy_timeout(60000)")
	must(t, err)
	defer db.Close()
	held, err := db.Begin()
	must(t, err)

	p.awaitLog("cannot be written") // though nobody has asked for anything
	status, health := p.fetch("GET", "https://"+p.address("tls")+"/healthz", "")
	equal(t, "health", status, http.StatusServiceUnavailable)
	ann := p.call(false)
	ann.say(`{"type":"lobby_hello","name":"Ann"}`)
	contains(t, ann.await("join_error"), "storage_failed")
	equal(t, "it is called full", strings.Contains(p.log()+health, "full"), false)

	must(t, held.Rollback())
	p.awaitLog("can be written again")
	ann.say(`{"type":"lobby_hello","name":"Ann"}`)
	ann.await("lobby_welcome")
}

func TestAPausedRelayMovesItsDeadlines(t *testing.T) {
	t.Parallel()
	const pause = 3 * time.Second
	p := launch(t, relayCommand(t.TempDir(), ""))
	ann, bob := newBot(t, p.invite, "dawn", "Ann", 1), newBot(t, p.invite, "dawn", "Bob", 2)
	ctx, party := patiently(t), protocol.PackParty(bot.Team(ann.Rules, ann.Rentals, ann.Profile.Rule, 1))
	must(t, ann.Client.Do(ctx, protocol.TourCreate{Profile: ann.Profile, Party: party, Settings: protocol.Settings{CheckIn: 3600}}))
	must(t, bob.Join(ctx, ann.Client.State().Codes.Entry))
	must(t, ann.Client.Do(ctx, protocol.TourStart{}))
	before := ann.Client.State().Tour.CheckInEnds

	must(t, p.Process.Signal(unix.SIGSTOP))
	time.Sleep(pause)
	must(t, p.Process.Signal(unix.SIGCONT))
	_, err := ann.Client.Await(ctx, func(s client.State) bool {
		return s.Tour.CheckInEnds >= before+protocol.Time(pause.Milliseconds())
	})
	must(t, err)
	p.awaitLog("no player is charged")
}

func (p *process) awaitLog(text string) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); !strings.Contains(p.log(), text); time.Sleep(10 * time.Millisecond) {
		equal(p.t, "still in time for "+text, time.Now().Before(deadline), true)
	}
}
