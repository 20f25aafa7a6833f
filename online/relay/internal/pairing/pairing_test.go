package pairing

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"linklings/online/protocol"
)

func TestWhoIsPaired(t *testing.T) {
	const second = time.Second
	for name, c := range map[string]struct {
		seekers []Seeker
		want    string
	}{
		"one alone":             {[]Seeker{{"a", "", 1500, time.Hour}}, ""},
		"near, at once":         {[]Seeker{{"a", "", 1500, 0}, {"b", "", 1600, 0}}, "ab"},
		"far, too soon":         {[]Seeker{{"a", "", 1500, 11 * second}, {"b", "", 1900, 11 * second}}, ""},
		"far, after one's wait": {[]Seeker{{"a", "", 1500, 0}, {"b", "", 1900, 12 * second}}, "ab"},
		"the closest first":     {[]Seeker{{"a", "", 1500, time.Minute}, {"b", "", 1700, 0}, {"c", "", 1710, 0}}, "bc"},
		"the longest waits":     {[]Seeker{{"a", "", 1500, 0}, {"b", "", 1500, second}, {"c", "", 1500, 2 * second}}, "cb"},
		"never oneself":         {[]Seeker{{"a", "ann", 1500, time.Hour}, {"b", "ann", 1500, 0}}, ""},
		"past oneself":          {[]Seeker{{"a", "ann", 1500, time.Hour}, {"b", "ann", 1500, 0}, {"c", "", 2000, 0}}, "ac"},
	} {
		pairs, left := Pair(c.seekers, noBlocks)
		var got []string
		for _, pair := range pairs {
			got = append(got, pair[0].ID+pair[1].ID)
		}
		if strings.Join(got, " ") != c.want || 2*len(pairs)+len(left) != len(c.seekers) {
			t.Errorf("%s: paired %v and left %v, want %q", name, got, left, c.want)
		}
	}
}

func noBlocks(string, string) bool { return false }

func TestABlockKeepsTwoApartButDodgesNoStrongerPlayer(t *testing.T) {
	blocker := Seeker{"a", "ann", 1500, time.Hour}
	for name, c := range map[string]struct {
		blocked Seeker
		paired  bool
	}{
		"an equal":                      {Seeker{"b", "bob", 1600, time.Hour}, false},
		"a weaker one":                  {Seeker{"b", "bob", 1200, time.Hour}, false},
		"a guest":                       {Seeker{"b", "", 1800, time.Hour}, false},
		"a stronger one who just came":  {Seeker{"b", "bob", 1800, 29 * time.Second}, false},
		"a stronger one who has waited": {Seeker{"b", "bob", 1800, 30 * time.Second}, true},
	} {
		pairs, _ := Pair([]Seeker{blocker, c.blocked}, func(by, whom string) bool { return by+whom == "ab" })
		if paired := len(pairs) > 0; paired != c.paired {
			t.Errorf("%s: paired is %v", name, paired)
		}
	}
}

func crowd(size int) []Seeker {
	dice := rand.New(rand.NewPCG(1, uint64(size)))
	seekers := make([]Seeker, size)
	for i := range seekers {
		seekers[i] = Seeker{ID: fmt.Sprint(i), Rating: 1500 + int(300*dice.NormFloat64()), Waited: time.Duration(dice.IntN(5)) * time.Second}
	}
	return seekers
}

func TestACrowdIsPairedOnceEachWithinReach(t *testing.T) {
	pairs, left := Pair(crowd(2001), noBlocks)
	for _, pair := range pairs {
		if pair[0].gapTo(pair[1]) > protocol.SearchReach(4*time.Second) {
			t.Errorf("%v are paired", pair)
		}
		left = append(left, pair[:]...)
	}
	slices.SortFunc(left, func(a, b Seeker) int { return strings.Compare(a.ID, b.ID) })
	if everyone := len(slices.Compact(left)); everyone != 2001 || len(pairs) < 900 {
		t.Errorf("%d pairs, of %d people", len(pairs), everyone)
	}
}

func TestABotIsOfThePlayersStrength(t *testing.T) {
	for rating, want := range map[int]protocol.Strength{1100: protocol.Novice, 1500: protocol.Skilled, 1900: protocol.Master} {
		if got := BotFor(rating); got != want {
			t.Errorf("%d meets %s", rating, got)
		}
	}
}

func BenchmarkPair(b *testing.B) {
	seekers := crowd(10_000)
	for b.Loop() {
		Pair(seekers, noBlocks)
	}
}
