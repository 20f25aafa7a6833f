package music

import (
	"bytes"
	"encoding/binary"
	"runtime"
	"slices"
	"strings"
	"testing"

	"linklings/assets/music/internal/vorbis"
)

// decoded gives a file's frames at their own rate.
func decoded(t *testing.T, file []byte) (all [][2]float32) {
	t.Helper()
	decoder, err := vorbis.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	for frames := decoder.Next(); len(frames) > 0; frames = decoder.Next() {
		all = append(all, frames...)
	}
	return all
}

// shifted adds to the position of each page that holds sound.
func shifted(file []byte, frames int64) []byte {
	pages := bytes.SplitAfter(slices.Clone(file), []byte("OggS\x00"))
	for _, page := range pages[1:] {
		if granule := int64(binary.LittleEndian.Uint64(page[1:])); granule > 0 {
			binary.LittleEndian.PutUint64(page[1:], uint64(granule+frames))
		}
	}
	return bytes.Join(pages, nil)
}

// All three fixtures hold two seconds at 48 kHz: beside a cover picture, twice
// over, and with the first 0.7 s trimmed.
const twoSeconds, trimmed = 96000, 33600

func TestACoverPictureIsPassedOver(t *testing.T) {
	if frames := decoded(t, fixture(t, "with-cover.ogg")); len(frames) != twoSeconds {
		t.Errorf("%d frames", len(frames))
	}
}

func TestChainedRecordingsPlayInTurn(t *testing.T) {
	if frames := decoded(t, fixture(t, "chained.ogg")); len(frames) != 2*twoSeconds || !slices.Equal(frames[:twoSeconds], frames[twoSeconds:]) {
		t.Errorf("%d frames, or the two halves differ", len(frames))
	}
	// Joined as cat would: with serial numbers repeated, tags between, and other rates and channels.
	var file []byte
	var want [][2]float32
	for _, name := range []string{"clip.ogg", "clip.ogg", "a4.ogg", "with-cover.ogg", "cut-start.ogg", "clip.ogg"} {
		file = slices.Concat(file, []byte("ID3 a tag"), fixture(t, name))
		want = append(want, decoded(t, fixture(t, name))...)
	}
	if got := decoded(t, file); !slices.Equal(got, want) {
		t.Errorf("%d frames, want %d", len(got), len(want))
	}
}

func TestEachLinkPlaysAtItsOwnRateAndTheChainLoops(t *testing.T) {
	stream, err := Open("two.ogg", slices.Concat(fixture(t, "with-cover.ogg"), fixture(t, "a4.ogg")))
	if err != nil {
		t.Fatal(err)
	}
	stream.(*Recording).Loop = true
	const second = 2 * SampleRate
	samples := make([]float32, 6*second)
	if n := stream.Read(samples); n != len(samples) {
		t.Fatalf("ended after %d samples", n)
	}
	if got := cycles(samples[2*second:][:second/4]); got < 108 || got > 112 {
		t.Errorf("%d cycles in a quarter second of a4", got)
	}
}

func TestATrimmedStartIsLeftOut(t *testing.T) {
	file := fixture(t, "cut-start.ogg")
	whole := decoded(t, shifted(file, trimmed))
	if got := decoded(t, file); len(whole) != twoSeconds || !slices.Equal(got, whole[trimmed:]) {
		t.Errorf("%d frames of %d", len(got), len(whole))
	}
	// One that was taken from the middle of a broadcast starts late, and loses nothing.
	if got := decoded(t, shifted(file, 1_000_000)); !slices.Equal(got, whole) {
		t.Errorf("%d frames of %d", len(got), len(whole))
	}
}

func TestSmallRecordingsTakeLittleMemory(t *testing.T) {
	clip := fixture(t, "clip.ogg")
	second := bytes.Index(clip[1:], []byte("OggS")) + 1
	headersEnd := second + 1 + bytes.Index(clip[second+1:], []byte("OggS"))
	empty := slices.Concat(clip[second:second+26], []byte{255}, make([]byte, 255))
	hugeBook := slices.Clone(clip)
	copy(hugeBook[bytes.Index(clip, []byte("BCV"))+3:], "\x08\x00\xff\xff\xff")
	for name, c := range map[string]struct {
		file    []byte
		refusal string
	}{
		"a million empty packets": {slices.Concat(clip[:headersEnd], bytes.Repeat(empty, 4000), clip[headersEnd:]), ""},
		"a huge codebook":         {hugeBook, "limit"},
		"a long chain":            {bytes.Repeat(clip, 257), "more than 256"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Open("a.ogg", c.file)
		runtime.ReadMemStats(&after)
		if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s: got %v, want %q", name, err, c.refusal)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > 4<<20 {
			t.Errorf("%s took %d bytes", name, used)
		}
	}
}
