package saves

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"linklings/battle"
	"linklings/battle/boundedjson/memtest"
)

// stuffed is a file with a right checksum, whose data has n empty records at its %s.
func stuffed(f format, data string, n int) []byte {
	data = fmt.Sprintf(data, strings.Repeat("{},", n-1)+"{}")
	return fmt.Appendf(nil, `{"linklings":%q,"version":1,"sha256":%q,"data":%s}`, f.name, checksum([]byte(data)), data)
}

func gzipped(t *testing.T, data []byte) *bytes.Buffer {
	var file bytes.Buffer
	packer, err := gzip.NewWriterLevel(&file, gzip.BestSpeed)
	succeed(t, err)
	_, err = packer.Write(data)
	succeed(t, err)
	succeed(t, packer.Close())
	return &file
}

func TestEveryStoredFileIsCountedBeforeItIsDecoded(t *testing.T) {
	const records = 300_000
	store := freshStore(t)
	at := func(file []byte, path ...string) {
		succeed(t, os.MkdirAll(filepath.Dir(store.path(path...)), folderMode))
		succeed(t, os.WriteFile(store.path(path...), file, fileMode))
	}
	save := stuffed(saveFormat(), `{"edition":"dawn","state":{"boxes":[[%s]]}}`, records)
	replay := gzipped(t, stuffed(replayFormat(), `{"steps":[{"events":[%s]}]}`, records))
	at(save, "slots", "dawn", "1.save")
	at(stuffed(teamFormat(), `{"creatures":[%s]}`, records), "teams", "dawn", "a.team")
	at(stuffed(onlineFormat(), `{"relays":[%s]}`, records), "online.json")
	at(stuffed(optionsFormat(), `{"mods":{"sets":[%s]}}`, 2*records), "options.json")
	for name, read := range map[string]func() error{
		"slot":    func() error { _, err := store.OpenSlot(dawnShelf(), 1); return err },
		"import":  func() error { _, err := store.PlanImport("a", bytes.NewReader(save)); return err },
		"replay":  func() error { _, err := DecodeReplay("a", replay); return err },
		"team":    func() error { _, err := store.Teams(dawnShelf()); return err },
		"online":  func() error { _, err := store.Online(); return err },
		"options": func() error { _, err := store.Options(); return err },
	} {
		var err error
		spent := memtest.Allocated(func() { err = read() })
		if wantFault(t, err, TooLarge); spent > 20<<20 || !strings.Contains(err.Error(), " MiB") {
			t.Errorf("%s: %v, after %d MiB", name, err, spent>>20)
		}
	}
}

func TestTheLargestReplayFitsTheGame(t *testing.T) {
	events := maxMemory/int(reflect.TypeFor[battle.Event]().Size()) - 9
	padding := strings.Repeat("x", maxFileSize-3*events-200)
	file := gzipped(t, stuffed(replayFormat(), `{"padding":"`+padding+`","opening":[%s]}`, events))
	var replay battle.Replay
	var err error
	spent := memtest.Allocated(func() { replay, err = DecodeReplay("a", file) })
	t.Logf("allocated %d MiB", spent>>20)
	if succeed(t, err); len(replay.Opening) != events || spent > 256<<20 {
		t.Errorf("%d events took %d MiB", len(replay.Opening), spent>>20)
	}
}

func TestWhatCouldNotBeReadBackIsNotStored(t *testing.T) {
	store := freshStore(t)
	for fault, replay := range map[Fault]battle.Replay{
		TooLarge: {Steps: []battle.ReplayStep{{Events: make([]battle.Event, 100_000)}}},
		Damaged:  {Match: strings.Repeat("m", maxReplayHeading)},
	} {
		_, err := store.AddReplay(replay)
		wantFault(t, err, fault)
	}
	if kept, _ := store.Replays(); len(kept) > 0 {
		t.Errorf("%v were kept", kept)
	}
}

func TestDamageLongerThanTheLimitHidesNoLineOfALog(t *testing.T) {
	match := freshStore(t).Match("a")
	succeed(t, match.Keep([]byte("1")))
	succeed(t, os.Truncate(match.path, 2*maxFileSize+9)) // zeros, as a power cut may leave
	succeed(t, match.Keep([]byte("2")))
	kept, err := match.Kept()
	if succeed(t, err); len(kept) != 2 {
		t.Errorf("got %q", kept)
	}
}
