package music

import (
	"fmt"
	"slices"
)

// Remarks lists what a score that can be opened has to no effect, or will sound wrong, and tells whether it loops.
func Remarks(text string) (remarks []string, loops bool) {
	s, err := parse(text)
	if err != nil {
		return nil, false
	}
	slices.Sort(s.unplayed)
	for _, name := range s.unplayed {
		if name == "" {
			remarks = append(remarks, "the notes before its first section are never played")
		} else {
			remarks = append(remarks, fmt.Sprintf("no play or loop line names the section %.40q", name))
		}
	}
	loudest := 0.0
	for _, v := range s.voices {
		loudest += v.level * (1 + v.echo/100)
		switch {
		case len(v.notes) == 0:
			remarks = append(remarks, fmt.Sprintf("the voice %.40q plays no notes", v.name))
		case v.level == 0:
			remarks = append(remarks, fmt.Sprintf("the voice %.40q has level 0", v.name))
		case v.wave != pulse && v.duty != usualDuty:
			remarks = append(remarks, fmt.Sprintf("the voice %.40q has a duty, which only a pulse reads", v.name))
		}
	}
	if loudest > 100 && s.clips() {
		remarks = append(remarks, "it is too loud, and will crackle: keep the voices' levels under about 80 together")
	}
	return remarks, s.loopFrom >= 0
}

func (s *score) clips() bool {
	const secondsHeard = 20
	stream, samples := s.start(), make([]float32, 2*SampleRate)
	for range secondsHeard {
		if slices.ContainsFunc(samples[:stream.Read(samples)], func(sample float32) bool { return sample < -1 || sample > 1 }) {
			return true
		}
	}
	return false
}
