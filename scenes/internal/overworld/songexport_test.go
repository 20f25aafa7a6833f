package overworld

import "linklings/game"

// Singing names the phrase that the song's page is playing.
func Singing(page game.Scene) string {
	p := page.(*songPage)
	return p.stones[p.singing].Phrase()
}
