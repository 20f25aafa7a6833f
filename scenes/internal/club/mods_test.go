package club

import (
	"os"
	"path/filepath"
	"testing"

	"linklings/loader"
	"linklings/saves"
	"linklings/scenes/internal/drive"
)

// modded loads dawn with one mod, of one file besides its manifest.
func modded(t *testing.T, manifest, path, text string) *loader.Content {
	dir := t.TempDir()
	for name, data := range map[string]string{"mod.toml": "api = 1\nid = \"tweak\"\nname = \"Tweak\"\n" + manifest, path: text} {
		name = filepath.Join(dir, "mods", "tweak", name)
		must(t, os.MkdirAll(filepath.Dir(name), 0o700))
		must(t, os.WriteFile(name, []byte(data), 0o600))
	}
	content, err := loader.Normal(dir, "dawn", loader.Choices{})
	must(t, err)
	if len(content.Loaded) != 1 {
		t.Fatalf("the mod did not load: %v", content.Failed())
	}
	return content
}

func TestF3F4HarmlessDifferencesAndTwoLanguages(t *testing.T) {
	port := freePort(t)
	easy := modded(t, `version = "1.0.0"`, "data/easy.toml", "[patch.species.zipwit]\ncatch_rate = 7")
	french := modded(t, "version = \"2.0.0\"\nlanguage = true", "text/fr/words.toml", "language.name = \"Français\"\nspecies.zipwit = \"Zipouf\"")
	ann := arrive(t, "Ann", easy, port, []string{"zipwit", "kindlet"})
	bo := arrive(t, "Bo", french, port, []string{"sploop"}, drive.Options(func(o *saves.Options) { o.Language = "fr" }))
	meet(ann, bo)
	if peer := ann.Screen().Top.(*visit).status.Peer; peer.Differences != nil {
		t.Fatalf("warned of %v", peer.Differences)
	}
	ann.Press("Trade")
	bo.Press("Accept")
	bo.See("Zipouf")
	bo.See("Kindlet")
	ann.Press("← Back")
	bo.Press("OK")
	ann.Press("Battle")
	ann.Press("Teams")
	ann.Press("Challenge")
	ann.Press("My party")
	bo.Press("Accept")
	bo.Press("My party")
	bo.See("Zipouf")
	ann.See("Zipwit")
	fightOut(ann, bo)
}

func TestDifferentModsAreNamedAndTradeTheRest(t *testing.T) {
	port := freePort(t)
	fast := func(version, speed string) *loader.Content {
		return modded(t, `version = "`+version+`"`, "data/fast.toml", "[patch.species.zipwit.base]\nspe = "+speed)
	}
	ann := arrive(t, "Ann", fast("1.0.0", "140"), port, []string{"zipwit", "kindlet"})
	bo := arrive(t, "Bo", fast("1.1.0", "150"), port, []string{"sploop"})
	meet(ann, bo)
	ann.See("You have the mod tweak 1.0.0; Bo has 1.1.0.")
	ann.Shot("club-mods")
	ann.Press("Trade")
	bo.Press("Accept")
	ann.See("The other game has no matching Zipwit.")
	ann.Shot("trade-subset")
	tradeOnce(ann, bo, [2]string{"kindlet", "sploop"})
	bo.watchJourney()
	if got := bo.stored(t).Party[0].ID; got != "Ann1" {
		t.Errorf("Bo has %s", got)
	}
}
