package library

import (
	"cmp"
	"context"
	"io/fs"

	"linklings/battle"
	"linklings/game"
	"linklings/link/wire"
	"linklings/loader"
	"linklings/mods"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/internal/arena"
	"linklings/scenes/internal/browse"
	"linklings/scenes/internal/download"
)

// Offers reports whether the relay has a cart that would mend what differs about an entry.
func Offers(e protocol.Entry, differs error) bool { return e.Cart.Made() && arena.NeedsCart(differs) }

// OfferText names the cart on offer, and its size.
func OfferText(f *game.Frame, key string, offer protocol.CartOffer) string {
	return f.T(key, "title", shown(offer.Title), "size", download.SizeText(f, int64(offer.Size)))
}

// shown makes an offer's text fit to draw. The relay passes it on as it came, to be compared with the cart's.
func shown(text string) string { return wire.Printable(text, len(text)) }

// GetCart asks whether to get the cart that an entry offers, and calls then once it
// is among the arenas. agree is the key of the button that does so.
func (l *Library) GetCart(e protocol.Entry, agree string, then func(*game.Frame)) {
	c, dir, pin := l.conn.Client, l.conn.App.Store.Dir(), e.Profile.Cart
	if c == nil { // a dialog has outlasted the connection
		return
	}
	promise := mods.Promise{ID: pin.ID, Version: pin.Version, Hash: pin.Hash, Title: e.Cart.Title, Author: e.Cart.Author}
	var arenas arena.Installed
	terms := "online.left_cart.installs"
	l.conn.Attempt(func() error {
		switch {
		case l.conn.App.InBrowser():
			terms = "online.left_cart.in_browser"
		case mods.Library{Dir: dir}.HasCart(pin.ID):
			terms = "online.left_cart.beside"
		}
		return nil
	}, func(f *game.Frame) {
		download.Ask(f, download.Offer{
			Title: f.T("online.left_cart.title"), Terms: f.T(terms), Agree: f.T(agree),
			Items: []download.Item{{Title: shown(promise.Title), Version: promise.Version, Author: shown(promise.Author), Size: int64(e.Cart.Size)}},
			Get: func(ctx context.Context, progress func(int64)) error {
				file, err := c.FetchCart(ctx, e.Code, e.Cart, progress)
				if err != nil {
					return err
				}
				if err := loader.KeepCart(dir, file, promise); err != nil {
					return err
				}
				arenas, err = arena.Survey(dir)
				if _, differs := arenas.Find(e.Profile); differs != nil {
					return cmp.Or(err, differs)
				}
				return nil
			},
			Then: func(f *game.Frame) {
				l.Installed = arenas
				if then != nil {
					then(f)
				}
			},
		})
	})
}

// venue gives the code and profile of where the player is, and whether they lack its cart.
func (l *Library) venue() (e protocol.Entry, lacksCart bool) {
	switch s := l.conn.State; {
	case l.Arenas == nil:
		return e, false
	case s.Tour != nil:
		e.Code, e.Profile = s.Tour.Code, s.TourProfile()
	case s.Room != nil:
		e.Code, e.Profile = s.Room.Code, s.Room.Profile
	}
	if e.Profile.Kind != battle.KindCart {
		return e, false
	}
	_, differs := l.Find(e.Profile)
	return e, arena.NeedsCart(differs)
}

// LacksCart reports that the player is in a venue without its cart, as when they
// have come back to their seat in another browser or deleted it meanwhile.
func (l *Library) LacksCart() bool {
	_, lacks := l.venue()
	return lacks
}

// OfferMissingCart calls GetMissingCart, once for each venue, if LacksCart.
func (l *Library) OfferMissingCart(f *game.Frame) {
	e, lacks := l.venue()
	if lacks && e.Code != l.askedIn && l.conn.State.Status == client.Online {
		l.askedIn = e.Code
		l.GetMissingCart(f)
	}
}

// GetMissingCart is GetCart for the venue that the player is in.
func (l *Library) GetMissingCart(*game.Frame) {
	c := l.conn.Client
	e, _ := l.venue()
	l.conn.Attempt(func() (err error) {
		e.Cart, err = c.CartOffer(l.conn.Context, e.Code)
		return err
	}, func(*game.Frame) { l.GetCart(e, "online.left_cart.get", nil) })
}

// LeaveCart uploads an arena's cart, and calls then with what a new venue names it by.
func (l *Library) LeaveCart(content *loader.Content, then func(*game.Frame, protocol.LeftCart)) {
	c := l.conn.Client
	var file []byte
	var cart mods.Promise
	l.conn.Attempt(func() (err error) {
		file, cart, err = loader.CartFile(content)
		return err
	}, func(f *game.Frame) {
		var left protocol.LeftCart
		download.Agreed(f, download.Offer{
			Title: f.T("online.left_cart.sending"),
			Items: []download.Item{{Title: cart.Title, Version: cart.Version, Author: cart.Author, Size: int64(len(file))}},
			Get: func(ctx context.Context, progress func(int64)) (err error) {
				left, err = c.LeaveCart(ctx, cart.Title, cart.Author, file, progress)
				return err
			},
			Then: func(f *game.Frame) { then(f, left) },
		})
	})
}

// chosenFile serves one file under any name.
type chosenFile struct{ browse.File }

func (c chosenFile) Open(string) (fs.File, error) { return c.File.Open() }

// InstallCart keeps a cart that a venue needs. It is no method, since the
// linker keeps every exported one, and a browser must not get the code for files.
func InstallCart(l *Library, file browse.File) {
	folder := mods.Library{Dir: l.conn.App.Store.Dir()}
	var cart *mods.Cart
	outcome := "online.join.installed"
	l.conn.Attempt(func() (err error) {
		if cart, err = mods.ReadCart(chosenFile{file}, file.Name); err != nil {
			return err
		}
		if folder.HasCart(cart.ID) {
			outcome = "online.join.kept_beside"
		}
		return folder.KeepCart(cart)
	}, func(f *game.Frame) {
		f.Toast(f.T(outcome, "title", cart.Title, "version", cart.Version))
		l.Load()
	})
}
