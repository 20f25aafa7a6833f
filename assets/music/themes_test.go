package music

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const editionsMusic = "../editions/common/music"

// piecesNamed parses the editions' pieces that match a pattern, by name.
func piecesNamed(t *testing.T, pattern string) map[string]*score {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(editionsMusic, pattern+".score"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no piece is named %s: %v", pattern, err)
	}
	pieces := map[string]*score{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		pieces[strings.TrimSuffix(filepath.Base(file), ".score")] = mustParse(t, string(text))
	}
	return pieces
}

// pitchesOf gives what a voice sounds at each step of a piece, with 0 for silence.
func pitchesOf(s *score, v voice) []int {
	pitches := make([]int, s.steps)
	for _, n := range v.notes {
		for step := range n.steps {
			pitches[n.start+step] = n.pitches[0]
		}
	}
	return pitches
}

// countDistinct passes over each stretch of a melody that has been heard before.
func countDistinct(melody []int, stretch int) (steps int) {
	var heard [][]int
	for part := range slices.Chunk(melody, stretch) {
		if !slices.ContainsFunc(heard, func(old []int) bool { return slices.Equal(old, part) }) {
			heard = append(heard, part)
			steps += len(part)
		}
	}
	return steps
}

func TestMainThemesRunAMinuteWithoutRepeating(t *testing.T) {
	for _, pattern := range []string{"title", "town.*", "route.*", "coast", "forest", "cave", "battle.*", "hall.champion", "song.round"} {
		for name, s := range piecesNamed(t, pattern) {
			if s.loopFrom < 0 {
				t.Errorf("%s does not loop", name)
				continue
			}
			steps := countDistinct(pitchesOf(s, s.voices[0])[s.loopFrom:], 4*s.bar)
			if seconds := float64(steps) / 4 / s.tempo * 60; seconds < 60 {
				t.Errorf("%s has %.0f seconds of melody", name, seconds)
			}
		}
	}
}

// The round opens with the little stone alone.
const openingSteps, phraseSteps = 18, 48

func TestTheSongsVoicesAgreeOnEveryBeat(t *testing.T) {
	song := piecesNamed(t, "song.round")["song.round"]
	ground := strings.Fields("D Bm G D Em A D D")
	for _, v := range song.voices {
		if v.wave == drums {
			continue
		}
		pitches := pitchesOf(song, v)[openingSteps:]
		for beat := range len(pitches) / song.bar {
			c, err := parseChord(ground[beat%len(ground)])
			if err != nil {
				t.Fatal(err)
			}
			pitch := pitches[beat*song.bar]
			isInChord := slices.ContainsFunc(c.pitches([]int{1, 3, 5}, 4), func(p int) bool { return p%12 == pitch%12 })
			if pitch != 0 && !isInChord {
				t.Errorf("%s is out of the chord on beat %d", v.name, beat+1)
			}
		}
	}
}

func TestEachStoneSingsItsOwnPhraseOfTheSong(t *testing.T) {
	stones := strings.Fields(`hearthwick clover_way barleycross fernwhistle windle_down cinderwell
		delve_deep rime_pass frostbell shingle_strand saltloop reed_walk`)
	pieces := piecesNamed(t, "song.*")
	song := pieces["song.round"]
	melody := pitchesOf(song, song.voices[0])[openingSteps:]
	if phrases := countDistinct(melody, phraseSteps) / phraseSteps; phrases != len(stones) {
		t.Fatalf("the song has %d phrases", phrases)
	}
	for place, stone := range stones {
		if s := pieces["song."+stone]; !slices.Equal(pitchesOf(s, s.voices[0]), melody[place*phraseSteps:][:phraseSteps]) {
			t.Errorf("song.%s is not its stone's phrase", stone)
		}
	}
}
