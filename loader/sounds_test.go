package loader

import (
	"math"
	"slices"
	"strings"
	"testing"

	"linklings/assets"
	"linklings/assets/animation"
	"linklings/assets/music"
)

const framesATick = music.SampleRate / 60

// rendered is an effect's left channel.
func rendered(content *Content, name string) (left []float64) {
	file, _ := content.Music(name)
	samples := make([]float32, 2*3*music.SampleRate)
	for frame := range slices.Chunk(samples[:must(music.Open(file.Path, must(file.Read()))).Read(samples)], 2) {
		left = append(left, float64(frame[0]))
	}
	return left
}

// loudness gives the decibels of each tenth of a second, without the bass that a small speaker loses.
func loudness(samples []float64) (levels []float64) {
	const follow = 2 * math.Pi * 300 / music.SampleRate
	bass := 0.0
	for tenth := range slices.Chunk(samples, music.SampleRate/10) {
		power := 0.0
		for _, sample := range tenth {
			bass += (sample - bass) * follow
			power += (sample - bass) * (sample - bass)
		}
		levels = append(levels, 10*math.Log10(power/(music.SampleRate/10)))
	}
	return levels
}

func TestEveryMovesSoundsAreClearAndItsOwn(t *testing.T) {
	const faintest, loudest, lastTenth = -24, -10, 17
	effects := map[string][]float64{}
	for _, edition := range assets.Editions() {
		content, owners := must(Edition(edition)), map[string]string{}
		for _, move := range content.Rules.Dataset().Moves {
			var names []string
			mix := make([]float64, animation.Ticks*framesATick+3*music.SampleRate)
			for _, sound := range content.Animation(move.ID).Sounds {
				if effects[sound.Name] == nil {
					effects[sound.Name] = rendered(content, sound.Name)
				}
				for i, sample := range effects[sound.Name] {
					mix[sound.Tick*framesATick+i] += sample
				}
				names = append(names, sound.Name)
			}
			levels := loudness(mix)
			if most := slices.Max(levels); most < faintest || most > loudest {
				t.Errorf("%s: %s is at %.0f dB", edition, move.ID, most)
			}
			if late := slices.Max(levels[lastTenth:]); late > 2*faintest {
				t.Errorf("%s: %s goes on into the next move, at %.0f dB", edition, move.ID, late)
			}
			tune := strings.Join(names, " ")
			if owners[tune] != "" {
				t.Errorf("%s: %s sounds like %s", edition, move.ID, owners[tune])
			}
			owners[tune] = move.ID
		}
	}
}
