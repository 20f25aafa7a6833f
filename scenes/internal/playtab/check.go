package playtab

import (
	"linklings/game/world"
	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/app"
)

// asideError names what of a save the loaded mods do not define.
type asideError struct{ things string }

func (e asideError) Error() string { return "set aside: " + e.things }

func (e asideError) Message() (key string, args []string) {
	return "play.changes.away", []string{"things", e.things}
}

// Check takes a save's file through the steps of continuing it, and writes nothing.
// The state is nil only if the save cannot be read or its game cannot be loaded.
func Check(store *saves.Store, path string) (*world.State, error) {
	save, err := store.ReadSave(path)
	if err != nil {
		return nil, err
	}
	options, _ := store.Options() // usable even when damaged
	content, err := boot(store.Dir(), save.Edition, loader.Choices{
		Settings: options.Mods, Cart: save.Cart, SealBroken: save.SealBroken, ReadOnly: true,
	})
	if err != nil {
		return nil, err
	}
	save.Fit(app.Known(content))
	if unknown := save.Aside.Unknown(app.Known(content)); !unknown.Empty() {
		return &save.State, asideError{app.ListMoved(content.Catalogue(loader.English).Text, unknown)}
	}
	// On a copy, since a new game begins to play its opening.
	_, err = content.World().Play(save.State.Clone(), world.Setup{Hooks: content.Hooks})
	return &save.State, err
}
