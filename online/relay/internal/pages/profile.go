package pages

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"linklings/battle"
	"linklings/online/protocol"
)

// profilePage is a Career, with the same parts again as the template draws them.
type profilePage struct {
	protocol.Career

	Art        string      `json:"-"`
	Graphs     []graph     `json:"-"`
	Cabinet    []trophy    `json:"-"`
	Favourites []favourite `json:"-"`
	Recent     []pastGame  `json:"-"`
}

type graph struct {
	protocol.Rating
	Name, Link string
	// Points are in a square of 100, between Low and High.
	Points    string
	Low, High int
}

type trophy struct {
	protocol.Trophy
	Name, Link string
}

type favourite struct {
	Name, Art string
	Games     int
}

type pastGame struct {
	protocol.PastGame
	Verb, Where string
}

// profileLink leads to a name's page. Dots are no part of a name's likeness, and
// one that ended in .json would lead elsewhere.
func profileLink(name string) string {
	return "/p/" + url.PathEscape(strings.ReplaceAll(name, ".", "-"))
}

func (s *Site) profile(q request) (*answer, error) {
	account, err := s.History.Find(q.name)
	if err != nil {
		return nil, err
	}
	career, err := s.History.Career(account)
	if err != nil {
		return nil, err
	}
	w, body := wordsOf(""), profilePage{Career: career, Art: mascot(career.Name)}
	for _, r := range career.Ratings {
		body.Graphs = append(body.Graphs, graphOf(w, r))
	}
	for _, t := range career.Trophies {
		body.Cabinet = append(body.Cabinet, trophyOf(w, t))
	}
	for _, u := range career.Creatures {
		name := wordsOf(u.Edition).Text(battle.DisplayName("", u.Species))
		body.Favourites = append(body.Favourites, favourite{name, creatureArt(u.Species, ".icon"), u.Games})
	}
	if len(career.Creatures) > 0 {
		body.Art = creatureArt(career.Creatures[0].Species, "")
	}
	for _, g := range career.Games {
		body.Recent = append(body.Recent, pastGameOf(w, g))
	}
	description := fmt.Sprintf("Won %d, lost %d, drew %d.", career.Wins, career.Losses, career.Draws)
	if len(body.Graphs) > 0 {
		description = fmt.Sprintf("Rated %d in %s. %s", body.Graphs[0].Rating.Rating, body.Graphs[0].Name, description)
	}
	return s.show(q, page{Template: "profile", Title: career.Name, Description: description, Body: body})
}

func graphOf(w words, r protocol.Rating) graph {
	g := graph{Rating: r, Name: w.ladder(r.Ladder), Link: ladderLink(r.Ladder, 0, max(r.Rank-1, 0)/protocol.LadderPageSize)}
	if len(r.Graph) < 2 {
		return g
	}
	g.Low, g.High = slices.Min(r.Graph), slices.Max(r.Graph)
	var points []string
	for i, rating := range r.Graph {
		x, y := float64(i)/float64(len(r.Graph)-1), float64(g.High-rating)/float64(max(g.High-g.Low, 1))
		points = append(points, fmt.Sprintf("%.1f,%.1f", 100*x, 8+84*y))
	}
	g.Points = strings.Join(points, " ")
	return g
}

func trophyOf(w words, t protocol.Trophy) trophy {
	if t.Event != "" {
		return trophy{t, cmp.Or(t.Title, "Tournament"), "/t/" + t.Event}
	}
	return trophy{t, w.numbered("records.season", t.Season) + " · " + w.ladder(t.Ladder), ladderLink(t.Ladder, t.Season, 0)}
}

func pastGameOf(w words, g protocol.PastGame) pastGame {
	shown := pastGame{PastGame: g, Verb: w.Text("records.profile.result." + g.Result), Where: w.Text("records.profile.friendly")}
	if g.Rating != 0 {
		shown.Where = w.ladder(g.Ladder)
	}
	return shown
}
