package saves

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"testing"
	"time"
)

const childDir = "LINKLINGS_TEST_SLOT_DIR"

// child makes the command that runs one test of this program on a data folder.
func child(t *testing.T, test, dir string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+test+"$")
	command.Env = append(os.Environ(), childDir+"="+dir)
	return command
}

// writeForEver is the life of a game that does nothing but save. It prints
// each sum of money once that is stored.
func writeForEver(t *testing.T, dir string) {
	slot, err := (&Store{dir: dir}).OpenSlot(dawnShelf(), 1)
	succeed(t, err)
	for {
		slot.Save.State.Money++
		succeed(t, slot.Write())
		fmt.Println(slot.Save.State.Money)
	}
}

func TestAGameKilledWhileSavingLosesNoSave(t *testing.T) {
	if dir := os.Getenv(childDir); dir != "" {
		writeForEver(t, dir)
	}
	store, random := freshStore(t), rand.New(rand.NewPCG(1, 1))
	played(t, store, 0)
	interrupted := 0
	for kills := 0; kills < 40 || interrupted == 0; kills++ {
		game := child(t, t.Name(), store.Dir())
		output, err := game.StdoutPipe()
		succeed(t, err)
		succeed(t, game.Start())
		lines := bufio.NewScanner(output)
		lines.Scan()
		_, err = store.OpenSlot(dawnShelf(), 1)
		wantFault(t, err, InUse)
		time.Sleep(time.Duration(random.IntN(3000)) * time.Microsecond) // moves the kill through a write
		succeed(t, game.Process.Kill())
		last := lines.Text()
		for lines.Scan() {
			last = lines.Text()
		}
		_ = game.Wait() // it was killed

		promised, err := strconv.Atoi(last)
		succeed(t, err)
		if got := firstSave(t, store).State.Money; got != promised && got != promised+1 {
			t.Fatalf("save %d was stored, but %d loads", promised, got)
		}
		if onlySlot(t, store).Interrupted {
			interrupted++
		}
		if len(store.Backups(dawnShelf(), 1)) == 0 {
			t.Fatal("no backup is left")
		}
	}
	t.Logf("%d kills left an unfinished write", interrupted)

	slot, err := store.OpenSlot(dawnShelf(), 1)
	succeed(t, err)
	defer slot.Close()
	if succeed(t, slot.Write()); onlySlot(t, store).Interrupted {
		t.Error("the notice outlived a good save")
	}
}
