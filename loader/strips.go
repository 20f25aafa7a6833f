package loader

import (
	"strings"

	"linklings/assets/art"
)

// stripsOf lists the strips that show a picture in battle, of those that exist.
func (f *fold) stripsOf(name string) (strips []string) {
	for _, strip := range []string{name + art.Idle, name + art.Asleep} {
		if _, exists := f.picture(strip); exists {
			strips = append(strips, strip)
		}
	}
	return strips
}

// dropStrips takes away the frames of a picture that has been changed, since a
// battle would otherwise go on showing the old one.
func (f *fold) dropStrips(changed string) {
	for _, strip := range f.stripsOf(strings.TrimSuffix(changed, art.Idle)) {
		f.pictures[strip] = nil
	}
}
