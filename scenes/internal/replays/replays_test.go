package replays_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"linklings/battle"
	"linklings/game"
	"linklings/link"
	"linklings/loader"
	"linklings/mods"
	"linklings/saves"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/launcher"
	"linklings/scenes/internal/replays"
)

func TestMain(m *testing.M) { drive.Main(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// played has two AIs play a link battle; the guest leaves after some steps.
func played(t *testing.T, p *drive.Player, host string, steps int) battle.Replay {
	rules := p.App.Content.Rules
	follower, err := link.NewFollower(link.Setup{
		Token: host, Rules: rules, Profile: p.App.Content.Profile(), Seed: 7, Names: [2]string{host, "Moss"},
		Teams: [2][]battle.Creature{rules.RandomTeam(1, 6, 50), rules.RandomTeam(2, 3, 50)},
	})
	must(t, err)
	for follower.Outcome() == nil && follower.Step() <= steps {
		b := follower.Battle()
		for range 3 { // commit, reveal, hash
			for side := range 2 {
				_, err := follower.Feed(side, follower.Speak(side, link.Secret{Choice: battle.NewAI(battle.Skilled, 1).Choose(&b, side)}))
				must(t, err)
			}
		}
	}
	if follower.Outcome() == nil {
		follower.Concede(link.Guest, link.Forfeit)
	}
	return follower.Replay()
}

func keep(t *testing.T, p *drive.Player, replay battle.Replay) {
	_, err := p.App.Store.AddReplay(replay)
	must(t, err)
}

func drop(t *testing.T, p *drive.Player, replay battle.Replay) {
	file, err := saves.EncodeReplay(replay)
	must(t, err)
	p.Drop(fstest.MapFS{"a.linkreplay": {Data: file}})
}

func TestAReplayOfWhatSpectatorsSawIsWatchedAndNotVerified(t *testing.T) {
	p := drive.Start(t, launcher.New, drive.Pad())
	full := played(t, p, "Wren", 1)
	keep(t, p, battle.Replay{Format: full.Format, Profile: full.Profile, Names: full.Names, Result: full.Result, How: full.How})
	p.Press("Replays")
	p.Press("Wren v Moss")
	p.Press("Watch")
	p.See("Wren wins")
	p.Tap(game.Back)
	p.Press("Verify")
	p.See("only what spectators saw")
}

func TestAReplayIsWatchedSharedVerifiedAndDeleted(t *testing.T) {
	p := drive.Start(t, launcher.New, drive.Pad(), drive.Window(640, 480))
	keep(t, p, played(t, p, "Wren", link.MaxSteps))
	keep(t, p, played(t, p, "Ivy", 2))
	p.Press("Replays")
	p.Shot("replays-small")
	p.Resize(1920, 1080)
	p.Shot("replays-large")
	p.Press("Wren v Moss")
	p.Shot("replays-menu")
	p.Press("Watch")
	p.Press("Pause")
	p.Tap(game.Back)
	p.Press("Moss's team")
	p.Tap(game.Back)
	p.Press("Export")
	p.Press("Copy path")

	friend := drive.Start(t, launcher.New)
	friend.Press("Replays")
	friend.Press("Open a file")
	friend.Fill("Path…", p.Clipboard)
	friend.Press("Verify")
	friend.See("went just as this replay shows")
	friend.Press("OK")
	friend.Press("Delete")
	friend.Press("Delete")
	friend.See("Every link battle that you play is kept here")
}

func TestVerifySaysWhatItCannotConfirm(t *testing.T) {
	p := drive.Start(t, launcher.New)
	turned, foreign := played(t, p, "Turned", link.MaxSteps), played(t, p, "Foreign", 1)
	winner, _ := turned.Result.Winner()
	turned.Result = battle.WinFor(1 - winner)
	foreign.Profile.Fingerprint, foreign.Profile.Edition, foreign.Teams[0][0].Species = "other", "noon", "griffin"
	p.Press("Replays")
	for _, c := range []struct {
		replay battle.Replay
		says   string
	}{{turned, "not what its log gives"}, {played(t, p, "Left", 2), "cannot confirm who won"}, {foreign, "You can still watch it"}} {
		drop(t, p, c.replay)
		p.Press("Verify")
		p.See(c.says)
		p.Press("OK")
		p.Press(c.replay.Names[0] + "'s team")
		p.Tap(game.Back, game.Back)
	}
	p.Drop(fstest.MapFS{"notes.linkreplay": {Data: []byte("hello")}})
	p.See("notes.linkreplay is damaged")
}

func TestALongListIsPagedAndADamagedFileCanBeDeleted(t *testing.T) {
	p := drive.Start(t, launcher.New, drive.Pad())
	for i := range 20 {
		keep(t, p, battle.Replay{Seed: i})
	}
	must(t, os.WriteFile(filepath.Join(p.App.Store.Dir(), "replays", "0.linkreplay"), nil, 0o600))
	for _, label := range []string{"Replays", "Page (of 2)", "Unreadable replay", "Delete", "Delete"} {
		p.Press(label)
	}
	if ids, _ := p.App.Store.Replays(); len(ids) != 20 || slices.Contains(ids, "0") || p.Offers("Page") {
		t.Errorf("left %v", ids)
	}
}

func TestAReplayIsFetchedByItsCode(t *testing.T) {
	var onRelay battle.Replay
	p := drive.Start(t, func(a *app.App) game.Scene {
		return replays.New(a, func(code string) (battle.Replay, error) {
			if code != "K7" {
				return battle.Replay{}, errors.New("no such replay")
			}
			return onRelay, nil
		})
	})
	onRelay = played(t, p, "Wren", 1)
	p.Fill("Fetch by code", "K8")
	p.See("no such replay")
	p.Press("OK")
	p.Fill("Fetch by code", "K7")
	p.See("Wren won on turn")
	if ids, _ := p.App.Store.Replays(); len(ids) != 1 {
		t.Errorf("kept %v", ids)
	}
}

func TestAReplayIsListedWithItsOwnCartsCreatures(t *testing.T) {
	p := drive.Start(t, launcher.New)
	cart, err := mods.BuildCart("../../../mods/examples/pond-cup")
	must(t, err)
	must(t, mods.Library{Dir: p.App.Store.Dir()}.InstallCart(cart))
	content, err := loader.CartOnly(p.App.Store.Dir(), cart.Base, cart.ID, false)
	must(t, err)
	listed := func(species string) []byte {
		id, err := p.App.Store.AddReplay(battle.Replay{
			Profile: content.Profile(), Played: 1, Teams: [2][]battle.Creature{{{Species: species, Level: 5}}},
		})
		must(t, err)
		p.Press("Replays")
		defer p.Tap(game.Back)
		defer func() { must(t, p.App.Store.DeleteReplay(id)) }()
		return p.Shot("replays-cart-" + species).Pix
	}
	if slices.Equal(listed("quoit"), listed("unknown")) {
		t.Error("the cart's creature is drawn as one that is unknown")
	}
}
