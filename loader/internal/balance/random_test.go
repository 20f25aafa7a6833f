package main

import (
	"maps"
	"os"
	"slices"
	"testing"

	"linklings/loader"
)

// The file is as `make levels` would write it, so no species is left to an estimate.
func TestEverySpeciesThatIsDealtHasATunedLevel(t *testing.T) {
	eachEdition(t, func(t *testing.T, content *loader.Content) {
		file, err := os.ReadFile("../../../assets/editions/" + content.Edition + "/data/random.toml")
		if want := levelsFile(content.Dealer().Levels()); err != nil || string(file) != string(want) {
			t.Errorf("run `make levels` (%v); the levels dealt are:\n%s", err, want)
		}
	})
}

func TestNoSeedIsBothTunedAndMeasuredOn(t *testing.T) {
	tuning, heldOut := tuningSeeds.dice(), heldOutSeeds.dice()
	for range 1000 {
		if tuned, measured := tuningSeeds.draw(tuning), heldOutSeeds.draw(heldOut); tuned%2 != 0 || measured%2 != 1 {
			t.Fatalf("tuned on %d and measured on %d", tuned, measured)
		}
	}
}

func TestAWrongLevelIsFoundAndTunedBack(t *testing.T) {
	content, err := loader.Edition("dawn")
	if err != nil {
		t.Fatal(err)
	}
	content = content.AsReleased() // with fewer species, fewer battles tell
	right := content.Dealer().Levels()
	wrong := maps.Clone(right)
	wrong["pyrondo"], wrong["maelodon"] = 100, 40
	all, err := rateDealt(content.Rules, content.Rules.Dealer(wrong), heldOutSeeds, heldOutSeeds.dice(), 150)
	if err != nil || len(all) != len(right) || all["pyrondo"].percent() < 60 || all["maelodon"].percent() > 40 {
		t.Errorf("got %v, %v", all, err)
	}
	tuned, err := tune(content.Rules, wrong, 4, 100)
	for _, species := range []string{"pyrondo", "maelodon"} {
		if off := tuned[species] - right[species]; err != nil || off < -10 || off > 10 {
			t.Errorf("%s is tuned to %d, far from %d (%v)", species, tuned[species], right[species], err)
		}
	}
}

func TestFiguresOutOfBoundsOrUnmeasuredFail(t *testing.T) {
	all := records{"low": {469, 1000}, "least": {47, 100}, "most": {53, 100}, "high": {531, 1000}, "unseen": {}}
	if got := (table{"dawn": all}).outside(47, 53); !slices.Equal(got, []string{"dawn/high", "dawn/low", "dawn/unseen"}) {
		t.Errorf("got %v", got)
	}
}
