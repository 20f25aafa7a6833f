//go:build !js

package loader

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"sort"
	"strings"
	"sync"

	"linklings/mods"
	"linklings/mods/document"
	"linklings/mods/script"
)

// A boot lays mods over an edition.
type boot struct {
	dataDir          string // empty to keep no cache
	edition          string
	cart             *mods.Cart
	entries          []*mods.Entry
	onlyTranslations bool
	worldless        bool
	asShipped        bool        // so a team of the cart that is illegal is its author's mistake
	held             mods.Memory // by other boots that stay loaded beside this one

	base      *Content
	opened    map[*mods.Entry]*openMod
	collector *collector
}

type openMod struct {
	*layer
	sources   fs.FS // its text files
	heldSound int   // bytes of recordings that are kept in memory
}

// run tries the mods together. When one fails it starts again without that one,
// so nothing of a failed mod or of its dependents can be left behind.
func (b boot) run() (_ *Content, err error) {
	if b.base, err = Edition(b.edition); err != nil {
		return nil, err
	}
	if b.worldless {
		b.base = b.base.withoutWorld()
	}
	b.opened, b.collector = map[*mods.Entry]*openMod{}, new(collector)
	defer b.collector.finish()
	for {
		order := mods.Resolve(b.edition, b.entries)
		content, culprit, err := b.attempt(order)
		if err == nil {
			content.Cart, content.Mods, content.Loaded = b.cart, b.entries, order
			content.Contests = content.contests()
			return content, nil
		}
		if culprit == nil {
			return nil, &mods.Within{Name: b.cart.Title, Err: err}
		}
		failed := *culprit.Mod
		failed.Err, culprit.Mod = err, &failed
	}
}

// attempt fails with the mod to blame, or with none if it is the cart.
func (b boot) attempt(order []*mods.Entry) (_ *Content, culprit *mods.Entry, _ error) {
	// A mod that has dropped out must not go on taking memory.
	maps.DeleteFunc(b.opened, func(e *mods.Entry, _ *openMod) bool { return !slices.Contains(order, e) })
	var layers []*layer
	for _, e := range order {
		if err := b.open(e); err != nil {
			return nil, e, err
		}
		b.opened[e].needs = needsOf(e, layers)
		layers = append(layers, b.opened[e].layer)
	}
	// A cart's teams may use any of its pins, so they wait for all of them.
	if b.cart != nil && !slices.ContainsFunc(b.entries, absentPin) {
		rentals, err := b.rentalLayer()
		if err != nil {
			return nil, nil, err
		}
		layers = append(layers, rentals)
	}
	content, err := b.base.withInEitherWorld(layers)
	if err == nil {
		culprit, err = b.startScripts(content, order)
		return content, culprit, err
	}
	// The layer to blame is one that breaks what was sound before it.
	last := sort.Search(len(layers)-1, func(i int) bool {
		_, early := b.base.withInEitherWorld(layers[:i+1])
		if early != nil {
			err = early
		}
		return early != nil
	})
	if last < len(order) {
		culprit = order[last]
	}
	return nil, culprit, nameOwner(locate(err, layers[last]), layers[:last])
}

// nameOwner says whose record has broken, if the mod to blame never wrote it.
func nameOwner(err error, beneath []*layer) error {
	fault, unplaced := errors.AsType[*recordFault](err)
	if !unplaced {
		return err
	}
	for _, l := range slices.Backward(beneath) {
		if slices.ContainsFunc(l.writes, func(w *write) bool { return w.kind == fault.kind && w.id == fault.id }) {
			named := *fault
			named.reason += "; so this mod collides with " + l.owner + ", which wrote that"
			return &named
		}
	}
	return err
}

func (b boot) startScripts(content *Content, order []*mods.Entry) (culprit *mods.Entry, _ error) {
	host := &script.Host{
		Stopped: func(e *mods.Entry, err error) { content.Stopped = append(content.Stopped, Stop{e, err}) },
		Beside:  b.held + content.fold.memory,
	}
	for _, e := range order {
		err := host.Start(e, b.opened[e].sources)
		if len(content.Stopped) > 0 { // an earlier mod failed when this one called it
			return content.Stopped[0].Mod, content.Stopped[0].Err
		}
		if err != nil {
			return e, err
		}
		memory := host.Memory()
		if err := memory.Check(); err != nil {
			return e, err
		}
		b.collector.expect(memory)
	}
	for _, e := range order {
		b.opened[e].commands = host.Commands(e.ID)
		for _, name := range b.opened[e].commands {
			content.fold.ledger.replace(e.ID, "commands."+name)
		}
	}
	if host.Running() {
		content.Hooks = hooks{host, content}
	}
	return nil, nil
}

// needsOf lists the mods beneath one that it depends on, optionally or through others too.
func needsOf(e *mods.Entry, beneath []*layer) (needs []string) {
	named := slices.Concat(e.Dependencies, e.Optional)
	for _, l := range beneath {
		if slices.ContainsFunc(named, func(need mods.Requirement) bool { return need.ID == l.owner }) {
			needs = append(append(needs, l.owner), l.needs...)
		}
	}
	slices.Sort(needs)
	return slices.Compact(needs)
}

func absentPin(e *mods.Entry) bool { return e.Pinned && e.On && e.State != mods.Ready }

func (b boot) open(e *mods.Entry) error {
	if b.opened[e] != nil {
		return nil
	}
	archive, err := e.Open()
	if err != nil {
		return err
	}
	if archive.Size() >= largeLoad {
		defer b.collector.collect()
	}
	taken, heldSound := b.taken()
	if err := cmp.Or((taken + archive.Memory).Check(), checkLayout(archive)); err != nil {
		return err
	}
	b.collector.expect(taken + archive.Memory + archive.Size())
	sources, err := archive.Sources()
	if err != nil {
		return err
	}
	l, err := readLayer(e.ID, archive, readModFiles)
	if err != nil {
		return err
	}
	if l.pictures, err = renderArt(b.edition, append(b.filesOf(e.Dependencies), archive), b.cacheOf(e)); err != nil {
		return err
	}
	outline, err := outlineArt(archive)
	if err != nil {
		return err
	}
	l.wholes, l.memory, l.convertsAll = outline.Wholes, archive.Memory, e.Profile == mods.TotalConversion
	for _, picture := range l.pictures {
		l.memory += mods.PictureMemory(picture.Rect.Dx() * picture.Rect.Dy())
	}
	if err := (taken + l.memory).Check(); err != nil {
		return err
	}
	if err := l.addTiledMaps(archive, taken); err != nil {
		return err
	}
	if err := cmp.Or(addPNGs(l.pictures, archive), checkMusic(l.music, archive)); err != nil {
		return err
	}
	if l.fonts, err = readFonts(archive); err != nil {
		return err
	}
	if b.onlyTranslations {
		if err := checkTranslation(e, l); err != nil {
			return err
		}
	}
	lua := sync.OnceValue(func() *script.Reading {
		names, _ := filesIn(sources, ".", "") // they are in memory
		return script.Read(sources, names)
	})
	l.luaNames = func(name string) bool { return lua().Names(name) }
	b.opened[e] = &openMod{l, sources, detachMusic(l.music, e.Mod, archive, maxHeldSound-heldSound)}
	return nil
}

// taken adds up what the cart and the mods that are open take.
func (b boot) taken() (memory mods.Memory, heldSound int) {
	memory = b.held
	if b.cart != nil {
		memory += b.cart.Memory
	}
	for _, open := range b.opened {
		memory, heldSound = memory+open.memory, heldSound+open.heldSound
	}
	return memory, heldSound
}

func (b boot) cacheOf(e *mods.Entry) string {
	switch {
	case b.dataDir == "":
		return ""
	case e.Pinned && b.cart.Spare:
		return cachePath(b.dataDir, b.cart.ID+".spare."+e.ID)
	case e.Pinned:
		return cachePath(b.dataDir, b.cart.ID+"."+e.ID)
	}
	return cachePath(b.dataDir, e.ID)
}

func cachePath(dataDir, name string) string { return filepath.Join(dataDir, "cache", name+".pictures") }

func (b boot) filesOf(needs []mods.Requirement) []fs.FS {
	var folders []fs.FS
	for _, need := range needs {
		i := slices.IndexFunc(b.entries, func(e *mods.Entry) bool { return e.ID == need.ID })
		if sources := b.opened[b.entries[i]].sources; !slices.Contains(folders, sources) {
			folders = append(folders, sources)
		}
	}
	return folders
}

// checkTranslation refuses a mod that does more than an arena allows.
func checkTranslation(e *mods.Entry, l *layer) error {
	if what := cmp.Or(e.Script, l.beyondWords()); what != "" {
		return refuse("mods.not_translation", "what", what)
	}
	return nil
}

// beyondWords names something that the layer writes other than text and the font.
func (l *layer) beyondWords() string {
	for _, w := range l.writes {
		return w.name().String()
	}
	for _, name := range slices.Sorted(maps.Keys(l.music)) {
		return l.music[name].Path
	}
	for _, name := range slices.Sorted(maps.Keys(l.pictures)) {
		if !strings.HasPrefix(name, "font.") && !strings.HasPrefix(name, "accent.") {
			return kindPictures + "." + name
		}
	}
	return ""
}

// rentalLayer makes records and names of the teams in a cart.toml. Where the
// player may change the mods they have no owner, so that, like an edition's,
// they are left out if the player's choices outlaw them.
func (b boot) rentalLayer() (*layer, error) {
	cart := b.cart
	reader := writeReader{file: cart.Source}
	if b.asShipped {
		reader.owner = cart.ID
	}
	teams, names := document.Table{}, wording{}
	for _, id := range slices.Sorted(maps.Keys(cart.Rentals)) {
		team := maps.Clone(cart.Rentals[id])
		name, _ := team["name"].(string)
		if name == "" {
			return nil, cart.Source.Faultf(document.Path{"rentals", id}, "rentals.%s.name: is required", id)
		}
		delete(team, "name")
		teams[id], names["rental."+id] = team, name
	}
	err := reader.records(register, "rentals", document.Path{"rentals"}, teams)
	return &layer{owner: reader.owner, writes: reader.writes, text: map[string]wording{English: names}}, err
}
