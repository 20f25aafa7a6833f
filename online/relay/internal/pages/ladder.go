package pages

import (
	"fmt"
	"net/url"
	"strconv"
	"time"

	"linklings/online/protocol"
	"linklings/online/relay/internal/store"
)

type ladderPage struct {
	protocol.LadderPage

	Name string `json:"-"`
	// Choices are rows of links to the other ladders and seasons.
	Choices [][]choice `json:"-"`
	Paging  paging     `json:"-"`
}

type choice struct {
	Label, Link string
	Chosen      bool
}

// paging holds the links that the template "paging" draws.
type paging struct{ Previous, Next string }

// number reads a whole number of the query's, which is 0 if it is left out.
func (q request) number(name string) (int, error) {
	if q.query.Get(name) == "" {
		return 0, nil
	}
	n, err := strconv.Atoi(q.query.Get(name))
	if err != nil || n < 0 {
		return 0, store.ErrNotFound
	}
	return n, nil
}

func (s *Site) ladder(q request) (_ *answer, err error) {
	asked := protocol.LadderQuery{Ladder: protocol.Ladder{Edition: q.query.Get("edition"), Queue: protocol.Queue(q.query.Get("queue"))}}
	if asked.Season, err = q.number("season"); err != nil {
		return nil, err
	}
	if asked.Page, err = q.number("page"); err != nil {
		return nil, err
	}
	found, err := s.History.Ladder(asked)
	if err != nil {
		return nil, err
	}
	w := wordsOf(found.Edition)
	body := ladderPage{LadderPage: found, Name: w.ladder(found.Ladder), Choices: ladderChoices(w, found, asked.Season)}
	if found.Page > 0 {
		body.Paging.Previous = ladderLink(found.Ladder, asked.Season, found.Page-1)
	}
	if found.More {
		body.Paging.Next = ladderLink(found.Ladder, asked.Season, found.Page+1)
	}
	description := fmt.Sprintf("Season %d of %s.", found.Season, body.Name)
	if found.Page == 0 && len(found.Places) > 0 {
		description += fmt.Sprintf(" First is %s, with %d.", found.Places[0].Name, found.Places[0].Rating)
	}
	return s.show(q, page{Template: "ladder", Title: "Ladder", Description: description, Picture: staticPath("cup.png"), Body: body})
}

func ladderChoices(w words, at protocol.LadderPage, askedSeason int) [][]choice {
	var editions, queues, seasons []choice
	for _, edition := range at.Editions {
		link := ladderLink(protocol.Ladder{Edition: edition, Queue: at.Queue}, askedSeason, 0)
		editions = append(editions, choice{w.Text("online.edition", "id", edition), link, edition == at.Edition})
	}
	for _, queue := range protocol.Queues() {
		link := ladderLink(protocol.Ladder{Edition: at.Edition, Queue: queue}, askedSeason, 0)
		queues = append(queues, choice{w.queue(queue), link, queue == at.Queue})
	}
	for season := max(at.Season-1, 1); season <= min(at.Season+1, at.Seasons); season++ {
		seasons = append(seasons, choice{w.numbered("records.season", season), ladderLink(at.Ladder, season, 0), season == at.Season})
	}
	return [][]choice{editions, queues, seasons}
}

// ladderLink takes 0 for whichever season is the present one.
func ladderLink(ladder protocol.Ladder, season, page int) string {
	query := url.Values{"edition": {ladder.Edition}, "queue": {string(ladder.Queue)}}
	for name, n := range map[string]int{"season": season, "page": page} {
		if n > 0 {
			query.Set(name, strconv.Itoa(n))
		}
	}
	return "/ladder?" + query.Encode()
}

func (w words) queue(queue protocol.Queue) string {
	return w.Text("quick.queue_name", "id", string(queue))
}

func (w words) ladder(l protocol.Ladder) string {
	return w.Text("online.edition", "id", l.Edition) + " · " + w.queue(l.Queue)
}

func timeOf(at protocol.Time) time.Time { return time.UnixMilli(int64(at)) }
