package loader

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"linklings/assets"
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

func TestEditionsHaveTheirNumbersOfSpeciesMovesAndRentals(t *testing.T) {
	for _, edition := range assets.Editions() {
		content := must(Edition(edition))
		data, withRules := content.Rules.Dataset(), 0
		for _, move := range data.Moves {
			withRules += min(len(move.Rules), 1)
		}
		if len(data.Species) != 151 || len(data.Moves) <= 220 || withRules < 20 || len(content.Rentals) < 16 {
			t.Errorf("%s has %d species, %d moves, %d with rules, and %d rentals", edition, len(data.Species), len(data.Moves), withRules, len(content.Rentals))
		}
	}
}

const anySpecies = `types = ["fire"], base = {hp = 9, atk = 9, def = 9, spe = 9, spc = 9}`

func TestAModThatTakesANewerIDGetsNothingThatWasMadeForOurs(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "m", "", "data/a.toml", `
		species.dozelabra = {`+anySpecies+`, learnset = [{level = 1, move = "landslip"}]}
		manners.dozelabra.idle = "bob"
		moves.landslip = {type = "stone", power = 1, pp = 1}
		moves.drench = {type = "water", power = 1, pp = 1, rules = [{when = "hit", do = "start thick_fog"}]}
		conditions.thick_fog = {on = "side", rules = [{when = "enter", do = "heal 1%"}]}
		animations.drench.like = "nudge"`)
	content := normal(dir)
	if failures(content) != "" || len(content.Warnings) > 0 {
		t.Fatal(failures(content), content.Warnings)
	}
	if picture := content.Animation("landslip").Particles[0].Picture; picture != "fx.stone" {
		t.Errorf("the mod's landslip shows %s", picture)
	}
	if len(content.AsReleased().Rentals) != 8 || len(content.Rules.Dataset().Species) != 151 {
		t.Errorf("%d rentals as released, and %d species", len(content.AsReleased().Rentals), len(content.Rules.Dataset().Species))
	}
}

func TestAModsNumbersThatWereFreeInTheReleaseFollowOurs(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "m", "", "data/a.toml", fmt.Sprintf(`
		species.zed = {number = 61, %s}
		species.wye = {number = 62, %[1]s}
		species.ex = {number = 152, %[1]s}`, anySpecies))
	content := must(Normal(dir, "dusk", Choices{}))
	if got := content.World().Species()[150:]; !slices.Equal(got, []string{"antiphon", "zed", "wye", "ex"}) {
		t.Errorf("the catalogue ends with %v (%s)", got, failures(content))
	}
}

func TestAModThatRemovesWhatOnlyNewerRecordsStillNeedLoadsOnTheRelease(t *testing.T) {
	dir := t.TempDir()
	install(t, dir, "m", "", "data/a.toml", `
		remove.moves = ["deep_winter"]
		patch.species.muffkin.learnset = [{level = 1, move = "nip"}]
		patch.species.glacimuff.learnset = [{level = 1, move = "nip"}]`)
	content := normal(dir)
	if failures(content) != "" || !strings.Contains(fmt.Sprint(content.Warnings), "mods.released_world") {
		t.Fatal(failures(content), content.Warnings)
	}
	for edition, want := range releasedFingerprints() {
		if released := must(releasedEditions[edition]()); released.Rules.Fingerprint() != want || len(released.Warnings) > 0 {
			t.Errorf("%s is not as released: %v", edition, released.Warnings)
		}
	}
}

func TestAModThatTakesANewerIDHasTheRulesThatItHadInTheRelease(t *testing.T) {
	fingerprint := func(move, kind string) string {
		dir := t.TempDir()
		install(t, dir, "m", "", "data/a.toml", fmt.Sprintf(`
			moves.%s = {type = "fire", power = 1, pp = 1}
			types.%s = {category = "special"}
			patch.types.fire.against.append = [{defend = "%[2]s", tenths = 20}]`, move, kind))
		content := normal(dir)
		if failures(content) != "" {
			t.Fatal(failures(content))
		}
		onRelease := must(content.withOnReleased(content.layers))
		if got, want := content.AsReleased().Rules.Fingerprint(), onRelease.Rules.Fingerprint(); got != want {
			t.Errorf("with %s and %s the released rules are %s, want %s", move, kind, got, want)
		}
		return content.Rules.Fingerprint()
	}
	if fingerprint("flashover", "shade") == fingerprint("zap", "ether") {
		t.Error("the mod's records are not in the rules")
	}
}
