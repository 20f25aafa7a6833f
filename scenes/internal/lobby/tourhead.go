package lobby

import (
	"slices"

	"linklings/game"
	"linklings/online/bracket"
	"linklings/online/protocol"
)

func (t *Tab) tourHeadline(f *game.Frame) headline {
	s, tour := t.state, t.state.Tour
	me, entered := s.Entrant(s.You.ID)
	h := headline{detail: t.summary(f, protocol.Tournament, t.tourProfile(), tour.Settings)}
	switch {
	case tour.Stage == protocol.Finished && tour.ChampionID == s.You.ID:
		h.title, h.urgent = f.T("online.tour.you_won"), true
	case tour.Stage == protocol.Finished:
		h.title = f.T("online.tour.champion", "name", t.nameOf(tour.ChampionID))
	case tour.Stage == protocol.CheckingIn:
		h.title, h.timed, h.countdown = f.T("online.tour.checking_in"), true, s.Until(tour.CheckInEnds)
		if entered && !me.CheckedIn {
			h.title, h.urgent = f.T("online.tour.must_check_in"), true
		}
	case tour.Bracket != nil:
		return t.playHeadline(f)
	case t.organising() && len(tour.Players) < 2:
		h.title = f.T("online.tour.needs_players")
	case t.organising():
		h.title = f.T("online.tour.may_start", "n", number(len(tour.Players)))
	default:
		h.title = f.T("online.tour.awaiting_start", "name", t.member(tour.Organiser).Name)
	}
	return h
}

// playHeadline says what the player is waiting for once play has begun.
func (t *Tab) playHeadline(f *game.Frame) headline {
	s, tour, b := t.state, t.state.Tour, t.state.Tour.Bracket
	round := f.T("online.tour.round", "n", number(max(b.Round, 1)), "of", number(b.Rounds))
	h := headline{detail: dotted(round, f.T("online.tour.live", "n", number(len(b.Live()))))}
	switch {
	case len(b.Live()) > 0:
	case tour.Paused:
		h.detail = dotted(round, f.T("online.tour.paused"))
	default:
		h.detail = dotted(round, f.T("online.tour.next_soon"))
	}
	_, entered := s.Entrant(s.You.ID)
	next, hasNext := b.Next(s.You.ID)
	if seat, seated := s.Seat(); seated {
		rival := opponent(s.Room, seat.ID)
		h.title = f.T("online.tour.playing", "name", rival.Name)
		if b.BestOf > 1 || len(next.Games) > 0 {
			h.detail = dotted(round, f.T("online.tour.game", "n", number(len(next.Games)+1), "you", number(next.Wins(seat.ID)), "they", number(next.Wins(rival.ID))))
		}
		if s.Room.Stage != protocol.Battling {
			h.timed, h.countdown, h.urgent = true, s.Until(readyDeadline(s.Room)), !seat.Ready
			if h.title = f.T("online.tour.called", "name", rival.Name); seat.Ready {
				h.title, h.detail = f.T("online.room.waiting_for", "name", rival.Name), f.T("online.tour.they_forfeit")
			}
		}
		return h
	}
	switch {
	case !entered && t.organising():
		h.title = f.T("online.tour.organising")
	case !entered:
		h.title = f.T("online.tour.spectating")
	case b.Out(s.You.ID):
		h.title = f.T("online.tour.out")
	case hasBye(b, s.You.ID):
		h.title = f.T("online.tour.bye")
	case hasNext && next.Opponent(s.You.ID) != "":
		h.title = f.T("online.tour.next", "name", t.nameOf(next.Opponent(s.You.ID)))
	default:
		h.title = f.T("online.tour.awaiting_round")
	}
	return h
}

func hasBye(b *bracket.Bracket, id string) bool {
	return slices.ContainsFunc(b.Matches, func(m bracket.Match) bool { return m.Round == b.Round && m.State == bracket.Bye && m.Has(id) })
}
