//go:build linux

package main

import (
	"bufio"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
	_ "modernc.org/sqlite" // the driver

	"linklings/online/protocol"
)

// server is the relay or the forwarder, as a process on its own core.
type server struct {
	isRelay bool
	dataDir string
	address string
	process *exec.Cmd
}

func onCore(core int) *unix.CPUSet {
	var set unix.CPUSet
	set.Set(core)
	return &set
}

// takeCores picks two cores, and moves this process onto the second.
func takeCores() (cores [2]int, err error) {
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil || allowed.Count() < 2 {
		return cores, errors.Join(errors.New("two cores are needed"), err)
	}
	for core, found := 0, 0; found < 2; core++ {
		if allowed.IsSet(core) {
			cores[found] = core
			found++
		}
	}
	runtime.GOMAXPROCS(1)
	threads, err := os.ReadDir("/proc/self/task")
	for _, thread := range threads {
		id, _ := strconv.Atoi(thread.Name())
		err = errors.Join(err, unix.SchedSetaffinity(id, onCore(cores[1])))
	}
	return cores, err
}

// newRelay starts a relay on an empty folder, with its default limits.
func (b *bench) newRelay() (*server, error) {
	dir, err := os.MkdirTemp(b.dir, "data")
	if err != nil {
		return nil, err
	}
	s := &server{isRelay: true, dataDir: dir, address: "127.0.0.1:0"}
	return s, b.startRelay(s)
}

func (b *bench) startRelay(s *server) error {
	return b.start(s, exec.Command(b.relayPath(), "--data-dir", s.dataDir, "--listen", s.address, "--http-listen", "127.0.0.1:0"))
}

// newForwarder borrows a relay's key, so that both pay the same for TLS.
func (b *bench) newForwarder(like *server) (*server, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	s := &server{}
	return s, b.start(s, exec.Command(self, "--forward", filepath.Join(like.dataDir, "relay", "relay.pem")))
}

func (b *bench) start(s *server, command *exec.Cmd) error {
	stdout, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	command.Stderr, command.SysProcAttr = os.Stderr, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	// A process inherits the cores of the thread that starts it.
	runtime.LockOSThread()
	err = errors.Join(unix.SchedSetaffinity(0, onCore(b.cores[0])), command.Start(), unix.SchedSetaffinity(0, onCore(b.cores[1])))
	runtime.UnlockOSThread()
	if err != nil {
		return err
	}
	first, _ := bufio.NewReader(stdout).ReadString('\n')
	invite, err := protocol.ParseInvite(first)
	s.process, s.address = command, invite.Address()
	return err
}

func (s *server) kill() {
	_ = s.process.Process.Kill()
	_ = s.process.Wait()
}

// games counts those in the database of a relay that has stopped.
func (s *server) games() (stored, rated int, err error) {
	db, err := sql.Open("sqlite", filepath.Join(s.dataDir, "relay", "relay.db"))
	if err != nil {
		return 0, 0, err
	}
	defer db.Close()
	err = db.QueryRow("SELECT count(*) / 2, count(nullif(rating, 0)) / 2 FROM games").Scan(&stored, &rated) // a row for each player
	return stored, rated, err
}

// cpuOf gives the time that a process has run, in user and kernel mode.
func cpuOf(pid int) time.Duration {
	const schedulerClock = 2 // of the clocks that Linux keeps for each process
	var spent unix.Timespec
	_ = unix.ClockGettime(int32(^pid<<3|schedulerClock), &spent) // zero if it has died, which shows
	return time.Duration(spent.Nano())
}

// memory gives a field of the process's status, such as VmRSS, in bytes.
func (s *server) memory(field string) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Process.Pid))
	found := regexp.MustCompile(field + `:\s*(\d+) kB`).FindSubmatch(status)
	if found == nil {
		return 0
	}
	kib, _ := strconv.ParseFloat(string(found[1]), 64)
	return kib * 1024
}
