package music

import (
	"flag"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

var pieceEvery = flag.Int("piece-every", 8, "listen to one in so many of the editions' pieces, besides every effect")

func mustParse(t *testing.T, text string) *score {
	t.Helper()
	score, err := parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return score
}

func cycles(samples []float32) int {
	rises := 0
	for i := 2; i < len(samples); i += 2 {
		if samples[i-2] < 0 && samples[i] >= 0 {
			rises++
		}
	}
	return rises
}

func TestANoteSoundsAtItsPitch(t *testing.T) {
	for _, wave := range []string{"pulse", "triangle", "sine"} {
		samples := make([]float32, 2*SampleRate)
		mustParse(t, "tempo 60\nvoice v "+wave+"\nv a4:4").start().Read(samples)
		if rises := cycles(samples); rises < 439 || rises > 441 {
			t.Errorf("a4 as a %s has %d cycles a second, want 440", wave, rises)
		}
	}
}

func TestAccompanimentFollowsTheChords(t *testing.T) {
	score := mustParse(t, "\ufeffbar 2\r\nvoice b sine octave=3\r\nsection a\r\nchords C Am\r\nb 1 3 |\r\nloop a")
	var pitches []int
	for _, n := range score.voices[0].notes {
		pitches = append(pitches, n.pitches...)
	}
	if want := []int{48, 52, 45, 48}; !slices.Equal(pitches, want) {
		t.Errorf("got %v, want %v", pitches, want)
	}
}

func TestABadScoreNamesItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"voice v sine\nv c4:15 |":              "line 2: bar 1 has 15 steps, not 16",
		"voice v sine\nv h4":                   `line 2: "h4" is not a note`,
		"voice v sine loud=3":                  `line 1: "loud" is not one of`,
		"tempo NaN":                            "line 1: \"NaN\" must be a number",
		"lead c4":                              `line 1: "lead" is neither`,
		"voice v sine\nsection a\nv 1\nloop a": "line 4: voice v follows chords",
		"section a\nloop a":                    "plays nothing",
		"loop b":                               `line 1: there is no section "b"`,
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestTheEditionsSoundNeitherClipsNorClicks(t *testing.T) {
	files, pieces := os.DirFS("../editions/common/music"), 0
	err := fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(files, path)
		t.Run(path, func(t *testing.T) {
			score := mustParse(t, string(text))
			if score.loopFrom < 0 || pieces%*pieceEvery == 0 {
				checkSound(t, score)
			}
			if score.loopFrom >= 0 {
				pieces++
				if len(score.voices) < 3 || strings.Count(string(text), "\nsection ") < 2 {
					t.Error("a piece needs melody, bass and drums, and more than one section")
				}
			}
		})
		return err
	})
	if err != nil || pieces < 10 {
		t.Fatalf("%d pieces, %v", pieces, err)
	}
}

func checkSound(t *testing.T, score *score) {
	stream := score.start().(*synth)
	seam := 2 * score.steps * stream.stepFrames
	samples := make([]float32, seam+4*SampleRate)
	samples = samples[:stream.Read(samples)]
	if peak := max(slices.Max(samples), -slices.Min(samples)); peak > 0.9 || peak < 0.05 {
		t.Errorf("peaks at %.2f", peak)
	}
	if score.loopFrom < 0 {
		if last := samples[len(samples)-1]; len(samples) == cap(samples) || last != 0 {
			t.Errorf("an effect must end, in silence: its last sample is %v", last)
		}
		return
	}
	// Only an echo sounds across the seam; a cut note would jump by far more.
	for i := seam; i < seam+2; i++ {
		if jump := math.Abs(float64(samples[i] - samples[i-2])); jump > 0.06 {
			t.Errorf("jumps by %.3f at its loop point", jump)
		}
	}
}

func FuzzScore(f *testing.F) {
	f.Add("voice v pulse\nvoice d drums\nsection a\nchords C\nv 1:4 * c4>d4 c4+e4 |\nd k s\nloop a")
	f.Fuzz(func(t *testing.T, text string) {
		if score, err := parse(text); err == nil {
			samples := make([]float32, 1<<12)
			if n := score.start().Read(samples); n == 0 || slices.ContainsFunc(samples, func(s float32) bool { return math.IsNaN(float64(s)) }) {
				t.Fatalf("read %d samples, or NaN", n)
			}
		}
	})
}
