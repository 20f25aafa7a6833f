package game

import (
	"time"

	"github.com/ebitengine/oto/v3"

	"linklings/assets/music"
)

// A speaker opens the sound device, and the streams, away from the frame. It
// uses oto directly because Ebitengine's audio ends the game when there is no
// device; without one, this stays silent.
type speaker struct {
	mixer   mixer
	orders  chan order
	playing string
}

type order struct {
	cue
	isMusic bool
}

func newSpeaker() *speaker {
	s := &speaker{orders: make(chan order, 2*maxEffects)}
	go s.run()
	return s
}

func (s *speaker) run() {
	const latency = 40 * time.Millisecond
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: music.SampleRate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: latency, ApplicationName: "Linklings",
	})
	if err != nil {
		return
	}
	if <-ready; device.Err() != nil {
		return
	}
	player := device.NewPlayer(&s.mixer)
	player.SetBufferSize(int(2*latency*music.SampleRate/time.Second) * frameBytes)
	player.Play()
	defer player.Pause()
	for o := range s.orders {
		s.mixer.start(o.content.Audio(o.name), o.isMusic)
	}
}

// obey takes a tick's requests. It never waits: with no device, they are dropped.
func (s *speaker) obey(requests *soundRequests, settings Settings) {
	s.mixer.setVolumes(settings.MusicVolume, settings.SoundVolume)
	if requests.music.name != s.playing && s.send(order{requests.music, true}) {
		s.playing = requests.music.name
	}
	for _, effect := range requests.effects {
		s.send(order{effect, false})
	}
	requests.effects = requests.effects[:0]
}

func (s *speaker) send(o order) bool {
	select {
	case s.orders <- o:
		return true
	default:
		return false
	}
}
