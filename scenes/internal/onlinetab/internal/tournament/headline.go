package tournament

import (
	"slices"
	"strconv"

	"linklings/game"
	"linklings/online/bracket"
	"linklings/online/protocol"
	"linklings/scenes/internal/onlinetab/internal/connection"
	"linklings/scenes/internal/onlinetab/internal/widgets"
)

func (page *Page) headline(f *game.Frame) widgets.Headline {
	s, tour := page.conn.State, page.conn.State.Tour
	me, entered := s.Entrant(s.You.ID)
	h := widgets.Headline{Detail: page.library.Summary(f, protocol.Tournament, page.conn.State.TourProfile(), tour.Settings)}
	switch {
	case tour.Stage == protocol.Finished && tour.ChampionID == s.You.ID:
		h.Title, h.Urgent = f.T("online.tour.you_won"), true
	case tour.Stage == protocol.Finished:
		h.Title = f.T("online.tour.champion", "name", page.conn.State.NameOf(tour.ChampionID))
	case me.NeedsTeam:
		h.Title, h.Urgent = f.T("online.powers.needs_team"), true
	case tour.Stage == protocol.CheckingIn:
		h.Title, h.Timed, h.Countdown = f.T("online.tour.checking_in"), true, s.Until(tour.CheckInEnds)
		if entered && !me.CheckedIn {
			h.Title, h.Urgent = f.T("online.tour.must_check_in"), true
		}
	case tour.Bracket != nil:
		return page.playHeadline(f)
	case tour.Organiser == "" && tour.Settings.Starts == 0:
		h.Title = f.T("online.powers.no_organiser")
	case page.awaitsStart() || tour.Organiser == "":
		return page.startHeadline(f, h)
	case page.conn.State.Organising() && len(tour.Players) < 2 && tour.Settings.Starts != 0:
		h.Title = f.T("online.when.too_few")
	case page.conn.State.Organising() && len(tour.Players) < 2:
		h.Title = f.T("online.tour.needs_players")
	case page.conn.State.Organising():
		h.Title = f.T("online.tour.may_start", "n", strconv.Itoa(len(tour.Players)))
	default:
		h.Title = f.T("online.tour.awaiting_start", "name", page.conn.State.Member(tour.Organiser).Name)
	}
	return h
}

// playHeadline says what the player is waiting for once play has begun.
func (page *Page) playHeadline(f *game.Frame) widgets.Headline {
	s, tour, b := page.conn.State, page.conn.State.Tour, page.conn.State.Tour.Bracket
	round := f.T("online.tour.round", "n", strconv.Itoa(max(b.Round, 1)), "of", strconv.Itoa(b.Rounds))
	h := widgets.Headline{Detail: widgets.Dotted(round, f.T("online.tour.live", "n", strconv.Itoa(len(b.Live()))))}
	switch {
	case len(b.Live()) > 0:
	case tour.Paused:
		h.Detail = widgets.Dotted(round, f.T("online.tour.paused"))
	default:
		h.Detail = widgets.Dotted(round, f.T("online.tour.next_soon"))
	}
	if b.Format == bracket.Marathon {
		h.Detail = page.placeText(f)
	}
	if tour.Ends != 0 {
		h.Detail = widgets.Dotted(h.Detail, f.T("online.marathon.left", "time", widgets.ClockText(s.Until(tour.Ends))))
	}
	_, entered := s.Entrant(s.You.ID)
	next, hasNext := b.Next(s.You.ID)
	if seat, seated := s.Seat(); seated {
		rival := connection.Opponent(s.Room, seat.ID)
		h.Title = f.T("online.tour.playing", "name", rival.Name)
		if b.BestOf > 1 || len(next.Games) > 0 {
			h.Detail = widgets.Dotted(round, f.T("online.tour.game", "n", strconv.Itoa(len(next.Games)+1), "you", strconv.Itoa(next.Wins(seat.ID)), "they", strconv.Itoa(next.Wins(rival.ID))))
		}
		if s.Room.Stage != protocol.Battling {
			h.Timed, h.Countdown, h.Urgent = true, s.Until(connection.ReadyDeadline(s.Room)), !seat.Ready
			h.Title = f.T("online.tour.called", "name", rival.Name)
			if seat.Ready {
				h.Title, h.Detail = f.T("online.room.waiting_for", "name", rival.Name), f.T("online.tour.they_forfeit")
			}
		}
		return h
	}
	switch {
	case b.Format == bracket.Marathon:
		return page.marathonHeadline(f)
	case !entered && page.conn.State.Organising():
		h.Title = f.T("online.tour.organising")
	case !entered:
		h.Title = f.T("online.tour.spectating")
	case b.Out(s.You.ID):
		h.Title = f.T("online.tour.out")
	case hasBye(b, s.You.ID):
		h.Title = f.T("online.tour.bye")
	case hasNext && next.Opponent(s.You.ID) != "":
		h.Title = f.T("online.tour.next", "name", page.conn.State.NameOf(next.Opponent(s.You.ID)))
	default:
		h.Title = f.T("online.tour.awaiting_round")
	}
	return h
}

func hasBye(b *bracket.Bracket, id string) bool {
	return slices.ContainsFunc(b.Matches, func(m bracket.Match) bool { return m.Round == b.Round && m.State == bracket.Bye && m.Has(id) })
}
