package game

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"linklings/assets/music"
	"linklings/game/internal/output"
)

const (
	maxEffects   = 8
	fadeStep     = 1 / (0.25 * 2 * music.SampleRate)
	recoveryStep = 1 / (0.5 * 2 * music.SampleRate)
)

// A mixer adds up the music and the effects for the sound device.
type mixer struct {
	// The frame sets these, and must not wait for mu, which is held while music is made.
	musicVolume, soundVolume atomic.Int32

	mu        sync.Mutex
	tracks    []track
	sum, part []float32
	excess    float32 // over full scale, of the last peak; it dies away
	filledAt  time.Time
}

type track struct {
	stream          music.Stream
	isMusic, fading bool
	gain            float32
}

// start adds a stream, which may be nil. New music fades the old out.
func (m *mixer) start(stream music.Stream, isMusic bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for i := range m.tracks {
		t := &m.tracks[i]
		t.fading = t.fading || isMusic && t.isMusic || i < len(m.tracks)-maxEffects && !t.isMusic
	}
	m.dropUnheard()
	if recording, ok := stream.(*music.Recording); ok {
		recording.Loop = isMusic
	}
	if stream != nil {
		m.tracks = append(m.tracks, track{stream: stream, isMusic: isMusic, gain: 1})
	}
}

// dropUnheard keeps only the latest music while no device is playing, so that
// the rest neither piles up nor sounds all at once when one comes.
func (m *mixer) dropUnheard() {
	if time.Since(m.filledAt) > time.Second {
		m.tracks = slices.DeleteFunc(m.tracks, func(t track) bool { return t.fading || !t.isMusic })
	}
}

// setVolumes takes percentages.
func (m *mixer) setVolumes(music, sound int) {
	m.musicVolume.Store(int32(music))
	m.soundVolume.Store(int32(sound))
}

func (m *mixer) fill(out []byte) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.dropUnheard()
	m.filledAt = time.Now()
	count := len(out) / output.FrameBytes * 2
	m.sum, m.part = slices.Grow(m.sum[:0], count)[:count], slices.Grow(m.part[:0], count)[:count]
	clear(m.sum)
	for i := range m.tracks {
		t, percent := &m.tracks[i], m.soundVolume.Load()
		if t.isMusic {
			percent = m.musicVolume.Load()
		}
		if percent == 0 { // what nobody hears is not made, and music waits where it is
			if t.fading || !t.isMusic {
				t.gain = 0
			}
			continue
		}
		volume := float32(percent*percent) / 1e4 // squared, to sound even
		n := t.stream.Read(m.part)
		for j, sample := range m.part[:n] {
			if t.fading {
				t.gain = max(t.gain-fadeStep, 0)
			}
			m.sum[j] += sample * volume * t.gain
		}
		if n < count {
			t.gain = 0
		}
	}
	m.tracks = slices.DeleteFunc(m.tracks, func(t track) bool { return t.gain == 0 })
	for i, sample := range m.sum {
		// Where sounds add up to more than a device can play, all are turned down for a moment, since clipping crackles.
		m.excess = max(m.excess-recoveryStep, sample-1, -sample-1, 0)
		binary.LittleEndian.PutUint32(out[4*i:], math.Float32bits(sample/(1+m.excess)))
	}
}
