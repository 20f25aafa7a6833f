package overworld

import (
	"image"
	"strconv"

	"linklings/game"
	"linklings/game/world"
)

// guestPage lists the friends who come to the lodges, to ask for one or send one away.
type guestPage struct {
	fullScreen
	s      *Scene
	guests []world.LodgeGuest
}

func (s *Scene) guestBook() *guestPage { return &guestPage{s: s, guests: s.game.Guests()} }

func (p *guestPage) Run(f *game.Frame) {
	page(f, f.T("club.book.title"), "", func(r image.Rectangle) {
		if len(p.guests) == 0 {
			const width = 200
			words := f.T("club.book.none")
			card := game.Centred(r, width+20, f.Height(words, width)+16)
			f.Box("panel.card", card)
			f.Paragraph(card.Min.X+10, card.Min.Y+10, width, game.Ink1, words)
			return
		}
		about, list := game.CutBottom(r, line+2)
		f.TextIn(about.Add(image.Pt(3, 1)), game.AlignLeft, game.Snow3, f.T("club.book.about"))
		f.Column("guests", list, func(c *game.Column) {
			for i, guest := range p.guests {
				if p.row(f, c, strconv.Itoa(i+1)+". "+guest.Name, guest) {
					p.decide(f, guest)
				}
			}
		})
	})
}

func (p *guestPage) row(f *game.Frame, c *game.Column, label string, guest world.LodgeGuest) (pressed bool) {
	const iconSize, iconStep = 32, 29
	item := c.Item(label, iconSize+4)
	figure, r := game.CutLeft(item.Rect, 20)
	drawWalker(f, image.Pt(figure.Min.X+8, figure.Max.Y-4), guest.Outfit, image.Point{}, 1)
	team, r := game.CutRight(r, iconSize+(len(guest.Team)-1)*iconStep)
	for i, creature := range guest.Team {
		f.Draw(p.s.picture(creature, ".icon"), team.Min.X+i*iconStep, team.Min.Y)
	}
	name, note := game.CutTop(game.Centred(r, r.Dx(), 2*line+2), line+1)
	f.TextIn(name, game.AlignLeft, item.Ink, guest.Name)
	if guest.Turn {
		f.TextIn(note, game.AlignLeft, game.Moss1, f.T("club.book.turn"))
	} else if guest.Outfit.Title != "" {
		f.TextIn(note, game.AlignLeft, item.Dim, f.T(f.Join("reward.", guest.Outfit.Title)))
	}
	return item.Pressed
}

func (p *guestPage) decide(f *game.Frame, guest world.LodgeGuest) {
	change := func(deed func(world.LodgeGuest)) func(*game.Frame) {
		return func(f *game.Frame) {
			deed(guest)
			p.guests, p.s.dirty = p.s.game.Guests(), true
		}
	}
	offer(f, guest.Name,
		choice{f.T("club.book.ask_for"), change(p.s.game.AskFor)},
		choice{f.T("club.book.send_away"), func(f *game.Frame) {
			f.Push(game.Ask(f.T("club.book.really", "friend", guest.Name), f.T("club.book.send_away"), change(p.s.game.SendAway)))
		}})
}
