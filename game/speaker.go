package game

import (
	"context"

	"linklings/game/internal/output"
)

// A speaker opens the sound device, and the streams, away from the frame.
// Ebitengine's own audio would end the game when there is no device.
type speaker struct {
	mixer   mixer
	orders  chan order
	playing string
}

type order struct {
	cue
	isMusic bool
}

// newSpeaker makes one that plays until ctx ends.
func newSpeaker(ctx context.Context) *speaker {
	s := &speaker{orders: make(chan order, 2*maxEffects)}
	go output.Play(ctx, s.mixer.fill)
	go func() {
		for o := range s.orders {
			s.mixer.start(o.content.Audio(o.name), o.isMusic)
		}
	}()
	return s
}

// apply takes a tick's requests. It never waits.
func (s *speaker) apply(requests *soundRequests, settings Settings) {
	s.mixer.setVolumes(settings.MusicVolume, settings.SoundVolume)
	if (requests.restart || requests.music.name != s.playing) && s.send(order{requests.music, true}) {
		s.playing, requests.restart = requests.music.name, false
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
