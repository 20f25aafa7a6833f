package main

import (
	"strings"
	"testing"

	"linklings/battle"
	"linklings/link"
	"linklings/loader"
	"linklings/saves"
)

// wonReplay is a whole link battle on dusk, which the host wins.
func wonReplay(t *testing.T) battle.Replay {
	content, err := loader.Edition("dusk")
	if err != nil {
		t.Fatal(err)
	}
	follower, err := link.NewFollower(link.Setup{
		Token: "test", Rules: content.Rules, Profile: content.Profile(), Seed: 1, Names: [2]string{"Wren", "Moss"},
		Teams: [2][]battle.Creature{content.Rules.RandomTeam(1, 6, 90), content.Rules.RandomTeam(2, 2, 10)},
	})
	for said := 0; err == nil && follower.Outcome() == nil; said++ {
		b, side := follower.Battle(), said%2
		secret := link.Secret{Choice: battle.NewAI(battle.Skilled, 1).Choose(&b, side)}
		_, err = follower.Feed(side, follower.Speak(side, secret))
	}
	if err != nil {
		t.Fatal(err)
	}
	return follower.Replay()
}

func TestReplayVerifyConfirmsOnlyWhatTheLogGives(t *testing.T) {
	turn := func(r *battle.Replay) { r.Result = battle.Side1Wins }
	for name, c := range map[string]struct {
		change func(*battle.Replay)
		status int
	}{
		"as played":       {func(*battle.Replay) {}, 0},
		"forfeited":       {func(r *battle.Replay) { r.Steps, r.How = r.Steps[:1], string(link.Forfeit) }, 3},
		"overruled":       {func(r *battle.Replay) { turn(r); r.How = string(link.Overruled) }, 3},
		"timed at a draw": {func(r *battle.Replay) { r.Steps, r.How, r.Result = nil, string(link.Limit), battle.Draw }, 3},
		"turned":          {turn, 1},
		"cut and turned":  {func(r *battle.Replay) { turn(r); r.Steps = r.Steps[:1] }, 1},
		"split, turned":   {func(r *battle.Replay) { turn(r); r.Split[0].Bench = "x" }, 1},
		"timed, turned":   {func(r *battle.Replay) { turn(r); r.Steps, r.How = r.Steps[:len(r.Steps)-1], string(link.Limit) }, 1},
		"other seed":      {func(r *battle.Replay) { r.Seed++ }, 1},
		"other data":      {func(r *battle.Replay) { r.Profile.Fingerprint = "x" }, 0},
		"other play":      {func(r *battle.Replay) { r.Profile.Fingerprint, r.Steps[0].Hash.Bench = "x", "x" }, 1},
	} {
		replay := wonReplay(t)
		c.change(&replay)
		file, err := saves.EncodeReplay(replay)
		if err != nil {
			t.Fatal(err)
		}
		printed, err := runOnFile(t, "replay verify FILE", file)
		if exitStatus(err) != c.status || strings.Contains(printed, `steps, "Wren" won`) != (c.status == 0) {
			t.Errorf("%s: printed %q, with the error %v", name, printed, err)
		}
	}
}
