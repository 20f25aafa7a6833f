package tournament

import (
	"image"
	"slices"
	"strconv"

	"linklings/game"
	"linklings/online/bracket"
	"linklings/online/protocol"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

// marathonHeadline is for someone who has no match just now.
func (page *Page) marathonHeadline(f *game.Frame) widgets.Headline {
	s, tour := page.conn.State, page.conn.State.Tour
	h := widgets.Headline{Detail: f.T("online.tour.live", "n", strconv.Itoa(len(tour.Tables))), Timed: tour.Ends != 0, Countdown: s.Until(tour.Ends)}
	me, _ := s.Entrant(s.You.ID)
	switch {
	case tour.Bracket.Closed:
		h.Title = f.T("online.marathon.closed")
	case tour.Paused:
		h.Title = f.T("online.tour.paused")
	case !s.InPlay() && s.Organising():
		h.Title = f.T("online.tour.organising")
	case !s.InPlay():
		h.Title = f.T("online.tour.spectating")
	case me.Resting:
		h.Title = f.T("online.marathon.resting")
	default:
		h.Title = f.T("online.marathon.pairing")
	}
	h.Detail = widgets.Dotted(page.placeText(f), h.Detail)
	return h
}

// placeText is "" for someone who is not in the standings.
func (page *Page) placeText(f *game.Frame) string {
	ranking := page.ranking()
	i := slices.IndexFunc(ranking, func(s bracket.Standing) bool { return s.ID == page.conn.State.You.ID })
	if i < 0 {
		return ""
	}
	return f.T("online.marathon.place", "n", strconv.Itoa(ranking[i].Rank), "of", strconv.Itoa(len(ranking)), "points", strconv.Itoa(ranking[i].Points))
}

func (page *Page) rest(resting bool) func(*game.Frame) {
	return func(*game.Frame) { page.conn.Request(protocol.TourRest{Resting: resting}, nil) }
}

// drawLatest lists a marathon's matches, newest first: those in play, the player's own, and the last few others.
func (ms *matches) drawLatest(f *game.Frame, pane image.Rectangle) {
	const others = 40
	all := ms.conn.State.Tour.Bracket.Matches
	f.Column("latest", pane, func(c *game.Column) {
		for i, m := range slices.Backward(all) {
			if m.State == bracket.Live || m.State == bracket.Done && (i >= len(all)-others || m.Has(ms.conn.State.You.ID)) {
				ms.matchRow(f, c, m)
			}
		}
		c.Note(f.T("online.marathon.about"))
	})
}
