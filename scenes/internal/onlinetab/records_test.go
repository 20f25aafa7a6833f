package onlinetab_test

import (
	"database/sql"
	"path/filepath"
	"testing"

	"linklings/game"
	"linklings/online/bot"
	"linklings/online/client"
	"linklings/online/protocol"
	"linklings/scenes/internal/app"
	"linklings/scenes/internal/drive"
	"linklings/scenes/internal/launcher"
)

func (s stranger) claim() stranger {
	s.t.Helper()
	if err := s.Client.Register(s.t.Context()); err != nil {
		s.t.Fatal(err)
	}
	return s
}

// enterInPerson gives their id. By join they would be a bot, and bots make no trophies.
func (s stranger) enterInPerson(code string) string {
	profile := must(s.Client.Look(s.t.Context(), code)).Entry.Profile
	s.do(protocol.TourJoin{Code: code, Profile: profile, Party: protocol.PackParty(bot.Team(s.Rules, s.Rentals, profile.Rule, s.Seed))})
	return s.Client.State().You.ID
}

// beat has the loser concede the match that both are called to.
func (s stranger) beat(loser stranger) {
	before := loser.await(client.State.Called).Match
	s.await(client.State.Called)
	s.do(protocol.RoomReady{})
	loser.do(protocol.RoomReady{})
	loser.concede(before)
}

// rank gives every account a place on Dawn's ladder and Bob a long run of games,
// which would take days to play.
func rank(dir string) {
	db := must(sql.Open("sqlite", filepath.Join(dir, "relay.db")+"?_pragma=busy_timeout(60000)"))
	defer db.Close()
	must(db.Exec(`
		INSERT OR REPLACE INTO standings SELECT id, 'dawn', 'random', 1, 1900 - 83 * rowid, 60, 0.06, unixepoch() * 1000, 9, 5e12, 40 - rowid, 9 * rowid, rowid % 2 FROM accounts;
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 40)
		INSERT INTO games SELECT id, (unixepoch() - 9999 + i) * 1000, i, (SELECT id FROM accounts WHERE name = 'Cyril'), 2 * (i % 2), 'dawn', 'random', '', 'kindlet sploop',
			1500 + 5 * i + i * i * 37 % 60, 22 * (i % 2) - 9 FROM n, accounts WHERE name = 'Bob'`))
}

func TestARatedGameLeadsToTheLadderProfilesAndPastEvents(t *testing.T) {
	dir, dawn := t.TempDir(), edition("dawn")
	invite := startRelayIn(t, dir)
	bob, cyril := connect(t, invite, "Bob", dawn).claim(), connect(t, invite, "Cyril", dawn).claim()
	third := connect(t, invite, "Александра", dawn).claim()

	ann := launch(t, "")
	ann.Press("Play now")
	ann.Clipboard = invite.String()
	ann.Press("Paste invite")
	ann.Type("Ann")
	ann.See("Looking for an opponent")
	bob.queue()
	ann.See("Bob's team")
	bob.concede(nil)
	finish(ann)
	ann.See("Your rating is now 1662 (+162)")
	ann.do("Leave")
	bob.do(protocol.RoomLeave{})

	organiser := connect(t, invite, "Olive", dawn)
	code := organiser.organise(protocol.Settings{})
	organiser.do(protocol.TourStart{Seeds: []string{bob.enterInPerson(code), cyril.enterInPerson(code), third.enterInPerson(code)}})
	cyril.beat(third)
	bob.beat(cyril)

	ann.do("Ladder")
	ann.See("Nobody is on this ladder yet")
	ann.Tap(game.Back)
	ann.do("Profile")
	ann.See("1662?")
	ann.Press("Beat Bob")
	ann.Press("Profile of Bob")
	ann.See("1338?")
	ann.Tap(game.Back)
	ann.Tap(game.Back)

	rank(dir)
	ann.do("Ladder")
	ann.See("1817")
	ann.look("ladder")
	ann.Press("Bob")
	ann.See("No. 1")
	ann.look("profile")
	ann.Focus("Lost to Ann")
	ann.look("profile-games")
	ann.Press("Friday club night")
	ann.See("Cyril")
	ann.look("past-event")
	ann.Tap(game.Back)
	ann.Tap(game.Back)
	ann.Fill("Find a player", "Nobody")
	ann.See("Nobody has claimed that name")
	ann.Press("OK")
	ann.Press("Random teams")
	ann.Press("Own teams")
	ann.See("Nobody is on this ladder yet")
	ann.Tap(game.Back)
	ann.do("Past events")
	ann.See("Won by Bob")
	ann.look("past-events")

	phone := player{drive.Start(t, launcher.InBrowser, drive.Phone(390, 844), quick("Wren"), drive.Flags(app.Flags{Browser: true, Relay: invite.String()}))}
	phone.do("Ladder")
	phone.See("1817")
	phone.Shot("online-ladder-phone")
	phone.Press("Bob")
	phone.See("No. 1")
	phone.Shot("online-profile-phone")
}
