package saves

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"testing"
)

// The disk is a tiny file system that only the child can see.
func TestAFullDiskLeavesTheLastSave(t *testing.T) {
	if dir := os.Getenv(childDir); dir != "" {
		fillDiskAndSave(t, dir)
		return
	}
	game := child(t, t.Name(), t.TempDir())
	game.Args = append(game.Args, "-test.v")
	game.SysProcAttr = &syscall.SysProcAttr{
		Unshareflags: syscall.CLONE_NEWNS, Cloneflags: syscall.CLONE_NEWUSER,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	output, err := game.CombinedOutput()
	if _, failed := errors.AsType[*exec.ExitError](err); failed {
		t.Fatalf("%s", output)
	} else if err != nil || bytes.Contains(output, []byte("--- SKIP")) {
		t.Skipf("this system gives a test no file system of its own: %v %s", err, output)
	}
}

func fillDiskAndSave(t *testing.T, dir string) {
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=256k"); err != nil {
		t.Skip(err)
	}
	store := &Store{dir: dir}
	played(t, store, 1, 2, 3)
	slot, err := store.OpenSlot(dawnShelf(), 1)
	succeed(t, err)
	filler := store.path("filler")
	if err := os.WriteFile(filler, make([]byte, 1<<20), fileMode); !errors.Is(err, syscall.ENOSPC) {
		t.Skipf("the disk did not fill: %v", err)
	}
	stat, err := os.Stat(filler)
	succeed(t, err)

	// Room is freed a page at a time, so that each step of a write meets a full disk.
	slot.Save.State.Money = 4
	refusals := 0
	for size := stat.Size(); ; size -= int64(os.Getpagesize()) {
		succeed(t, os.Truncate(filler, size))
		if err = slot.Write(); err == nil {
			break
		}
		wantFault(t, err, DiskFull)
		refusals++
		if info := onlySlot(t, store); info.Err != nil || info.Interrupted || info.Save.State.Money != 3 || !slices.Equal(backedUpMoney(store), []int{2, 1}) {
			t.Fatalf("after a refused write the slot is %+v", info)
		}
	}
	if refusals < 2 || onlySlot(t, store).Save.State.Money != 4 {
		t.Errorf("%d writes were refused before one held", refusals)
	}
}
