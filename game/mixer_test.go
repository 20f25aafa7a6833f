package game

import (
	"encoding/binary"
	"math"
	"testing"
	"testing/synctest"
	"time"

	"linklings/assets/music"
	"linklings/game/internal/output"
)

type steady float32

func (s steady) Read(samples []float32) int {
	for i := range samples {
		samples[i] = float32(s)
	}
	return len(samples)
}

// second mixes a second of sound, and returns its first and last samples.
func (m *mixer) second() (first, last float32) {
	out := make([]byte, music.SampleRate*output.FrameBytes)
	m.fill(out)
	sample := func(at int) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(out[at:])) }
	return sample(0), sample(len(out) - 4)
}

func TestNewMusicFadesTheOldAndVolumesAreApart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var m mixer
		m.setVolumes(100, 50)
		m.second()
		m.start(steady(0.5), true)
		m.start(steady(0.25), true)
		m.start(steady(1), false)
		if first, last := m.second(); first < 0.99 || last != 0.5 || len(m.tracks) != 2 {
			t.Errorf("from %v to %v, with %d tracks", first, last, len(m.tracks))
		}
	})
}

func TestADeviceThatComesBackPlaysOnlyTheLatestMusic(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var m mixer
		m.setVolumes(100, 100)
		m.second()
		for range 100 {
			m.start(steady(0.5), true)
			m.start(steady(0.25), true)
			m.start(steady(1), false)
			time.Sleep(time.Second)
		}
		held := len(m.tracks)
		if first, _ := m.second(); first != 0.25 || held > 2 {
			t.Errorf("it starts at %v, from %d tracks", first, held)
		}
	})
}

// ramp rises from 0 to 2 in every hundred samples.
type ramp struct{}

func (ramp) Read(samples []float32) int {
	for i := range samples {
		samples[i] = float32(i%100) / 50
	}
	return len(samples)
}

func TestWhatIsTooLoudIsTurnedDownAndNotClipped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var m mixer
		m.setVolumes(100, 100)
		m.second()
		m.start(ramp{}, false)
		out := make([]byte, 100*output.FrameBytes)
		m.fill(out)
		for i := 100; i < 200; i++ { // after the first peak
			got := math.Float32frombits(binary.LittleEndian.Uint32(out[4*i:]))
			if want := float32(i-100) / 99; got > 1 || math.Abs(float64(got-want)) > 0.01 {
				t.Fatalf("sample %d is %v, not %v", i, got, want)
			}
		}
	})
}
