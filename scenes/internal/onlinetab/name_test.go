package onlinetab_test

import (
	"testing"

	"linklings/game/world"
	"linklings/online/protocol"
	"linklings/saves"
	"linklings/scenes/internal/drive"
)

func TestPlayersOfEveryScriptMeetInATournament(t *testing.T) {
	invite, dawn, dir := startRelay(t), edition("dawn"), t.TempDir()
	slot := must(must(saves.Open(dir)).NewSlot(saves.Shelf{Edition: "dawn"}, 1, world.State{Name: "さくら"}))
	slot.Close()
	code := connect(t, invite, "Александра", dawn).organise(protocol.Settings{})
	for _, name := range []string{"Łukasz", "Νίκος", "محمد", "山田太郎", "Ann", "ANN"} {
		connect(t, invite, name, dawn).join(code)
	}
	p := launch(t, "", drive.Dir(dir))
	p.enter(invite, code)
	p.Press("Enter")
	for _, text := range []string{"Waiting for Александра", "さくら#", "Łukasz", "Νίκος", "محمد", "山田太郎", "ANN 2"} {
		p.See(text)
	}
	p.look("scripts")
}
