package directory

import (
	"errors"

	"linklings/link"
	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

// CreateRoom makes a room that the visitor owns.
func (d *Directory) CreateRoom(owner venue.Visitor, request protocol.RoomCreate) error {
	if err := d.checkCreate(owner, true); err != nil {
		return err
	}
	h := &host{directory: d}
	v, open, err := venue.NewRoom(d.Shared, h, owner, request)
	if err != nil {
		return err
	}
	return h.found(v, open)
}

// CreateTournament makes a tournament that the visitor organises.
func (d *Directory) CreateTournament(owner venue.Visitor, request protocol.TourCreate) error {
	if err := d.checkCreate(owner, false); err != nil {
		return err
	}
	if len(d.filedUnder(d.scheduled, owner.Account)) >= protocol.MaxScheduled { // with a start time or not, since an edit can add one
		return refusal(protocol.TooManyScheduled)
	}
	h := &host{directory: d}
	v, open, err := venue.NewTournament(d.Shared, h, owner, request)
	if err != nil {
		return err
	}
	return h.found(v, open)
}

func (d *Directory) checkCreate(owner venue.Visitor, isRoom bool) error {
	if err := d.checkFree(owner.ID, isRoom); err != nil {
		return err
	}
	if d.Rooms.Load()+d.Tournaments.Load() >= int64(d.MaxVenues) {
		return refusal(protocol.RelayFull)
	}
	return nil
}

// found starts a new venue with its first event, which runs before anything else can reach it.
func (h *host) found(v *venue.Venue, open func()) error {
	h.directory.Evict(v.Owner, link.Forfeit) // from a finished tournament
	h.venue = v
	v.Code = h.ClaimCode()
	return h.launch(open)
}

// checkFree refuses someone who is too busy elsewhere to go to a venue.
func (d *Directory) checkFree(id string, toRoom bool) error {
	err := d.hostOf(id).do(func(v *venue.Venue) error {
		if d.hostOf(id) == nil { // they were put out while this waited its turn
			return nil
		}
		return v.CheckLeaving(toRoom)
	})
	if errors.Is(err, venue.ErrGone) && !d.stopped() {
		return nil
	}
	return err
}

// JoinRoom admits a visitor to a room.
func (d *Directory) JoinRoom(visitor venue.Visitor, request protocol.RoomJoin) error {
	return d.join(visitor, true, protocol.TourJoin{Code: request.Code, As: request.As, Profile: request.Profile, Program: request.Program})
}

// JoinTournament admits a visitor to a tournament.
func (d *Directory) JoinTournament(visitor venue.Visitor, request protocol.TourJoin) error {
	return d.join(visitor, false, request)
}

func (d *Directory) join(visitor venue.Visitor, isRoom bool, request protocol.TourJoin) error {
	missing := protocol.TourNotFound
	if isRoom {
		missing = protocol.NotFound
	}
	h, code, err := d.find(request.Code, missing)
	switch {
	case err != nil:
		return err
	case (h.venue.Room != nil) != isRoom:
		return refusal(missing)
	case d.hostOf(visitor.ID) == h:
		return refusal(protocol.AlreadyInRoom)
	}
	if err := d.checkFree(visitor.ID, isRoom); err != nil {
		return err
	}
	request.Code = code
	// Nobody gives up a finished tournament for a place that is then refused.
	if d.Inside(visitor.ID) {
		err = h.do(func(v *venue.Venue) error { return v.CheckJoin(visitor, request) })
	}
	if err == nil {
		d.Evict(visitor.ID, link.Forfeit)
		err = h.do(func(v *venue.Venue) error { return v.Join(visitor, request) })
	}
	if errors.Is(err, venue.ErrGone) {
		return refusal(missing)
	}
	return err
}

// Describe says what a code leads to, for a client of a dialect.
func (d *Directory) Describe(dialect venue.Dialect, typed string) (info protocol.CodeInfo, err error) {
	h, code, err := d.find(typed, protocol.NotFound)
	if err != nil {
		return info, err
	}
	if h.venue.DialectName != dialect.Name() {
		return info, venue.OtherDialect()
	}
	err = h.do(func(v *venue.Venue) (err error) {
		info, err = v.Describe(code)
		return err
	})
	if err != nil {
		return info, refusal(protocol.NotFound)
	}
	return info, nil
}
