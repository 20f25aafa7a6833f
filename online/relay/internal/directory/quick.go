package directory

import (
	"errors"

	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

// CreateQuickRoom starts a battle for people from a queue, who are in no venue.
func (d *Directory) CreateQuickRoom(match venue.QuickMatch) error {
	if d.Rooms.Load()+d.Tournaments.Load() >= int64(d.MaxVenues) {
		return refusal(protocol.RelayFull)
	}
	h := &host{directory: d}
	v, open, err := venue.NewQuickRoom(d.Shared, h, match)
	if err != nil {
		return err
	}
	return h.found(v, open)
}

// LeaveQuickRoom frees someone to search, or says why they are not free.
func (d *Directory) LeaveQuickRoom(id string) error {
	err := d.hostOf(id).do(func(v *venue.Venue) error { return v.LeaveQuickRoom(id) })
	if errors.Is(err, venue.ErrGone) && !d.stopped() {
		return nil
	}
	return err
}
