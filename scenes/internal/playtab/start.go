package playtab

import (
	"strings"

	"linklings/game"
	"linklings/game/world"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/difficulty"
	"linklings/scenes/internal/errand"
	"linklings/scenes/internal/overworld"
)

const maxPlayerName = 10

func (t *Tab) newGame(f *game.Frame) {
	shelf, number := t.title().Shelf, 0
	errand.Run(f, func() (err error) {
		number, err = t.app.Store.FreeSlot(shelf)
		return err
	}, func(f *game.Frame) { t.meetPlayer(f, number) })
}

// meetPlayer asks what a new game needs to know, and then begins it.
func (t *Tab) meetPlayer(f *game.Frame, number int) {
	load := t.booter()
	var content *loader.Content
	errand.Run(f, func() (err error) {
		content, err = load(false)
		return err
	}, func(f *game.Frame) { t.askName(f, content, number, "") })
}

func (t *Tab) askName(f *game.Frame, content *loader.Content, number int, typed string) {
	nameless := f.T("play.nameless")
	f.Push(game.NewEntry(game.Entry{
		Title: f.T("play.your_name"), Text: typed, Max: maxPlayerName,
		Check: func(name string) string {
			if name == "" {
				return nameless
			}
			return ""
		},
		Done: func(f *game.Frame, name string) { t.askLook(f, content, number, name) },
	}))
}

func (t *Tab) askLook(f *game.Frame, content *loader.Content, number int, name string) {
	looks := content.World().Looks()
	if len(looks) == 1 {
		t.askDifficulty(f, content, number, world.State{Name: name})
		return
	}
	picker := newLookPicker(f.T("play.your_look", "name", name), looks,
		func(f *game.Frame, look string) {
			t.askDifficulty(f, content, number, world.State{Name: name, Look: look})
		},
		func(f *game.Frame) { t.askName(f, content, number, name) })
	f.PushSkinned(picker, game.NewSkin(t.app.Localise(content)))
}

func (t *Tab) askDifficulty(f *game.Frame, content *loader.Content, number int, state world.State) {
	f.Push(difficulty.Ask(f, state, func(f *game.Frame, state world.State) { t.begin(f, content, number, state) }))
}

func (t *Tab) begin(f *game.Frame, content *loader.Content, number int, state world.State) {
	shelf, first := t.title().Shelf, len(t.slots) == 0
	var slot *saves.Slot
	errand.Run(f, func() (err error) {
		slot, err = t.app.Store.NewSlot(shelf, number, state)
		return err
	}, func(f *game.Frame) {
		if t.start(f, content, slot); first && content.Cart != nil {
			t.offerCartOptions(f, content.Cart)
		}
		for _, fault := range content.Failed() {
			f.Toast(f.Explain(fault))
		}
	})
}

// safeModeError refuses a cart while mods are held off.
type safeModeError struct{}

func (safeModeError) Error() string                        { return "carts cannot be played in safe mode" }
func (safeModeError) Message() (key string, args []string) { return "play.safe_mode", nil }

// booter returns what boots the chosen title with the player's mods, on any goroutine.
func (t *Tab) booter() func(sealBroken bool) (*loader.Content, error) {
	dir, shelf, settings := t.app.Store.Dir(), t.title().Shelf, t.app.Options.Mods
	return func(sealBroken bool) (*loader.Content, error) {
		return boot(dir, shelf.Edition, loader.Choices{Settings: settings, Cart: shelf.Cart, SealBroken: sealBroken})
	}
}

func boot(dir, edition string, choices loader.Choices) (*loader.Content, error) {
	content, err := loader.Normal(dir, edition, choices)
	switch {
	case err != nil:
		return nil, err
	case choices.Cart != "" && content.Cart == nil:
		return nil, safeModeError{}
	}
	content.World() // so that no frame has to link it
	return content, nil
}

// open continues a slot, or offers the backups of a damaged one.
func (t *Tab) open(f *game.Frame, info saves.SlotInfo) {
	if info.Err != nil && info.Save != nil {
		t.withBackups(f, info, t.backupList)
		return
	}
	shelf, load := t.title().Shelf, t.booter()
	var slot *saves.Slot
	var content *loader.Content
	t.relist(f, shelf, func() (err error) {
		if slot, err = t.app.Store.OpenSlot(shelf, info.Number); err != nil {
			return err
		}
		if content, err = load(slot.Save.SealBroken); err != nil {
			slot.Close()
		}
		return err
	}, func(f *game.Frame) { t.resume(f, content, slot) })
}

// resume plays a slot, first telling the player whatever has changed under it.
func (t *Tab) resume(f *game.Frame, content *loader.Content, slot *saves.Slot) {
	news := changes(t.app.Localise(content), content, &slot.Save)
	switch {
	case len(slot.Save.State.Party) == 0 && len(slot.Save.Aside.Creatures) > 0:
		notice := game.Notice(strings.Join(append([]string{f.T("play.all_aside")}, news...), "\n"))
		errand.Run(f, func() error { slot.Close(); return nil }, func(f *game.Frame) { f.Push(notice) })
	case len(news) == 0:
		t.start(f, content, slot)
	default:
		f.Push(t.confirm(f, news, content, slot))
	}
}

// A slotLockDialog keeps a slot locked until the player has decided.
type slotLockDialog struct {
	game.Scene
	slot *saves.Slot // nil once handed on
}

func (h *slotLockDialog) Close() (finish func()) {
	if h.slot == nil {
		return nil
	}
	return h.slot.Close
}

func (t *Tab) confirm(f *game.Frame, news []string, content *loader.Content, slot *saves.Slot) game.Scene {
	h := &slotLockDialog{slot: slot}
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
	if slot.Save.Mods = app.ModVersions(content); content.Cart != nil {
		slot.Save.CartHash = content.Cart.Hash
	}
	t.focus = slotLabel(f, saves.SlotInfo{Number: slot.Number, Save: &slot.Save})
	f.PushSkinned(overworld.New(t.app, content, slot), game.NewSkin(t.app.Localise(content)))
}
