package directory

import (
	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

// CreateRegular opens one holding of a regular event. opened is part of its first event.
func (d *Directory) CreateRegular(dialect venue.Dialect, regular protocol.Regular, request protocol.TourCreate, opened func(*venue.Venue)) error {
	h := &host{directory: d}
	v, open, err := venue.NewRegular(d.Shared, h, dialect, regular, request)
	if err != nil {
		return err
	}
	return h.found(v, func() {
		open()
		opened(v)
	})
}
