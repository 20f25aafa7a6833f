package loader

import (
	"slices"
	"strings"

	"linklings/assets/art"
	"linklings/game/world"
)

// standInsFor lists what is drawn for a picture or over it, of those that exist:
// a creature's strips, a tile's detail, or a walker's figures and portraits.
func (f *fold) standInsFor(name string) []string {
	names := []string{name + art.Idle, name + art.Asleep, name + art.Detail}
	if look, isWalker := strings.CutSuffix(name, ".sheet"); isWalker {
		names = []string{look + art.Front, look + art.Behind}
		names = append(names, f.portraitsOf(look)...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return !f.has(medium{kindPictures, name}) })
}

// portraitsOf lists a person's portrait in all its moods.
func (f *fold) portraitsOf(person string) []string {
	plain := world.PortraitOf(person, "")
	if !f.has(medium{kindPictures, plain}) {
		return nil
	}
	names := slices.DeleteFunc(f.names(kindPictures), func(name string) bool { return !strings.HasPrefix(name, plain) })
	slices.Sort(names)
	return slices.Compact(names)
}

// dropStandIns takes away those of a picture that has been changed, since the
// game would otherwise go on showing the old one.
func (f *fold) dropStandIns(changed string) {
	for _, name := range f.standInsFor(strings.TrimSuffix(changed, art.Idle)) {
		f.pictures[name] = nil
	}
}
