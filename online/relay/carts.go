package relay

import (
	"path/filepath"

	"linklings/online/protocol"
	"linklings/online/relay/internal/carts"
	"linklings/online/relay/internal/folder"
)

// These limit the parts of carts that are sent, so that they leave the processor
// and the line to the battles.
const (
	cartParts    = "cart_parts"     // to one address
	allCartParts = "all_cart_parts" // to everyone
)

// openCarts comes before the venues are restored, since they look for their carts.
func (r *Relay) openCarts() (err error) {
	const mebibyte = 1 << 20
	r.carts, err = carts.Open(carts.Config{
		Dir: filepath.Join(r.dir, folder.Carts), Now: r.clock.Now, Offered: r.venues.OfferedCarts,
		Total: int64(r.limits.CartStore) * mebibyte, Each: min(int64(r.limits.CartSize)*mebibyte, protocol.MaxCart),
	})
	r.venues.Shared.Carts = r.carts
	r.cartParts, r.allCartParts = newAllowances(r.routes[cartParts].rate), r.routes[allCartParts].rate.limiter()
	return err
}

func (r *Relay) tidyCarts() {
	r.cartParts.forgetRecovered()
	if err := r.carts.Tidy(); err != nil {
		r.log.Warn("cannot delete a cart that is no longer needed", "error", err)
	}
}

func (c *connection) uploadCart(part protocol.CartUpload) (protocol.CartStored, error) {
	stored, err := c.relay.carts.Put(carts.Uploader{Person: c.visitor().Key(), Address: c.address}, part)
	return protocol.CartStored{Bytes: stored}, err
}

func (c *connection) queryCart(m protocol.CartQuery) (protocol.CartOffer, error) {
	cart, err := c.relay.venues.CartFor(c.visitor(), m.Code)
	return cart.Offer, err
}

func (c *connection) fetchCart(m protocol.CartFetch) (protocol.CartPart, error) {
	r := c.relay
	cart, err := r.venues.CartFor(c.visitor(), m.Code)
	switch {
	case err != nil:
		return protocol.CartPart{}, err
	case m.Offset >= cart.Offer.Size:
		return protocol.CartPart{}, refusal(protocol.BadRequest)
	case !r.cartParts.take(c.address) || !r.allCartParts.Allow():
		return protocol.CartPart{}, refusal(protocol.RateLimited)
	}
	data, err := r.carts.Read(cart.File, m.Offset)
	return protocol.CartPart{Offset: m.Offset, Data: data}, err
}
