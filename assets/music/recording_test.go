package music

import (
	"encoding/binary"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// clip.ogg is a moment of battle.wild through oggenc, and clip.s16 is what oggdec makes of it.
func TestARecordingMatchesTheReferenceDecoder(t *testing.T) {
	stream, err := Open("clip.OGG", fixture(t, "clip.ogg"))
	if err != nil {
		t.Fatal(err)
	}
	want, samples := fixture(t, "clip.s16"), make([]float32, 2*SampleRate)
	samples = samples[:stream.Read(samples)]
	if len(samples) != len(want)/2-2 { // the last frame has none after it to move towards
		t.Fatalf("%d samples, want %d", len(samples), len(want)/2-2)
	}
	for i, sample := range samples {
		if reference := int16(binary.LittleEndian.Uint16(want[2*i:])); math.Abs(float64(sample)*32768-float64(reference)) > 1 {
			t.Fatalf("sample %d is %v, want %d", i, sample*32768, reference)
		}
	}
}

func TestASlowMonoRecordingKeepsItsPitchAndLoops(t *testing.T) {
	stream, err := Open("a4.ogg", fixture(t, "a4.ogg"))
	if err != nil {
		t.Fatal(err)
	}
	stream.(*Recording).Loop = true
	samples := make([]float32, 3*2*SampleRate)
	if n := stream.Read(samples); n != len(samples) {
		t.Fatalf("ended after %d samples", n)
	}
	if got := cycles(samples); got < 3*440-3 || got > 3*440+3 {
		t.Errorf("%d cycles in three seconds of a4", got)
	}
}

func TestABadRecordingNamesTheCause(t *testing.T) {
	good := string(fixture(t, "a4.ogg"))
	for data, want := range map[string]string{
		"ID3 an MP3":        "not an Ogg file",
		good[:len(good)-50]: "cut short",
		strings.Replace(good, "\x01vorbis", "OpusHea", 1): "export it as Ogg Vorbis",
		strings.Replace(good, "BCV", "XXX", 1):            "damaged",
	} {
		if _, err := Open("a.ogg", []byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzRecording(f *testing.F) {
	f.Add(fixture(f, "clip.ogg"))
	f.Add(fixture(f, "a4.ogg"))
	f.Add(slices.Concat(fixture(f, "a4.ogg"), fixture(f, "clip.ogg")))
	f.Fuzz(func(t *testing.T, data []byte) {
		if stream, err := Open("a.ogg", data); err == nil {
			samples := make([]float32, 1<<14)
			for _, sample := range samples[:stream.Read(samples)] {
				if !(math.Abs(float64(sample)) <= 2) {
					t.Fatalf("a sample of %v", sample)
				}
			}
		}
	})
}
