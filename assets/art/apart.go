package art

import "image"

// CreatureApart begins the names of a species' pictures when its id is already
// the name of a picture of something else.
const CreatureApart = "creature~"

// Figure gives the name of a species' front picture, which the names of its others continue.
func Figure(picture func(name string) (*image.RGBA, bool), species string) string {
	if _, apart := picture(CreatureApart + species); apart {
		return CreatureApart + species
	}
	return species
}

// CreatureViews lists what may follow a species' [Figure] in the name of a picture.
func CreatureViews() []string {
	views := []string{".icon", ".icon.shiny"}
	for _, side := range []string{"", ".shiny", ".back", ".back.shiny"} {
		views = append(views, side, side+Idle, side+Asleep)
	}
	return views
}

// TileViews lists what may follow a flat tile's picture in the name of another.
func TileViews() (views []string) {
	for _, view := range []string{"", Detail, ".edge", ".hole", ".0", ".1", ".2", ".3", ".4", ".5", ".6"} {
		views = append(views, view, view+".alt")
	}
	return views
}
