package lobby

import (
	"fmt"
	"math/rand/v2"

	"linklings/battle/names"
	"linklings/game"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/errand"
)

// name is the player's online name, which is made up and stored on first use.
func (t *Tab) name() string {
	if t.nameless() {
		t.nameAfter(anyTrainer)
	}
	return protocol.CleanName(t.app.Options.OnlineName)
}

const anyTrainer = "Trainer"

func (t *Tab) nameless() bool {
	return !protocol.ValidName(protocol.CleanName(t.app.Options.OnlineName))
}

func (t *Tab) nameAfter(trainer string) {
	name := fmt.Sprintf("%s#%03d", trainer, rand.IntN(1000))
	t.app.SetOptions(func(o *saves.Options) { o.OnlineName = name })
}

// nameFromSave names the player after the trainer of one of their saves.
func (t *Tab) nameFromSave(f *game.Frame) {
	store, shelf, trainer := t.app.Store, saves.Shelf{Edition: t.app.Content.Edition}, ""
	errand.Run(f, func() error { trainer = trainerName(store, shelf); return nil }, func(*game.Frame) { t.nameAfter(trainer) })
}

func trainerName(store *saves.Store, shelf saves.Shelf) string {
	slots, _ := store.Slots(shelf) // any name will do
	for _, slot := range slots {
		if slot.Save != nil {
			if name := names.Cut(protocol.CleanName(slot.Save.State.Name), protocol.MaxName-len("#000")); name != "" {
				return name
			}
		}
	}
	return anyTrainer
}
