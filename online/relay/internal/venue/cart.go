package venue

import (
	"cmp"

	"linklings/battle"
	"linklings/online/protocol"
)

// Carts holds the files that have been left with the relay.
type Carts interface {
	// Claim gives the name of a file that a person has uploaded.
	Claim(person string, cart protocol.LeftCart) (file string, err error)
	Has(file string, size int) bool
}

// LeftCart is the cart that a venue offers to its joiners.
type LeftCart struct {
	Offer protocol.CartOffer `json:"offer"`
	File  string             `json:"file"`
}

// Key is the most lasting thing that is known of the visitor.
func (visitor Visitor) Key() string { return cmp.Or(visitor.Account, visitor.Device, visitor.ID) }

// offerCart gives a new venue the cart that its owner names, if any.
func (v *Venue) offerCart(owner Visitor, cart protocol.LeftCart) error {
	if cart == (protocol.LeftCart{}) {
		return nil
	}
	if v.Profile.Kind != battle.KindCart || cart.Title == "" {
		return protocol.Refusal{Reason: protocol.BadRequest, Detail: "a cart needs a title, and a profile that names it"}
	}
	file, err := v.shared.Carts.Claim(owner.Key(), cart)
	v.Cart = LeftCart{cart.CartOffer, file}
	return err
}

// forgetLostCart lets a restored venue go on without a file that has gone.
func (v *Venue) forgetLostCart() {
	if v.Cart != (LeftCart{}) && !v.shared.Carts.Has(v.Cart.File, v.Cart.Offer.Size) {
		v.Cart = LeftCart{}
	}
}

// CartFor gives the cart to a member, or to one who has a clean code that would admit them.
func (v *Venue) CartFor(visitor Visitor, code string) (LeftCart, error) {
	if v.present(visitor.ID) == nil {
		if !v.foundBy(code) {
			return LeftCart{}, ErrGone
		}
		if err := v.checkManners(visitor); err != nil {
			return LeftCart{}, err
		}
	}
	if !v.Cart.Offer.Made() {
		return LeftCart{}, refusal(protocol.NoCart)
	}
	return v.Cart, nil
}
