package hall

import (
	"cmp"
	"errors"
	"slices"

	"linklings/battle"
	"linklings/online/protocol"
)

const (
	defaultSpectators = 8
	// listedSpectators is all that a state message names, and all that a classic
	// hall holds.
	listedSpectators = 64
)

// CreateRoom makes a room that v owns.
func (w *World) CreateRoom(v Visitor, m protocol.RoomCreate) error {
	h := &Hall{Intent: protocol.Battle, Room: &room{}}
	if m.Intent == protocol.Trade {
		h.Intent = protocol.Trade
		if v.Dialect == Refereed || m.MaxSpectators == nil {
			m.MaxSpectators = new(0)
		}
	}
	if err := w.prepare(h, v, m.Profile, m.Settings, m.MaxSpectators); err != nil {
		return err
	}
	h.Note, h.Public = v.Dialect.CleanNote(m.Note), orTrue(m.Public)
	if m.For != "" && v.Dialect == Refereed {
		h.Room.For, h.Room.KeptUntil = protocol.CleanASCII(m.For, 40), w.Clock.Now().Add(keptSeat)
	}
	return w.found(h, v, func() {
		h.Tables = []*table{{Code: h.Code, h: h}}
		h.Room.admit(newMember(v, orTrue(m.Playing)).claiming(h.Profile))
	})
}

// CreateTour makes a tournament that v organises.
func (w *World) CreateTour(v Visitor, m protocol.TourCreate) error {
	h := &Hall{Intent: protocol.Tournament, Tour: &tour{Stage: protocol.Registering, ShotClock: m.ShotClock}}
	if !slices.Contains(shotClocks(), m.ShotClock) {
		h.Tour.ShotClock = 6
	}
	m.Profile.Rule = cmp.Or(m.Rule, m.Profile.Rule)
	err := w.prepare(h, v, m.Profile, m.Settings, m.MaxSpectators)
	if err != nil {
		return err
	}
	h.Note, h.Public = v.Dialect.CleanNote(m.Note), orTrue(m.Public)
	organiser := newMember(v, orTrue(m.Playing)).claiming(h.Profile)
	if organiser.Playing {
		if organiser.team, err = h.checkParty(m.Party); err != nil {
			return err
		}
	}
	return w.found(h, v, func() { h.Tour.open(organiser) })
}

// shotClocks are those that a classic tournament may have, in seconds.
func shotClocks() []int { return []int{3, 6, 9} }

func orTrue(flag *bool) bool { return flag == nil || *flag }

// prepare checks and fills in what rooms and tournaments share.
func (w *World) prepare(h *Hall, v Visitor, profile battle.Profile, settings protocol.Settings, spectators *int) (err error) {
	if err := w.checkFree(v, h); err != nil {
		return err
	}
	if w.Rooms.Load()+w.Tournaments.Load() >= int64(w.MaxHalls) {
		return refusal(protocol.RelayFull)
	}
	h.Dialect, h.Owner, h.Created = v.Dialect, v.ID, w.Clock.WallNow()
	if h.Profile, err = CleanProfile(v.Dialect, profile); err != nil {
		return err
	}
	most := min(w.MaxSpectators, listedSpectators)
	if v.Dialect == Refereed {
		if err := settings.Check(); err != nil {
			return protocol.Refusal{Reason: protocol.BadRequest, Detail: err.Error()}
		}
		if h.Settings, most = settings.WithDefaults(), w.MaxSpectators; h.Room != nil {
			h.Settings = protocol.Settings{Clock: h.Settings.Clock, TimeLimit: h.Settings.TimeLimit}
		}
		if h.rules, err = w.rulesFor(h.Profile); err != nil {
			return err
		}
	}
	h.MaxSpectators = min(max(*cmp.Or(spectators, new(defaultSpectators)), 0), most)
	return nil
}

// found starts a prepared hall with its first event, which runs before anything
// else can reach the hall.
func (w *World) found(h *Hall, v Visitor, first func()) error {
	w.Evict(v.ID, protocol.HowForfeit) // from a finished tournament
	w.open(h)
	h.Code = w.claim(h)
	return h.launch(first)
}

// checkFree refuses someone who is too busy elsewhere to go to a hall. A finished
// tournament does not count, except that a classic client must leave it for a
// room: it would take the room for the tournament's, and drop it after one game.
func (w *World) checkFree(v Visitor, to *Hall) error {
	err := w.visit(v.ID, func(h *Hall, _ *member) error {
		switch {
		case h.Tour == nil || h.Tour.Stage != protocol.Finished:
			return refusal(protocol.AlreadyInRoom)
		case v.Dialect == Classic && to.Room != nil:
			return protocol.Refusal{Reason: protocol.AlreadyInRoom, Detail: "leave your tournament first"}
		}
		return nil
	})
	if errors.Is(err, errGone) && !w.stopped() {
		return nil
	}
	return err
}

// JoinRoom admits v to a room.
func (w *World) JoinRoom(v Visitor, m protocol.RoomJoin) error {
	return w.join(v, false, protocol.TourJoin{Code: m.Code, As: m.As, Profile: m.Profile})
}

// JoinTour admits v to a tournament.
func (w *World) JoinTour(v Visitor, m protocol.TourJoin) error { return w.join(v, true, m) }

func (w *World) join(v Visitor, tournament bool, m protocol.TourJoin) error {
	missing := protocol.NotFound
	if tournament {
		missing = protocol.TourNotFound
	}
	h, code, err := w.find(m.Code, missing)
	if err != nil {
		return err
	}
	if (h.Tour != nil) != tournament || (h.Dialect == V1) != (v.Dialect == V1) {
		return refusal(missing)
	}
	if w.hallOf(v.ID) == h {
		return refusal(protocol.AlreadyInRoom)
	}
	if err := w.checkFree(v, h); err != nil {
		return err
	}
	m.Code = code
	// Nobody gives up a finished tournament for a place that is then refused.
	if w.Inside(v.ID) {
		err = h.receive(v, m, func(*member) {})
	}
	if err == nil {
		w.Evict(v.ID, protocol.HowForfeit)
		err = h.receive(v, m, h.venue.admit)
	}
	if errors.Is(err, errGone) {
		return refusal(missing)
	}
	return err
}

// receive vets a joiner, and hands one who passes to admit.
func (h *Hall) receive(v Visitor, request protocol.TourJoin, admit func(*member)) error {
	return h.do(func() error {
		if !h.foundBy(request.Code) {
			return errGone
		}
		m, err := h.venue.vet(v, request)
		if err == nil {
			h.active = h.now
			admit(m)
		}
		return err
	})
}

// foundBy reports whether a code admits anyone. A refereed tournament's own
// code is known to all its members, and so does not.
func (h *Hall) foundBy(code string) bool {
	return h.Tour == nil || code == h.Tour.Entry || code == h.Tour.Watch
}

// Describe says what a code leads to.
func (w *World) Describe(typed string) (info protocol.CodeInfo, err error) {
	h, code, err := w.find(typed, protocol.NotFound)
	if err != nil {
		return info, err
	}
	if h.Dialect != Refereed {
		return info, mismatch("features")
	}
	err = h.do(func() error {
		if !h.foundBy(code) {
			return errGone
		}
		info.Entry, _ = h.entry()
		info.WatchOnly = info.Entry.Code != code
		info.Entry.Code, info.Entry.Open = code, info.Entry.Open && !info.WatchOnly
		return nil
	})
	if err != nil {
		return info, refusal(protocol.NotFound)
	}
	return info, nil
}
