package onlinetab_test

import (
	"errors"
	"testing"

	"linklings/mods"
	"linklings/saves"
	"linklings/scenes/internal/drive"
)

func TestACartBattleIsReadInThePlayersLanguage(t *testing.T) {
	invite, cart := startRelay(t), must(mods.BuildCart("../../../mods/examples/pond-cup/cart.toml"))
	annDir, anaDir := t.TempDir(), t.TempDir()
	err := errors.Join(
		mods.Library{Dir: annDir}.InstallCart(cart), mods.Library{Dir: anaDir}.InstallCart(cart),
		mods.Library{Dir: anaDir}.Install(must(mods.Open(mods.Split("../../../mods/examples/spanish")))),
	)
	if err != nil {
		t.Fatal(err)
	}
	ann := launch(t, "Ann", drive.Dir(annDir))
	ana := launch(t, "Ana", drive.Dir(anaDir), drive.Options(func(o *saves.Options) { o.Language, o.OnlineName = "es", "Ana" }))
	drive.Together(ann.Player, ana.Player)
	ann.enter(invite, "")
	ann.do("Battle")
	for _, label := range []string{"Game", "Game", "Team size", "Create"} {
		ann.Press(label)
	}
	ann.See(cart.Title)
	ana.Clipboard = invite.String()
	ana.Press("Pegar invitación")
	ana.Press("Ann")
	ana.Press("Jugar")
	ana.See("¡A punto!")
	ann.do("Ready!")
	ana.Press("¡A punto!")
	ana.See("Tú decides.")
	ana.Shot("cart-spanish")
}

func TestF4TwoLanguagesShareAVanillaRoom(t *testing.T) {
	invite, dir := startRelay(t), t.TempDir()
	for _, example := range []string{"spanish", "fair-play"} {
		if err := (mods.Library{Dir: dir}).Install(must(mods.Open(mods.Split("../../../mods/examples/" + example)))); err != nil {
			t.Fatal(err)
		}
	}
	ann, ana := launch(t, "Ann"), launch(t, "Ana", drive.Dir(dir), drive.Options(func(o *saves.Options) { o.Language, o.OnlineName = "es", "Ana" }))
	drive.Together(ann.Player, ana.Player)
	ann.enter(invite, "")
	ann.do("Battle")
	ann.Press("Team size")
	ann.Press("Create")
	ana.Clipboard = invite.String()
	ana.Press("Pegar invitación")
	ana.Press("Ann")
	ana.Press("Jugar")
	ana.See("¡A punto!")
	ana.look("spanish")
	ann.do("Ready!")
	ana.Press("¡A punto!")
	ana.See("Tú decides.")
	ann.See("Your call.")
	// Each result leaves the screen by itself, so the two may not be there at once.
	var annTold, anaTold bool
	ann.Until("both have read their result", func() bool {
		annTold = annTold || ann.Sees("The battle was fought to the end.")
		anaTold = anaTold || ana.Sees("El combate se luchó hasta el final.")
		ann.Fight()
		ana.Fight()
		return annTold && anaTold
	})
}
