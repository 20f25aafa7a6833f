package store

import (
	"encoding/binary"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"
)

// uncheckedBatch is a row as release 1.0.0 wrote it.
func uncheckedBatch(logs ...int64) (entries []byte) {
	for _, log := range logs {
		entries = binary.BigEndian.AppendUint64(entries, uint64(log))
		entries = append(binary.BigEndian.AppendUint32(entries, uint32(len("entry"))), "entry"...)
	}
	return entries
}

func TestDamageWhileRunningFailsNoLaterWrite(t *testing.T) {
	s := openForTest(t)
	writes := []Write{
		write("INSERT INTO batches (logs, entries) VALUES ('[1,', ''), (x'fffe00', '')"), PutSession("cut", []byte(`{"id":`)),
		PutFarewell("cut", []byte("{}")), DeleteFarewell("cut"),
	}
	for range 2 * sweepEvery {
		writes = append(writes, Append(1, make([]byte, batchSize)))
	}
	if err := s.Flush(writes...); err != nil {
		t.Fatal(err)
	}
	if left, err := value[int](s, "SELECT count(*) FROM batches WHERE id <= 3"); err != nil || left != 2 {
		t.Fatalf("%d of the first batches are left, and the sweep should have kept the two damaged ones (%v)", left, err)
	}
}

func TestADamagedBatchCostsOnlyTheLogsThatLostAnEntry(t *testing.T) {
	var shared batch
	for _, log := range []int64{1, 2, 3, 1} {
		shared.add(log, []byte("entry"))
	}
	list, entries, each := shared.list(), shared.entries, len(shared.entries)/4
	flipped := append([]byte{}, entries...)
	flipped[each+entryHead] ^= 1
	old := uncheckedBatch(1, 2, 3, 1)
	for name, c := range map[string]struct {
		list    string
		entries []byte
		want    string // the entries of logs 1 to 4, or - for one that is lost
	}{
		"sound":               {list, entries, "2 1 1 1"},
		"a byte short":        {list, entries[:len(entries)-1], "- 1 1 1"},
		"two entries short":   {list, entries[:2*each], "- 1 - 1"},
		"a bit flipped":       {list, flipped, "2 - 1 1"},
		"garbage":             {list, []byte("garbage"), "- - - 1"},
		"no list":             {"[1,", entries, "2 1 1 1"},
		"a short list":        {"[1]", entries, "2 1 1 1"},
		"1.0.0, sound":        {"[1,2,3]", old, "2 1 1 1"},
		"1.0.0, no list":      {"{", old, "2 1 1 1"},
		"1.0.0, a byte short": {"[1,2,3]", old[:len(old)-1], "- - - 1"},
	} {
		t.Run(name, func(t *testing.T) {
			var logged strings.Builder
			path, log := filepath.Join(t.TempDir(), "relay.db"), slog.New(slog.NewTextHandler(&logged, nil))
			writes := []Write{
				PutVenue("ABCDEF", []byte("{}")), OpenLog(1, "ABCDEF"), OpenLog(2, "ABCDEF"), OpenLog(3, "ABCDEF"), OpenLog(4, "ABCDEF"),
				write("INSERT INTO batches VALUES (1, ?, ?)", c.list, c.entries), Append(4, []byte("entry")),
			}
			var venues []Venue
			for range 3 {
				s, err := Open(path, log)
				if err == nil {
					err = s.Flush(writes...)
				}
				if err == nil {
					venues, err = s.Venues()
				}
				if err != nil || s.Close() != nil {
					t.Fatal(err)
				}
				writes = nil
			}
			got := []string{"-", "-", "-", "-"}
			for id, entries := range venues[0].Logs {
				got[id-1] = fmt.Sprint(len(entries))
			}
			lines, sound := strings.Count(logged.String(), "\n"), strings.HasSuffix(name, "sound")
			if strings.Join(got, " ") != c.want || sound && lines != 0 || !sound && lines != 1 {
				t.Fatalf("the logs have %s, want %s; two starts logged:\n%s", got, c.want, &logged)
			}
		})
	}
}
