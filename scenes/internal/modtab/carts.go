package modtab

import (
	"cmp"
	"image"
	"os"

	"linklings/game"
	"linklings/loader"
	"linklings/mods"
	"linklings/scenes/internal/browse"
	"linklings/scenes/internal/cartcase"
)

func (t *Tab) cartList(f *game.Frame, c *game.Column) {
	c.Note(f.T("modtab.carts_about"))
	for _, cart := range t.carts {
		item := c.Item(cart.Title+" ["+cart.ID+"]", rowHeight)
		shell, r := game.CutLeft(item.Rect, 24)
		drawShell(f, game.Centred(shell, 16, 20), cart)
		top, bottom := game.CutTop(r, r.Dy()/2)
		if err := cart.Check(); err != nil {
			top = drawState(f, top, mods.Failed)
			f.TextIn(bottom, game.AlignLeft, game.Flame0, f.Explain(err))
		} else {
			top = drawTag(f, top, game.Sea1, f.T("modtab.seal."+string(cart.Seal)))
			f.TextIn(bottom, game.AlignLeft, item.Dim, f.T("modtab.cart_by", "version", cart.Version, "author", cart.Author, "edition", cart.Base))
		}
		f.TextIn(top, game.AlignLeft, item.Ink, cart.Title)
		if item.Pressed {
			f.Push(t.dialog(cart.Title, func(f *game.Frame, c *game.Column) { t.cartDetails(f, c, cart) }))
		}
	}
	if c.If(len(t.content.Loaded) > 0 && !t.changes.Busy()).Button(f.T("modtab.cart_make")) {
		f.Push(game.NewEntry(game.Entry{Title: f.T("modtab.cart_title"), Max: 40, Check: required(f), Done: t.makeCart}))
	}
}

func drawShell(f *game.Frame, r image.Rectangle, cart *mods.Cart) {
	f.Fill(r, game.Ink0)
	f.Fill(r.Inset(1), cartcase.Colour(cart))
	f.Fill(game.Rect(r.Min.X+3, r.Min.Y+3, r.Dx()-6, 9), game.Cream4)
	f.Fill(game.Rect(r.Min.X+4, r.Max.Y-3, r.Dx()-8, 2), game.Gold3)
	cartcase.Finish(f, r.Inset(1), cart.Finish)
}

func (t *Tab) cartDetails(f *game.Frame, c *game.Column, cart *mods.Cart) {
	if err := cart.Check(); err != nil {
		c.Warn(f.Explain(err))
	}
	c.Text(cart.Summary)
	if cart.Repo != "" {
		c.Note(cart.Repo)
	}
	for _, pin := range cart.Plan(t.settings, nil, false) {
		if on := pin.On; c.If(!pin.Locked).Toggle(pin.Name+" "+pin.Version, &on) {
			t.change(f, func(s *mods.Settings) error { return s.SwitchPin(cart.ID, pin.ID, on) })
		}
		facts(f, c, pin.Mod, cart.Base)
		if !cart.Enforced(false) {
			t.options(f, c, pin.Mod, pin.Values)
		}
	}
	if c.If(cart.Check() == nil).Button(f.T("modtab.cart_share")) {
		browse.Export(f, func() (string, error) {
			packed, err := cart.Packed()
			if err != nil {
				return "", err
			}
			return t.app.Store.Export(cart.ID, mods.CartExtension, packed)
		})
	}
	if c.Button(f.T("modtab.delete")) {
		f.Push(game.Ask(f.T("modtab.really_delete_cart", "name", cart.Title), f.T("modtab.delete"), func(f *game.Frame) {
			t.remove(f, func() error { return t.library.RemoveCart(cart) })
		}))
	}
}

// makeCart seals the mods that are on, as they are now.
func (t *Tab) makeCart(f *game.Frame, title string) {
	library, edition, loaded := t.library, t.content.Edition, t.content.Loaded
	author := cmp.Or(t.app.Options.OnlineName, f.T("modtab.anonymous"))
	t.changeLibrary(func() func(*game.Frame) {
		cart, err := mods.CartOf(title, author, edition, loaded)
		if _, absent := os.Stat(library.CartPath(mods.Slug(title))); err == nil && absent == nil {
			err = &mods.Refusal{Key: "modtab.cart_exists", Args: []string{"id", cart.ID}}
		}
		if err == nil {
			_, err = loader.Shipped(cart)
		}
		if err == nil {
			err = library.InstallCart(cart)
		}
		return func(f *game.Frame) {
			if err != nil {
				report(f, "", []error{err})
				return
			}
			t.tellInstalled(f, mods.Parcel{Cart: cart}, nil)
		}
	})
}
