package club

import (
	"cmp"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"

	"linklings/game"
	"linklings/link/lan"
	"linklings/loader"
	"linklings/mods"
	"linklings/mods/incoming"
	"linklings/scenes/internal/download"
	"linklings/scenes/internal/errand"
)

// A lending is a host's mods and cart, packed for guests who lack them. They wait
// on disk, since they may be large.
type lending struct {
	offer  lan.Offer
	files  []incoming.File
	bytes  []*io.SectionReader
	folder string
	spool  *os.File
}

// packGame leaves out the host's translations, as a guest has their own.
func packGame(library mods.Library, content *loader.Content, translations []string) (*lending, error) {
	folder, err := incoming.Scratch(library)
	if err != nil {
		return nil, err
	}
	l := &lending{folder: folder, offer: lan.Offer{Recipe: lan.Recipe{Edition: content.Edition}}}
	l.spool, err = os.Create(filepath.Join(folder, "offer"))
	if err == nil {
		err = l.addGame(content, translations)
	}
	if err != nil {
		l.discard()
		return nil, err
	}
	return l, nil
}

func (l *lending) addGame(content *loader.Content, translations []string) error {
	recipe := &l.offer.Recipe
	if content.Cart != nil {
		recipe.Cart = content.Cart.ID
		if err := l.add(mods.Parcel{Cart: content.Cart}); err != nil {
			return err
		}
	}
	for _, mod := range content.Loaded {
		if !mod.Pinned && slices.Contains(translations, mod.ID) && !isNeeded(mod.ID, content.Loaded) {
			continue
		}
		recipe.Mods = append(recipe.Mods, mod.ID)
		if mod.Pinned {
			continue
		}
		archive, err := mod.Open()
		if err != nil {
			return &mods.Within{Name: mod.Name, Err: err}
		}
		if err := l.add(mods.Parcel{Mod: archive}); err != nil {
			return err
		}
	}
	return nil
}

func isNeeded(id string, loaded []*mods.Entry) bool {
	return slices.ContainsFunc(loaded, func(e *mods.Entry) bool {
		return slices.ContainsFunc(e.Dependencies, func(need mods.Requirement) bool { return need.ID == id })
	})
}

func (l *lending) add(parcel mods.Parcel) error {
	file, packed, err := incoming.Pack(parcel)
	if err != nil {
		return err
	}
	file.Description = "" // which a guest is not shown
	about, err := json.Marshal(file)
	l.bytes = append(l.bytes, io.NewSectionReader(l.spool, incoming.Size(l.files), file.Size))
	l.files, l.offer.Files = append(l.files, file), append(l.offer.Files, about)
	if err := cmp.Or(err, incoming.CheckAmount(l.files)); err != nil {
		return err
	}
	_, err = l.spool.Write(packed)
	return err
}

func (l *lending) discard() {
	if l != nil {
		l.spool.Close()
		_ = os.RemoveAll(l.folder) // a later download clears what is left
	}
}

// offerGame packs the host's game when it is first offered.
func (v *visit) offerGame(f *game.Frame) {
	club, packed := v.club, v.lending
	errand.Run(f, func() (err error) {
		if packed == nil {
			packed, err = packGame(club.library(), club.seat.Content, club.translations(club.seat.Content.Edition))
		}
		return err
	}, func(*game.Frame) {
		v.lending = packed
		offer := packed.offer // a copy, since its address tells one offer from the next
		v.session.Offer(&offer, packed.bytes)
	})
}

func (v *visit) offerButton(f *game.Frame, c *game.Column) {
	label := "club.offer.mods"
	if v.club.seat.Content.Cart != nil {
		label = "club.offer.cart"
	}
	if peer := v.status.Peer; peer.LacksGame && c.Button(f.T(label, "peer", peer.Name)) {
		v.offerGame(f)
	}
}

// offering is the host's page while its offer stands.
func (v *visit) offering(f *game.Frame, c *game.Column) {
	s := v.status
	file := v.lending.files[s.Sent.File]
	if s.Sent.Bytes == 0 {
		c.Heading(f.T("club.offered", "peer", s.Peer.Name))
	} else {
		c.Heading(f.T("club.offer.sending", "name", file.Name, "peer", s.Peer.Name))
		download.Bar(f, c, s.Sent.Bytes, file.Size)
	}
	if c.Button(f.T("club.withdraw")) {
		v.session.EndOffer(s.Offer)
	}
	drawCode(f, c, s.Code)
	for _, file := range v.lending.files {
		c.Note(file.Name + " " + file.Version + " · " + download.SizeText(f, file.Size))
	}
}
