package pilot

import (
	"compress/gzip"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"testing/fstest"

	"linklings/assets"
	"linklings/game/world"
	"linklings/loader"
)

var finishEvery = flag.Int("finish-every", 200, "finish the story from one in so many of 1.0.0's saves")

// releasedStates are those of 1.0.0's own scripted player, at every door and every thirty steps of its story.
func releasedStates(t *testing.T, edition string) (states []*world.State) {
	t.Helper()
	file, err := os.Open("testdata/1.0.0/" + edition + ".jsonl.gz")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	lines, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	for decoder := json.NewDecoder(lines); decoder.More(); {
		state := new(world.State)
		if err := decoder.Decode(state); err != nil {
			t.Fatal(err)
		}
		states = append(states, state)
	}
	return states
}

func TestAReleasedSaveFromAnyPointCanBeFinished(t *testing.T) {
	for _, name := range assets.Editions() {
		content, states := edition(t, name), releasedStates(t, name)
		for i := *finishEvery / 2; i < len(states); i += *finishEvery {
			t.Run(fmt.Sprint(name, "/", i), func(t *testing.T) {
				old := states[i]
				hands := NewDirect(t, content.World(), old, *seed)
				opened := hands.Adventure().State().Clone()
				opened.Place, opened.Rest, opened.Maps = old.Place, old.Rest, ""
				if !reflect.DeepEqual(opened, old.Clone()) {
					t.Errorf("it opens as %+v, and was %+v", opened, old)
				}
				p := &Pilot{Hands: hands, Rules: content.Rules, Starter: "kindlet", Patience: 12}
				// All that an old save has done is in Roundvale, so only one in twenty goes on past the landing.
				landed := func() bool { return hands.Adventure().State().Flags["tid_landed"] > 0 && i / *finishEvery % 20 > 0 }
				for id, _ := hands.Adventure().Goal(); id != "" && !landed(); id, _ = hands.Adventure().Goal() {
					if err := p.Next(); err != nil {
						t.Fatalf("from %v: %v", old.Place, err)
					}
				}
			})
		}
	}
}

func TestTheStoryCanBeFinishedWithAModThatNeedsTheReleasedMaps(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(filepath.Join(dir, "mods", "field"), fstest.MapFS{
		"mod.toml":    {Data: []byte("id = 'field'\nname = 'Field'\nversion = '1.0.0'")},
		"data/a.toml": {Data: []byte("maps.top_field = {tileset = 'outdoors', rows = '.'}")},
	})
	if err != nil {
		t.Fatal(err)
	}
	content, err := loader.Normal(dir, "dusk", loader.Choices{})
	if err != nil || len(content.Loaded) != 1 {
		t.Fatalf("the mod did not load: %v", err)
	}
	if saves := playThrough(t, content, "kindlet"); saves[len(saves)-1].Flags["champion"] == 0 {
		t.Error("the Round was not won")
	}
}
