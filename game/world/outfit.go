package world

import "slices"

// An Outfit is how a player looks, in what this game has pictures of.
type Outfit struct {
	Look  string
	Title string // a reward, or empty

	sheet    string
	garments [3]*reward // the lowest first; nil where there is none
}

// Outfit is the player's.
func (g *Adventure) Outfit() Outfit { return g.outfit(g.Look(), g.player.sheet, g.state.Club.Worn) }

func (r *Region) outfit(look, sheet string, worn []string) Outfit {
	o := Outfit{Look: look, sheet: sheet}
	for _, id := range worn {
		switch item := r.rewards[id]; {
		case item == nil:
		case item.Kind == Title:
			o.Title = id
		case item.sheet != "":
			o.garments[slices.Index(garments(), item.Kind)] = item
		}
	}
	return o
}

// Wear names what is drawn over the look, the lowest first. Its pictures have the
// same endings as a look's.
func (o Outfit) Wear() []string {
	var wear []string
	for _, item := range o.garments {
		if item != nil {
			wear = append(wear, item.wear)
		}
	}
	return wear
}

// Dress adds the sprites of a walker in the outfit, the lowest first. Of the walker it
// reads the frame and the place.
func (o Outfit) Dress(all []Sprite, walker Sprite) []Sprite {
	body := len(all)
	walker.Picture = o.sheet
	all = append(all, walker)
	for _, item := range o.garments {
		if item == nil {
			continue
		}
		all = append(all, Sprite{Picture: item.sheet, Frame: walker.Frame, Foot: walker.Foot, Depth: walker.Depth})
		if item.Hides > 0 {
			stoop := one(walker.Frame.Min.X > 0) // on a step the head drops one pixel
			all[body].Frame.Min.Y = max(all[body].Frame.Min.Y, walker.Frame.Min.Y+item.Hides+stoop)
		}
	}
	return all
}

// dress adds the player's sprites to those of the people, among whom it puts any guest in their own outfit.
func (g *Adventure) dress(people []Sprite, player Sprite) []Sprite {
	for i, standIn := range slices.Backward(people) {
		if standIn.Picture != guestSheet {
			continue
		}
		if friend := g.state.Club.guest(); friend != nil {
			people = g.outfitOf(friend).Dress(slices.Delete(people, i, i+1), standIn)
		}
	}
	return g.Outfit().Dress(people, player)
}
