package world

import "strings"

// PortraitOf names the picture of a person, or of one of their moods.
func PortraitOf(person, mood string) string {
	return strings.TrimSuffix(person+".portrait."+mood, ".")
}

// portrait checks one that may be shown. Nobody needs a portrait, but whoever
// has one needs each mood that a script asks of them.
func (c *checker) portrait(person, mood string) {
	plain := Showing{Kind: c.kind, ID: c.id, Field: c.part, Picture: PortraitOf(person, ""), As: AsPortrait}
	if person != "" && c.Picture(plain) && mood != "" {
		c.picture(AsPortrait, PortraitOf(person, mood))
	}
}

func (c *checker) thingsPortrait(t *thing) {
	for _, person := range []string{t.Name, t.Trainer, t.Look} {
		c.portrait(person, "")
	}
}
