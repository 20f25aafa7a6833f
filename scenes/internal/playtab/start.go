package playtab

import (
	"slices"
	"strconv"
	"strings"

	"linklings/game"
	"linklings/game/world"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/overworld"
)

const maxPlayerName = 10

func (t *Tab) newGame(f *game.Frame) {
	if number, err := t.app.Store.FreeSlot(t.title().Shelf); !failed(f, err) {
		t.askName(f, number)
	}
}

func (t *Tab) askName(f *game.Frame, number int) {
	content, ok := t.load(f, false)
	if !ok {
		return
	}
	nameless := f.T("play.nameless")
	f.Push(game.NewEntry(game.Entry{
		Title: f.T("play.your_name"), Max: maxPlayerName,
		Check: func(name string) string {
			if name == "" {
				return nameless
			}
			return ""
		},
		Done: func(f *game.Frame, name string) {
			slot, err := t.app.Store.NewSlot(t.title().Shelf, number, world.State{Name: name})
			if failed(f, err) {
				return
			}
			first := len(t.slots) == 0
			if t.start(f, content, slot); first && content.Cart != nil {
				t.offerCartOptions(f, content.Cart)
			}
			for _, fault := range content.Failed() {
				f.Toast(f.Explain(fault))
			}
		},
	}))
}

// load boots the chosen title with the player's mods.
func (t *Tab) load(f *game.Frame, sealBroken bool) (*loader.Content, bool) {
	shelf := t.title().Shelf
	content, err := loader.Normal(t.app.Store.Dir(), shelf.Edition,
		loader.Choices{Settings: t.app.Options.Mods, Cart: shelf.Cart, SealBroken: sealBroken})
	if failed(f, err) {
		return nil, false
	}
	if shelf.Cart != "" && content.Cart == nil {
		f.Push(game.Notice(f.T("play.safe_mode")))
		return nil, false
	}
	return content, true
}

// open continues a slot, first telling the player whatever has changed under it.
func (t *Tab) open(f *game.Frame, info saves.SlotInfo) {
	if info.Err != nil && info.Save != nil {
		backups := t.app.Store.Backups(t.title().Shelf, info.Number)
		f.Push(t.backupList(f, info, backups, f.T("play.damaged_help")))
		return
	}
	slot, err := t.app.Store.OpenSlot(t.title().Shelf, info.Number)
	if failed(f, err) {
		t.show(f)
		return
	}
	content, ok := t.load(f, slot.Save.SealBroken)
	if !ok {
		slot.Close()
		return
	}
	news := changes(t.app.Dress(content), content, &slot.Save)
	switch {
	case len(slot.Save.State.Party) == 0 && len(slot.Save.Aside.Creatures) > 0:
		slot.Close()
		f.Push(game.Notice(strings.Join(append([]string{f.T("play.all_aside")}, news...), "\n")))
	case len(news) == 0:
		t.start(f, content, slot)
	default:
		f.Push(t.confirm(f, news, content, slot))
	}
}

// A holding dialog keeps a slot locked until the player has decided.
type holding struct {
	game.Scene
	slot *saves.Slot // nil once handed on
}

func (h *holding) Close() {
	if h.slot != nil {
		h.slot.Close()
	}
}

func (t *Tab) confirm(f *game.Frame, news []string, content *loader.Content, slot *saves.Slot) game.Scene {
	h := &holding{slot: slot}
	h.Scene = game.Dialog(f.T("play.changes.title"), func(f *game.Frame, c *game.Column) {
		for _, line := range news {
			c.Text(line)
		}
		c.Space(3)
		switch c.Buttons(f.T("play.changes.play"), f.T("shell.cancel")) {
		case 0:
			h.slot = nil
			f.Pop()
			t.start(f, content, slot)
		case 1:
			f.Pop()
		}
	})
	return h
}

// start hands the slot to the overworld, which writes and closes it.
func (t *Tab) start(f *game.Frame, content *loader.Content, slot *saves.Slot) {
	if slot.Save.Mods = modVersions(content); content.Cart != nil {
		slot.Save.CartHash = content.Cart.Hash
	}
	f.Focus(slotLabel(f, saves.SlotInfo{Number: slot.Number, Save: &slot.Save}))
	f.PushSkinned(overworld.New(t.app, content, slot), game.NewSkin(t.app.Dress(content)))
}

func modVersions(content *loader.Content) []saves.ModVersion {
	var versions []saves.ModVersion
	for _, mod := range content.Loaded {
		versions = append(versions, saves.ModVersion{ID: mod.ID, Version: mod.Version})
	}
	return versions
}

// changes fits a save to content, and words all that differs from its last sitting.
func changes(words game.Content, content *loader.Content, save *saves.Save) []string {
	var news []string
	for _, change := range save.ModChanges(modVersions(content)) {
		key := "play.changes.updated"
		if change.Was == "" {
			key = "play.changes.added"
		} else if change.Now == "" {
			key = "play.changes.gone"
		}
		if len(save.State.Party) > 0 || change.Was != "" { // a game not yet begun has nothing to fear from a new mod
			news = append(news, words.Text(key, "id", change.ID, "was", change.Was, "now", change.Now))
		}
	}
	if content.Cart != nil && save.CartHash != "" && save.CartHash != content.Cart.Hash {
		news = append(news, words.Text("play.changes.cart", "version", content.Cart.Version))
	}
	for _, fault := range content.Failed() {
		news = append(news, words.Explain(fault))
	}
	away, back := save.Fit(app.Known(content))
	if !away.Empty() {
		news = append(news, words.Text("play.changes.away", "things", listMoved(words, away)))
	}
	if !back.Empty() {
		news = append(news, words.Text("play.changes.back", "things", listMoved(words, back)))
	}
	return news
}

func listMoved(words game.Content, moved saves.Moved) string {
	var names []string
	add := func(key string, ids []string) {
		for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
			name := words.Text(key, "id", id)
			if n := len(ids) - len(slices.DeleteFunc(slices.Clone(ids), func(other string) bool { return other == id })); n > 1 {
				name += " ×" + strconv.Itoa(n)
			}
			names = append(names, name)
		}
	}
	add("teams.species", moved.Species)
	add("teams.move", moved.Moves)
	add("teams.item", moved.Items)
	return strings.Join(names, ", ")
}
