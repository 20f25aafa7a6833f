package playtab

import (
	"slices"

	"linklings/game"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/errand"
)

// A listing is all that the tab shows of the disk.
type listing struct {
	titles []title
	chosen int
	slots  []saves.SlotInfo // of the chosen title
	faults []error          // in listing the carts and the slots
}

func (l *listing) title() title { return l.titles[l.chosen] }

// readListing lists the titles, and the slots of the first wanted one that is there.
func readListing(store *saves.Store, wanted ...saves.Shelf) listing {
	titles, err := listTitles(store.Dir())
	l := listing{titles: titles, faults: []error{err}}
	for _, shelf := range wanted {
		if i := slices.IndexFunc(titles, func(c title) bool { return c.Shelf == shelf }); i >= 0 {
			l.chosen = i
			break
		}
	}
	if shelf := l.title().Shelf; shelf.Edition != "" { // a cart that cannot be read has none
		l.slots, err = store.Slots(shelf)
		l.faults = append(l.faults, err)
	}
	l.faults = slices.DeleteFunc(l.faults, func(err error) bool { return err == nil })
	return l
}

// lastPlayed is the title that the options name.
func (t *Tab) lastPlayed() saves.Shelf {
	return saves.Shelf{Edition: t.app.Options.Edition, Cart: t.app.Options.Cart}
}

// relist is [errand.Run], and lists a shelf afterwards even if the work failed.
func (t *Tab) relist(f *game.Frame, shelf saves.Shelf, work func() error, then func(*game.Frame)) {
	store, fallback := t.app.Store, saves.Shelf{Edition: t.app.Content.Edition}
	var fresh listing
	var err error
	errand.Run(f, func() error {
		if work != nil {
			err = work()
		}
		fresh = readListing(store, shelf, fallback)
		return nil
	}, func(f *game.Frame) {
		if t.listing = fresh; !errand.Failed(f, err) && then != nil {
			then(f)
		}
	})
}

// choose turns to a title, and the launcher to its edition.
func (t *Tab) choose(f *game.Frame, shelf saves.Shelf, then func(*game.Frame)) {
	if shelf.Edition == "" {
		t.relist(f, shelf, nil, then)
		return
	}
	t.app.SetOptions(func(o *saves.Options) { o.Edition, o.Cart = shelf.Edition, shelf.Cart })
	content, choices := t.app.Content, loader.Choices{Settings: t.app.Options.Mods}
	t.relist(f, shelf, func() (err error) {
		if shelf.Edition != content.Edition {
			content, err = loader.Normal(t.app.Store.Dir(), shelf.Edition, choices)
		}
		return err
	}, func(f *game.Frame) {
		if content != t.app.Content {
			t.app.Content = content
			f.Skin().Set(t.app.Localise(content))
		}
		if then != nil {
			then(f)
		}
	})
}

// content is what the chosen title's slots are drawn with. A cart's is loaded
// in the background when first wanted.
func (t *Tab) content(f *game.Frame) *loader.Content {
	cart := t.title().cart
	if cart == nil {
		return t.app.Content
	}
	if t.cartHash != cart.Hash {
		t.cartHash, t.cartContent = cart.Hash, nil
		f.Tasks().Go(func() func(*game.Frame) {
			content, _ := loader.Shipped(cart) // a faulty cart explains itself when played
			return func(*game.Frame) {
				if t.cartHash == cart.Hash {
					t.cartContent = content
				}
			}
		})
	}
	if t.cartContent == nil {
		return t.app.Content
	}
	return t.cartContent
}
