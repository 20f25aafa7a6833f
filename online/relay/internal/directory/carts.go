package directory

import (
	"errors"

	"linklings/online/protocol"
	"linklings/online/relay/internal/venue"
)

// CartFor gives the cart that was left where a code leads, if the visitor may have it.
func (d *Directory) CartFor(visitor venue.Visitor, typed string) (cart venue.LeftCart, err error) {
	h, code, err := d.find(typed, protocol.NotFound)
	if err != nil {
		return cart, err
	}
	err = h.do(func(v *venue.Venue) (err error) {
		cart, err = v.CartFor(visitor, code)
		return err
	})
	if errors.Is(err, venue.ErrGone) {
		return cart, refusal(protocol.NotFound)
	}
	return cart, err
}

// OfferedCarts gives the names of the files that venues offer.
func (d *Directory) OfferedCarts() map[string]bool {
	offered := map[string]bool{}
	for _, h := range d.all() {
		if file := h.venue.Cart.File; file != "" {
			offered[file] = true
		}
	}
	return offered
}
