package playtab

import (
	"slices"

	"linklings/game"
	"linklings/mods"
	"linklings/saves"
	"linklings/scenes/internal/browse"
)

const maxLabel = 20

// manage makes the menu of what can be done to a slot.
func (t *Tab) manage(f *game.Frame, slot saves.SlotInfo) game.Scene {
	shelf, cart, sound := t.title().Shelf, t.title().cart, slot.Err == nil
	backups := t.app.Store.Backups(shelf, slot.Number)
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
			path, err := t.app.Store.ExportSlot(shelf, slot.Number)
			if next = browse.Exported(path); err != nil {
				next = game.Notice(f.Explain(err))
			}
		}
		if c.If(len(backups) > 0).Button(f.T("play.backups")) {
			next = t.backupList(f, slot, backups, f.T("play.backups_help"))
		}
		if sound && cart != nil && cart.Seal != mods.Unsealed && !slot.Save.SealBroken && c.Button(f.T("play.seal.break")) {
			next = game.Ask(f.T("play.seal.really_break", "name", slotLabel(f, slot)), f.T("play.seal.break"), func(f *game.Frame) {
				t.edit(f, slot, func(s *saves.Save) { s.SealBroken = true })
			})
		}
		if c.Button(f.T("play.delete")) {
			next = game.Ask(f.T("play.really_delete", "name", slotLabel(f, slot)), f.T("play.delete"), func(f *game.Frame) {
				failed(f, t.app.Store.DeleteSlot(shelf, slot.Number))
				t.show(f)
			})
		}
		if next != nil {
			f.Pop()
			f.Push(next)
		}
	})
}

func (t *Tab) edit(f *game.Frame, info saves.SlotInfo, change func(*saves.Save)) {
	slot, err := t.app.Store.OpenSlot(t.title().Shelf, info.Number)
	if failed(f, err) {
		return
	}
	defer slot.Close()
	change(&slot.Save)
	failed(f, slot.Write())
	t.show(f)
}

func (t *Tab) backupList(f *game.Frame, slot saves.SlotInfo, backups []saves.Backup, help string) game.Scene {
	return game.Dialog(f.T("play.backups"), func(f *game.Frame, c *game.Column) {
		c.Text(help)
		for _, backup := range backups {
			written := date(backup.Save.Written)
			item := c.Item(f.T("play.backup", "date", written), slotHeight)
			if drawSave(f, item, t.content(), written, backup.Save); !item.Pressed {
				continue
			}
			f.Push(game.Ask(f.T("play.really_restore", "date", written), f.T("play.restore"), func(f *game.Frame) {
				f.Pop()
				if !failed(f, t.app.Store.RestoreSlot(t.title().Shelf, slot.Number, backup.Age)) {
					f.Toast(f.T("play.restored"))
				}
				t.show(f)
			}))
		}
	})
}

func (t *Tab) importSave(f *game.Frame, file browse.File) {
	source, err := file.Open()
	if err != nil {
		failed(f, &saves.Error{Fault: saves.Unreadable, Path: file.Name, Cause: err})
		return
	}
	defer source.Close()
	plan, err := t.app.Store.PlanImport(file.Name, source)
	if failed(f, err) {
		return
	}
	index := slices.IndexFunc(t.titles, func(c title) bool { return c.Shelf == plan.Save.Shelf })
	if index < 0 {
		f.Push(game.Notice(f.T("play.import_needs", "name", plan.Save.Edition+" "+plan.Save.Cart)))
		return
	}
	finish := func(f *game.Frame) {
		if !failed(f, t.app.Store.ImportSlot(plan)) {
			t.choose(f, index)
			f.Toast(f.T("play.imported", "name", slotLabel(f, saves.SlotInfo{Number: plan.Number, Save: plan.Save})))
		}
	}
	if plan.Replaces == nil {
		finish(f)
		return
	}
	f.Push(game.Ask(f.T("play.really_replace", "name", slotLabel(f, saves.SlotInfo{Number: plan.Number, Save: plan.Replaces}),
		"here", clock(plan.Replaces.State.PlayTime()), "there", clock(plan.Save.State.PlayTime())), f.T("play.replace"), finish))
}
