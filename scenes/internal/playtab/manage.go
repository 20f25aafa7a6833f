package playtab

import (
	"cmp"
	"io"
	"slices"

	"linklings/game"
	"linklings/mods"
	"linklings/saves"
	"linklings/scenes/internal/browse"
	"linklings/scenes/internal/errand"
	"linklings/scenes/internal/overworld"
)

const maxLabel = 20

// withBackups reads a slot's backups, and opens a dialog that needs them.
func (t *Tab) withBackups(f *game.Frame, slot saves.SlotInfo, dialog func(*game.Frame, saves.SlotInfo, []saves.Backup) game.Scene) {
	shelf := t.title().Shelf
	var backups []saves.Backup
	errand.Run(f, func() error {
		backups = t.app.Store.Backups(shelf, slot.Number)
		return nil
	}, func(f *game.Frame) { f.Push(dialog(f, slot, backups)) })
}

// manage makes the menu of what can be done to a slot.
func (t *Tab) manage(f *game.Frame, slot saves.SlotInfo, backups []saves.Backup) game.Scene {
	shelf, cart, sound := t.title().Shelf, t.title().cart, slot.Err == nil
	return game.Dialog(slotLabel(f, slot), func(f *game.Frame, c *game.Column) {
		if sound {
			c.Note(f.T("play.written", "date", date(slot.Save.Written)))
		}
		var next game.Scene
		if c.If(sound).Button(f.T("play.rename")) {
			next = game.NewEntry(game.Entry{Title: f.T("play.rename"), Text: slot.Save.Title(), Max: maxLabel,
				Done: func(f *game.Frame, label string) { t.edit(f, slot, func(s *saves.Save) { s.Label = label }) }})
		}
		if c.If(sound).Button(f.T("play.export")) {
			f.Pop()
			browse.Export(f, func() (string, error) { return t.app.Store.ExportSlot(shelf, slot.Number) })
		}
		if c.If(len(backups) > 0).Button(f.T("play.backups")) {
			next = t.backupList(f, slot, backups)
		}
		if sound && cart != nil && cart.Seal != mods.Unsealed && !slot.Save.SealBroken && c.Button(f.T("play.seal.break")) {
			next = game.Ask(f.T("play.seal.really_break", "name", slotLabel(f, slot)), f.T("play.seal.break"), func(f *game.Frame) {
				t.edit(f, slot, func(s *saves.Save) { s.SealBroken = true })
			})
		}
		if c.Button(f.T("play.delete")) {
			next = game.Ask(f.T("play.really_delete", "name", slotLabel(f, slot)), f.T("play.delete"), func(f *game.Frame) {
				t.relist(f, shelf, func() error { return t.app.Store.DeleteSlot(shelf, slot.Number) }, nil)
			})
		}
		if next != nil {
			f.Pop()
			f.Push(next)
		}
	})
}

func (t *Tab) edit(f *game.Frame, info saves.SlotInfo, change func(*saves.Save)) {
	shelf := t.title().Shelf
	t.relist(f, shelf, func() error {
		slot, err := t.app.Store.OpenSlot(shelf, info.Number)
		if err != nil {
			return err
		}
		defer slot.Close()
		change(&slot.Save)
		return slot.Write()
	}, nil)
}

func (t *Tab) backupList(f *game.Frame, slot saves.SlotInfo, backups []saves.Backup) game.Scene {
	shelf, help := t.title().Shelf, f.T("play.backups_help")
	if slot.Err != nil {
		help = f.T("play.damaged_help")
	}
	return game.Dialog(f.T("play.backups"), func(f *game.Frame, c *game.Column) {
		c.Text(help)
		for _, backup := range backups {
			written := date(backup.Save.Written)
			item := c.Item(f.T("play.backup", "date", written), slotHeight)
			if drawSave(f, item, t.content(f), written, backup.Save); !item.Pressed {
				continue
			}
			f.Push(game.Ask(f.T("play.really_restore", "date", written), f.T("play.restore"), func(f *game.Frame) {
				f.Pop()
				t.relist(f, shelf, func() error { return t.app.Store.RestoreSlot(shelf, slot.Number, backup.Age) },
					func(f *game.Frame) { f.Toast(f.T("play.restored")) })
			}))
		}
	})
}

func (t *Tab) importSave(f *game.Frame, file browse.File) {
	var plan *saves.Import
	errand.Run(f, func() error {
		return file.Read(func(source io.Reader) (err error) {
			plan, err = t.app.Store.PlanImport(file.Name, source)
			return err
		})
	}, func(f *game.Frame) { t.runImport(f, plan) })
}

// runImport imports a save, first asking if it would replace one.
func (t *Tab) runImport(f *game.Frame, plan *saves.Import) {
	shelf := plan.Save.Shelf
	if !slices.ContainsFunc(t.titles, func(c title) bool { return c.Shelf == shelf }) {
		f.Push(game.Notice(f.T("play.import_needs", "name", cmp.Or(shelf.Cart, shelf.Edition))))
		return
	}
	finish := func(f *game.Frame) {
		errand.Run(f, func() error { return t.app.Store.ImportSlot(plan) }, func(f *game.Frame) {
			t.choose(f, shelf, func(f *game.Frame) {
				t.focus = slotLabel(f, saves.SlotInfo{Number: plan.Number, Save: plan.Save})
				f.Toast(f.T("play.imported", "name", t.focus))
			})
		})
	}
	if plan.Replaces == nil {
		finish(f)
		return
	}
	f.Push(game.Ask(f.T("play.really_replace", "name", slotLabel(f, saves.SlotInfo{Number: plan.Number, Save: plan.Replaces}),
		"here", overworld.PlayTime(f, &plan.Replaces.State), "there", overworld.PlayTime(f, &plan.Save.State)), f.T("play.replace"), finish))
}
