package saves

import (
	"bytes"
	"compress/gzip"
	"os"
	"slices"
	"testing"

	"linklings/battle"
)

func TestTeamsAreListedByNameAndOneBadFileHidesNoOther(t *testing.T) {
	store := freshStore(t)
	teams := []Team{{Name: "sun"}, {Name: "Rain"}, {Name: "Torn"}, {Name: "Deleted"}}
	for i := range teams {
		succeed(t, store.WriteTeam(dawnShelf(), &teams[i]))
	}
	succeed(t, store.WriteTeam(dawnShelf(), &teams[0])) // now it has a backup
	for _, team := range []Team{teams[0], teams[2]} {
		succeed(t, os.Truncate(store.path("teams", "dawn", team.ID+teamSuffix), 9))
	}
	succeed(t, store.DeleteTeam(dawnShelf(), teams[3].ID))
	listed, err := store.Teams(dawnShelf())
	if wantFault(t, err, Damaged); len(listed) != 2 || listed[0].Name != "Rain" || listed[1].ID != teams[0].ID {
		t.Errorf("listed %+v", listed)
	}
}

func TestReplaysAreKeptOnceLatestFirst(t *testing.T) {
	store := freshStore(t)
	add := func(match string, played int64) string {
		id, err := store.AddReplay(battle.Replay{Match: match, Played: played})
		succeed(t, err)
		return id
	}
	late, early := add("late", 1_000_000_000), add("early", 999_999_999)
	succeed(t, os.Truncate(store.replayPath(early), 20))
	_, err := store.Replay(early)
	wantFault(t, err, Damaged)

	add("late", 1_000_000_001) // as the relay dates it
	add("early", 999_999_999)  // which mends the file
	if ids, _ := store.Replays(); !slices.Equal(ids, []string{late, early}) {
		t.Errorf("listed %v", ids)
	}
	_, err = store.Replay(early)
	succeed(t, err)
}

func TestAReplayThatUnpacksWithoutEndIsRefused(t *testing.T) {
	var file bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&file, gzip.BestSpeed)
	_, err := packer.Write(make([]byte, maxFileSize+1))
	succeed(t, err)
	succeed(t, packer.Close())
	_, err = DecodeReplay("x", &file)
	wantFault(t, err, TooLarge)
}

func TestAReplayThatNoGameWroteIsRefused(t *testing.T) {
	for _, replay := range []battle.Replay{
		{Names: [2]string{"", string(make([]byte, maxNameBytes+1))}},
		{Steps: []battle.ReplayStep{{Events: []battle.Event{{Who: &battle.Portrait{Nickname: string(make([]byte, maxNameBytes+1))}}}}}},
		{Teams: [2][]battle.Creature{nil, {{Level: 1, StatExp: battle.StatExp{HP: -1}}}}},
		{Teams: [2][]battle.Creature{slices.Repeat([]battle.Creature{pet("a", "kindlet")}, 7)}},
	} {
		file, err := EncodeReplay(replay)
		succeed(t, err)
		_, err = DecodeReplay("x", bytes.NewReader(file))
		wantFault(t, err, Damaged)
	}
}
