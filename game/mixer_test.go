package game

import (
	"encoding/binary"
	"math"
	"testing"

	"linklings/assets/music"
)

type steady float32

func (s steady) Read(samples []float32) int {
	for i := range samples {
		samples[i] = float32(s)
	}
	return len(samples)
}

func TestNewMusicFadesTheOldAndVolumesAreApart(t *testing.T) {
	var m mixer
	m.setVolumes(100, 50)
	m.start(steady(0.5), true)
	m.start(steady(0.25), true)
	m.start(steady(1), false)
	out := make([]byte, music.SampleRate*frameBytes)
	if n, err := m.Read(out); n != len(out) || err != nil {
		t.Fatal(n, err)
	}
	sample := func(at int) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(out[at:])) }
	if first, last := sample(0), sample(len(out)-4); first < 0.99 || last != 0.5 || len(m.tracks) != 2 {
		t.Errorf("from %v to %v, with %d tracks", first, last, len(m.tracks))
	}
}
