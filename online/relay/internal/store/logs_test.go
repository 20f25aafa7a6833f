package store

import (
	"bytes"
	"log/slog"
	"path/filepath"
	"slices"
	"testing"
)

func TestSweepsTakeFinishedLogsAndLeaveALiveOneWhole(t *testing.T) {
	s, err := Open(filepath.Join(t.TempDir(), "relay.db"), slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	store := func(writes ...Write) {
		t.Helper()
		if err := s.Wait(t.Context(), writes...); err != nil {
			t.Fatal(err)
		}
	}
	const live, games, length = 1<<63 - 1, 60, 100
	store(PutVenue("ABCDEF", []byte("{}")), OpenLog(live, "ABCDEF"))
	var want [][]byte
	for game := range int64(games) {
		// The live log shares batches with short ones, and some of its entries fill several.
		want = append(want, bytes.Repeat([]byte{byte(game)}, 1+int(game%3)*batchSize))
		writes := []Write{OpenLog(game, "ABCDEF"), Append(game, []byte("first")), Append(live, want[game])}
		for range length {
			writes = append(writes, Append(game, make([]byte, batchSize/3)))
		}
		store(writes...)
		store(CloseLog(game))
	}

	venues, err := s.Venues()
	if err != nil || len(venues) != 1 || len(venues[0].Logs) != 1 || !slices.EqualFunc(venues[0].Logs[live], want, bytes.Equal) {
		t.Fatalf("the live log did not come back alone and whole (%v)", err)
	}
	const written = games * length / 2
	if left, err := value[int](s, "SELECT count(*) FROM batches"); err != nil || left > written/10 {
		t.Fatalf("%d of %d batches are left (%v)", left, written, err)
	}
}
