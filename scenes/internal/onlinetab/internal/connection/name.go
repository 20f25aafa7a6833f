package connection

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"linklings/battle/names"
	"linklings/game"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/errand"
)

// Name is the player's online name, which is made up and stored on first use.
func (conn *Connection) Name() string {
	if conn.Nameless() {
		conn.nameAfter(anyTrainer)
	}
	return protocol.CleanName(conn.App.Options.OnlineName)
}

const anyTrainer = "Trainer"

// Nameless reports that the player has no online name yet.
func (conn *Connection) Nameless() bool {
	return !protocol.ValidName(protocol.CleanName(conn.App.Options.OnlineName))
}

// ChoseName reports that the player has a name, and not one that was made up from nothing.
func (conn *Connection) ChoseName() bool {
	return !conn.Nameless() && !strings.HasPrefix(conn.App.Options.OnlineName, anyTrainer+"#")
}

// NameEntry asks for a name that a relay will take.
func NameEntry(f *game.Frame) game.Entry {
	problem := f.T("online.refused.bad_name")
	return game.Entry{Max: protocol.MaxName, Check: func(text string) string {
		if !protocol.ValidName(text) {
			return problem
		}
		return ""
	}}
}

func (conn *Connection) nameAfter(trainer string) {
	name := fmt.Sprintf("%s#%03d", trainer, rand.IntN(1000))
	conn.App.SetOptions(func(o *saves.Options) { o.OnlineName = name })
}

// NameFromSave names the player after the trainer of one of their saves.
func (conn *Connection) NameFromSave(f *game.Frame) {
	store, shelf, trainer := conn.App.Store, saves.Shelf{Edition: conn.App.Content.Edition}, ""
	errand.Run(f, func() error { trainer = trainerName(store, shelf); return nil }, func(*game.Frame) { conn.nameAfter(trainer) })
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
