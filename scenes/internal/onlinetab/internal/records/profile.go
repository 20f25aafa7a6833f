package records

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"

	"linklings/battle"
	"linklings/game"
	"linklings/loader"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/internal/onlinetab/internal/library"
	"linklings/scenes/internal/onlinetab/internal/widgets"
	"linklings/scenes/internal/page"
	"linklings/scenes/internal/teams"
)

type profile struct {
	*Records
	protocol.Career
	favourites []favourite
}

// A favourite is a most used creature that this game has a picture of.
type favourite struct {
	protocol.Usage
	name    string
	content *loader.Content
}

func (r *Records) openOwnProfile(f *game.Frame) {
	if r.conn.State.You.Verified {
		r.OpenProfile(f, "")
	} else {
		f.Push(game.Notice(f.T("records.profile.guest")))
	}
}

// OpenProfile shows that of a claimed name, or with "" the player's own.
func (r *Records) OpenProfile(f *game.Frame, name string) {
	fetch(r, f, (*client.Client).Career, name, "records.profile.missing", func(f *game.Frame, career protocol.Career) {
		f.Push(&profile{r, career, r.favourites(career.Creatures)})
	})
}

func (r *Records) favourites(usage []protocol.Usage) (known []favourite) {
	for _, u := range usage {
		i := slices.IndexFunc(r.library.Arenas, func(c *loader.Content) bool {
			_, has := c.Rules.Species(u.Species)
			return has && c.Edition == u.Edition
		})
		if i >= 0 {
			content := r.library.Arenas[i]
			known = append(known, favourite{u, r.conn.App.Localise(content).Text(battle.DisplayName("", u.Species)), content})
		}
	}
	return known
}

func (*profile) Surface() game.Surface { return game.Desk }

func (p *profile) Run(f *game.Frame) {
	page.Run(f, f.T("records.profile.title"), func(card image.Rectangle) {
		top, card := game.CutTop(card, 33)
		top.Max.Y -= 3
		record := f.T("records.profile.record", "wins", strconv.Itoa(p.Wins), "losses", strconv.Itoa(p.Losses), "draws", strconv.Itoa(p.Draws))
		widgets.DrawHeadline(f, top, widgets.Headline{
			Title: f.T("online.hall.verified", "name", p.Name), Detail: widgets.Dotted(record, f.T("records.profile.since", "date", dateText(p.Since))),
		})
		main, side, wide := page.Split(card, card.Dx()/2)
		deeds := func(c *game.Column) {
			p.trophies(f, c)
			p.games(f, c)
		}
		f.Column("profile", main, func(c *game.Column) {
			p.ratings(f, c)
			p.creatures(f, c)
			if !wide {
				deeds(c)
			}
		})
		if wide {
			f.Column("deeds", side, deeds)
		}
	})
}

func (p *profile) ratings(f *game.Frame, c *game.Column) {
	if len(p.Ratings) == 0 {
		c.Note(f.T("records.profile.unrated"))
	}
	for _, r := range p.Ratings {
		label := ladderText(f, r.Ladder)
		item := c.Item(label, 70)
		head, rest := game.CutTop(item.Rect, game.LineHeight)
		standing := f.T("records.profile.provisional")
		if !r.Provisional {
			standing = ""
		}
		if r.Rank > 0 {
			standing = f.T("records.profile.rank", "n", strconv.Itoa(r.Rank))
		}
		f.TextIn(putRight(f, head, 0, item.Dim, standing), game.AlignLeft, item.Ink, label)
		figures, graph := game.CutLeft(rest, 2*f.Width("0000?")+6)
		f.BigText(figures.Min.X, figures.Min.Y+12, 2, item.Ink, ratingText(r))
		f.Text(figures.Min.X, figures.Min.Y+33, item.Dim, scoreText(r.Record))
		drawGraph(f, graph.Inset(2), r.Graph)
		if item.Pressed {
			p.openLadder(f, protocol.LadderQuery{Ladder: r.Ladder, Page: max(r.Rank-1, 0) / protocol.LadderPageSize})
		}
	}
}

func (p *profile) creatures(f *game.Frame, c *game.Column) {
	if len(p.favourites) == 0 {
		return
	}
	c.Heading(f.T("records.profile.creatures"))
	across := min(max(c.Width()/96, 1), 3)
	for line := range slices.Chunk(p.favourites, across) {
		row := c.Row(teams.IconSize + 4)
		for i, fav := range line {
			item := f.Item(game.Cell(row, across, 1, 2, i), fav.name, true)
			icon, words := game.CutLeft(item.Rect, teams.IconSize)
			library.DrawIcon(f, fav.content, fav.Species, icon.Min.X-2, icon.Min.Y, game.Look{})
			name, count := game.CutTop(game.Centred(words, words.Dx(), 24), 12)
			f.TextIn(name, game.AlignLeft, item.Ink, fav.name)
			f.TextIn(count, game.AlignLeft, item.Dim, "×"+strconv.Itoa(fav.Games))
		}
	}
}

func (p *profile) trophies(f *game.Frame, c *game.Column) {
	if len(p.Trophies) > 0 {
		c.Heading(f.T("records.profile.trophies", "n", strconv.Itoa(p.TrophyCount)))
	}
	for _, t := range p.Trophies {
		label := cmp.Or(t.Title, f.T("online.hall.tournament"))
		if t.Event == "" {
			label = widgets.Dotted(seasonText(f, t.Season), ladderText(f, t.Ladder))
		}
		item := c.Item(label, f.RowHeight())
		rest := putRight(f, item.Rect, 0, item.Dim, dateText(t.At))
		f.TextIn(putRank(f, rest, item.Dim, t.Place), game.AlignLeft, item.Ink, label)
		switch {
		case !item.Pressed:
		case t.Event != "":
			p.openEvent(f, t.Event)
		default:
			p.openLadder(f, protocol.LadderQuery{Ladder: t.Ladder, Season: t.Season})
		}
	}
}

func (p *profile) games(f *game.Frame, c *game.Column) {
	c.Heading(f.T("records.profile.games"))
	if len(p.Games) == 0 {
		c.Note(f.T("records.profile.no_games"))
	}
	for _, g := range p.Games {
		label := f.T("records.profile.result_name", "id", g.Result, "name", g.Opponent)
		item := c.Item(label, 29)
		first, second := game.CutTop(item.Rect, 12)
		if g.Rating != 0 {
			first = putRight(f, first, 24, changeInk(g.Change), fmt.Sprintf("%+d", g.Change))
			first = putRight(f, first, 0, item.Dim, strconv.Itoa(g.Rating))
		}
		f.TextIn(first, game.AlignLeft, item.Ink, label)
		f.TextIn(putRight(f, second, 0, item.Dim, dateText(g.At)), game.AlignLeft, item.Dim, placeText(f, g))
		if item.Pressed {
			f.Push(p.gameMenu(label, g))
		}
	}
}

func changeInk(change int) game.Colour {
	if change < 0 {
		return game.Flame1
	}
	return game.Moss1
}

func placeText(f *game.Frame, g protocol.PastGame) string {
	switch {
	case g.Event != "":
		return f.T("online.hall.tournament")
	case g.Rating == 0:
		return f.T("records.profile.friendly")
	}
	return ladderText(f, g.Ladder)
}

func (p *profile) gameMenu(title string, g protocol.PastGame) game.Scene {
	return game.Dialog(title, func(f *game.Frame, c *game.Column) {
		relay := p.conn.Client
		if g.Replay == "" {
			c.Note(f.T("records.profile.trimmed"))
		} else if c.If(relay != nil).Button(f.T("online.match.watch_replay")) {
			f.Pop()
			p.library.PlayReplay(relay, g.Replay)
			return
		}
		if c.Button(f.T("records.profile.of", "name", g.Opponent)) {
			f.Pop()
			p.OpenProfile(f, g.Opponent)
		}
	})
}
