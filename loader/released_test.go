package loader

import (
	"testing"

	"linklings/battle"
)

// These are in the replays that 1.0.0 wrote, in saves/testdata.
func releasedFingerprints() map[string]string {
	return map[string]string{
		"dawn": "f2b68555aebe2f5d123508d49c3e599de04d4cf1364bc3352a1cab1e2c48f7dc",
		"dusk": "1d753b61bfc40ff765dfe629486248192ec190e47ac5c8bcfa70d65f3603ea38",
	}
}

// So the editions have only gained records, and nothing legal has become illegal.
func TestEditionsLessTheirNewerRecordsAreThoseReleased(t *testing.T) {
	for edition, want := range releasedFingerprints() {
		content := must(Edition(edition))
		if got := content.For(battle.Profile{Edition: edition, Fingerprint: want}).Rules.Fingerprint(); got != want {
			t.Errorf("%s has the fingerprint %s, and as released %s", edition, got, content.AsReleased().Rules.Fingerprint())
		}
		if rentals := content.AsReleased().Rentals; len(rentals) != 8 {
			t.Errorf("%s as released has %d rentals", edition, len(rentals))
		}
		if content.For(battle.Profile{Edition: edition, Fingerprint: "other"}) != content {
			t.Errorf("%s is not itself for an unknown fingerprint", edition)
		}
	}
}

func TestAModKeepsTheIDsThatWereFreeInTheRelease(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "m", "", "data/a.toml", `
		types.shade = {category = "special"}
		moves.halo = {type = "shade", power = 1, pp = 1}
		items.dream_ring = {keep = true}
		species.thimbat = {types = ["shade"], base = {hp = 9, atk = 9, def = 9, spe = 9, spc = 9}, learnset = [{level = 1, move = "halo"}]}`)
	dawn := must(Normal(dir, "dawn", Choices{}))
	if loadedIDs(dawn) != "m" {
		t.Fatal(failures(dawn))
	}
	for _, rules := range []*battle.Rules{dawn.Rules, dawn.AsReleased().Rules} {
		if species, _ := rules.Species("thimbat"); species.Base.HP != 9 {
			t.Errorf("thimbat is %+v", species)
		}
	}
	if _, kept := dawn.AsReleased().Rules.Species("trapezra"); kept {
		t.Error("dawn as released has trapezra")
	}
	if dusk := must(Normal(dir, "dusk", Choices{})); loadedIDs(dusk) != "" {
		t.Error("the mod took ids that dusk has always had")
	}
}
