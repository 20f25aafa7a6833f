package club

import (
	"context"
	"io"
	"slices"
	"strings"

	"linklings/game"
	"linklings/link"
	"linklings/link/lan"
	"linklings/loader"
	"linklings/mods"
	"linklings/mods/incoming"
	"linklings/scenes/internal/errand"
	"linklings/scenes/internal/installer"
)

// A borrowing is a guest's answer to one offer. The host's game is then loaded
// beside the guest's own, so the link goes on and no switch need change.
type borrowing struct {
	visit *visit
	offer *lan.Offer
	host  *lan.Peer

	files, lacking []incoming.File
	installed      incoming.Installed
	content        *loader.Content
}

// followOffer opens a visit's first offer by itself. Later ones wait to be opened,
// so that no host can keep a guest in a dialog.
func (v *visit) followOffer(f *game.Frame) {
	switch offer := v.status.Offer; v.considered {
	case nil:
		v.consider(f)
	case offer: // its dialog has closed
		v.session.EndOffer(offer)
	}
}

// offered is the guest's page while an offer stands.
func (v *visit) offered(f *game.Frame, c *game.Column) {
	s := v.status
	c.Heading(f.T("club.offer.title", "peer", s.Peer.Name))
	switch c.If(v.considered != s.Offer).Buttons(f.T("club.offer.see"), f.T("club.decline")) {
	case 0:
		v.consider(f)
	case 1:
		v.session.EndOffer(s.Offer)
	}
	drawCode(f, c, s.Code)
}

func (v *visit) consider(f *game.Frame) {
	b := &borrowing{visit: v, offer: v.status.Offer, host: v.status.Peer}
	v.considered = b.offer
	errand.Run(f, b.survey, b.ask)
}

// survey reads the offer, and finds what the guest lacks of it.
func (b *borrowing) survey() (err error) {
	for _, about := range b.offer.Files {
		file, err := incoming.Parse(about)
		if err != nil || slices.ContainsFunc(b.files, func(other incoming.File) bool { return other.Key() == file.Key() }) {
			return b.refusal("club.offer.unreadable")
		}
		b.files = append(b.files, file)
	}
	if err := incoming.CheckAmount(b.files); err != nil {
		return err
	}
	library := b.visit.club.library()
	b.installed, err = incoming.Survey(library)
	if err != nil {
		return err
	}
	for _, file := range b.files {
		if b.installed.Has(library, file) {
			continue
		}
		if err := b.installed.CheckReplace(file); err != nil {
			return err
		}
		b.lacking = append(b.lacking, file)
	}
	return nil
}

func (b *borrowing) refusal(key string) error {
	return &link.Refusal{Key: key, Args: []string{"peer", b.host.Name}}
}

func (b *borrowing) ask(f *game.Frame) {
	terms, agree := f.T("club.offer.terms", "peer", b.host.Name), f.T("club.offer.get")
	var had []string
	for _, file := range b.files {
		if !slices.ContainsFunc(b.lacking, func(other incoming.File) bool { return other.Key() == file.Key() }) {
			had = append(had, b.installed[file.Key()].Name)
		}
	}
	if len(b.lacking) == 0 {
		terms, agree = f.T("club.offer.have_all", "peer", b.host.Name, "names", strings.Join(had, ", ")), f.T("club.offer.use")
	} else if len(had) > 0 {
		terms += " " + f.T("club.offer.have_some", "names", strings.Join(had, ", "))
	}
	installer.Ask(f, b.visit.club.app, installer.Request{
		Title: f.T("club.offer.title", "peer", b.host.Name), Terms: terms, Agree: agree,
		Wanted: b.files, Plan: incoming.Plan{Fetch: b.lacking, Uses: b.files}, Installed: b.installed,
		Open: b.open, Verify: b.load, Rows: b.rows, Then: b.finish,
	})
}

func (b *borrowing) rows(f *game.Frame, c *game.Column) {
	// Someone in the middle could accept and offer before the guest has looked.
	drawCode(f, c, b.visit.status.Code)
	if !f.Covered() && !b.visit.session.Stands(b.offer) {
		f.Pop()
	}
}

func (b *borrowing) open(ctx context.Context, file incoming.File) (io.ReadCloser, error) {
	place := slices.IndexFunc(b.files, func(other incoming.File) bool { return other.Key() == file.Key() })
	return io.NopCloser(b.visit.session.Fetch(ctx, b.offer, place, file.Size)), nil
}

// load refuses files that do not make the game which the host is playing.
func (b *borrowing) load() (err error) {
	club := b.visit.club
	if !b.namesOnlyItsFiles(club.library()) {
		return b.refusal("club.offer.unreadable")
	}
	b.content, err = club.loadRecipe(b.offer.Recipe)
	if err == nil && b.content.Profile().Fingerprint != b.host.Fingerprint {
		return b.refusal("club.offer.differs")
	}
	return err
}

// namesOnlyItsFiles keeps a host from loading a mod of the guest's that the guest was not told of.
func (b *borrowing) namesOnlyItsFiles(library mods.Library) bool {
	recipe, offered := b.offer.Recipe, map[string]bool{}
	hasCart := recipe.Cart == ""
	for _, file := range b.files {
		if file.Kind == incoming.Mod {
			offered[file.ID] = true
		} else if file.ID == recipe.Cart {
			hasCart = true
		}
	}
	if cart, err := library.Cart(recipe.Cart); err == nil {
		for _, pin := range cart.Shipped() {
			offered[pin.ID] = true
		}
	}
	return hasCart && !slices.ContainsFunc(recipe.Mods, func(id string) bool { return !offered[id] })
}

func (b *borrowing) finish(*game.Frame) {
	club := b.visit.club
	club.borrowed = b.content
	b.visit.session.Borrow(b.offer, gameOf(b.content, club.app.Options.Rulesets))
}

// loadRecipe loads a host's game in the guest's own languages.
func (c *club) loadRecipe(recipe lan.Recipe) (*loader.Content, error) {
	return loader.Exactly(c.app.Store.Dir(), recipe.Edition, recipe.Cart, slices.Concat(c.translations(recipe.Edition), recipe.Mods))
}

// rejoin first loads again any game that the guest had borrowed.
func (c *club) rejoin(config lan.Config) (*lan.Session, error) {
	if recipe := lan.UnfinishedRecipe(config.Keeper); recipe != nil {
		content, err := c.loadRecipe(*recipe)
		if err != nil {
			return nil, err
		}
		c.borrowed, config.Borrowed = content, &lan.Borrowed{Recipe: *recipe, Content: gameOf(content, nil)}
	}
	return lan.Rejoin(config)
}
