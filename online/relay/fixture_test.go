package relay

import (
	"bytes"
	"compress/gzip"
	"database/sql"
	"encoding/json"
	"flag"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"linklings/online/protocol"
)

var newFixture = flag.String("fixture", "", "write testdata/NAME.db.gz and NAME.json from this build")

// fixtureKeys is what the people in a stored database hold on to.
type fixtureKeys struct {
	Account                   protocol.Account
	Organiser, Entrant, Plain protocol.Welcome
	Replay, Trade, Banned     string
}

func fill(r *rig) (keys fixtureKeys) {
	keys.Account = r.account("Keeper")
	s := r.sitting()
	s.offer(1)
	s.confirm(0, 1)
	s.confirm(1, 1)
	keys.Trade = s.trade(1)

	ann, bob, _ := r.classicRoom(protocol.Battle)
	ann.send(inner(1, "action"))
	keys.Plain = bob.welcome

	players := r.tournament(protocol.Settings{}, "Org", "Cyd", "Dee")
	start(players...)
	playUntil(players[1].atStep(1), players...)
	players[2].send(protocol.Forfeit{Match: players[2].match})
	playUntil(players[0].atStep(1), players...)
	players[0].act()
	keys.Organiser, keys.Entrant, keys.Replay = players[0].welcome, players[1].welcome, players[1].results[0].Replay

	keys.Banned = "192.0.2.66"
	r.address = keys.Banned
	must(r.t, operator{r.backend.(*bubble).Relay}.BanAddress(r.classic("Pest").id))
	r.settle()
	return keys
}

func writeFixture(t *testing.T, name string) {
	onFakeClock(t, Limits{}, func(r *rig) {
		keys, err := json.MarshalIndent(fill(r), "", "\t")
		must(r.t, err)
		r.stop()
		database, err := os.ReadFile(filepath.Join(r.dir, "relay.db"))
		must(r.t, err)
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, err = packer.Write(database)
		must(r.t, err)
		must(r.t, packer.Close())
		must(r.t, os.WriteFile("testdata/"+name+".db.gz", packed.Bytes(), 0o644))
		must(r.t, os.WriteFile("testdata/"+name+".json", append(keys, '\n'), 0o644))
	})
}

func unpackFixture(t *testing.T, path string) (dir string, keys fixtureKeys) {
	packed, err := os.ReadFile(path)
	must(t, err)
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	must(t, err)
	database, err := io.ReadAll(unpacker)
	must(t, err)
	dir = relayDir(t)
	must(t, os.Mkdir(dir, 0o700))
	must(t, os.WriteFile(filepath.Join(dir, "relay.db"), database, 0o600))
	doc, err := os.ReadFile(strings.TrimSuffix(path, ".db.gz") + ".json")
	must(t, err)
	must(t, json.Unmarshal(doc, &keys))
	return dir, keys
}

// Each release that changes what is stored adds a fixture, and replaces none.
// The program has neither edition that they were played on, as after an upgrade
// that changes one.
func TestEveryReleasedDatabaseOpensWhole(t *testing.T) {
	if *newFixture != "" {
		writeFixture(t, *newFixture)
	}
	paths, _ := filepath.Glob("testdata/*.db.gz")
	equal(t, "there are fixtures", len(paths) > 0, true)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			dir, keys := unpackFixture(t, path)
			r := newRig(t, dir, Limits{}).inProcess()
			equal(t, "what is open", r.census(), Census{Rooms: 2, Tournaments: 1, Matches: 3})
			back := func(welcome protocol.Welcome) *peer {
				p := r.dial()
				p.welcome, p.id = welcome, welcome.You.ID
				p.resume(protocol.Resume{})
				return p
			}
			equal(t, "the classic log", len(expect[protocol.RoomReplay](back(keys.Plain)).Msgs), 1)

			old := r.dial()
			old.send(protocol.Resume{Session: keys.Entrant.Session})
			equal(t, "what the game of that release is told", expect[protocol.UpgradeRequired](old).EngineVersion, "1.1.0 or later")

			organiser, entrant := back(keys.Organiser), &player{peer: back(keys.Entrant)}
			again := expect[protocol.BattleStep](entrant.peer)
			equal(t, "the step that the final starts again at", again.Step, 0)
			equal(t, "its sheets are hidden", again.View.Sides[0].Partial || again.View.Sides[1].Partial, false)
			equal(t, "the trade", entrant.ask(keys.Trade), "done true")
			organiser.send(protocol.Forfeit{Match: expect[protocol.MatchStart](organiser).Match}, protocol.ReplayFetch{Code: keys.Replay})
			equal(t, "the champion", expect[protocol.TourOver](organiser).Champion, "Cyd")
			equal(t, "the replay", expect[protocol.ReplayPart](organiser).Code, keys.Replay)

			equal(t, "the account", r.greet(protocol.Hello{Ticket: r.ticket(keys.Account, "{}")}).welcome.You.Name, "Keeper")
			equal(t, "what its recovery code gives", inquire[protocol.Account](entrant, protocol.Recover{Code: keys.Account.RecoveryCode()}), keys.Account)
			equal(t, "its career", entrant.career("Keeper").Name, "Keeper")
			equal(t, "the ban", strings.Contains(r.page(http.MethodGet, "/people", dashboardPassword), keys.Banned), true)
		})
	}
}

func TestADatabaseThatCannotBeReadIsLeftAlone(t *testing.T) {
	newer, damaged := t.TempDir(), t.TempDir()
	db, err := sql.Open("sqlite", filepath.Join(newer, "relay.db"))
	must(t, err)
	_, err = db.Exec("PRAGMA journal_mode = WAL; PRAGMA user_version = 99")
	must(t, err)
	must(t, db.Close())
	must(t, os.WriteFile(filepath.Join(damaged, "relay.db"), bytes.Repeat([]byte("junk"), 999), 0o600))
	for dir, want := range map[string]string{newer: "newer relay", damaged: "not a database"} {
		before, _ := os.ReadFile(filepath.Join(dir, "relay.db"))
		_, err := Open(Config{Dir: dir})
		after, _ := os.ReadFile(filepath.Join(dir, "relay.db"))
		if err == nil || !strings.Contains(err.Error(), want) || !bytes.Equal(before, after) {
			t.Errorf("got %v, want %q and the file unchanged", err, want)
		}
	}
}

func TestHistoryIsTrimmed(t *testing.T) {
	withRelay(t, Limits{History: 3, Rates: unlimited().Rates}, func(r *rig) {
		ann, bob, _ := r.classicRoom(protocol.Battle)
		for range 8 {
			ann.send(protocol.Forfeit{}, protocol.RoomReady{Party: classicParty(5)})
			expect[protocol.RoomResult](bob)
			bob.send(protocol.RoomReady{Party: classicParty(5)})
			expect[protocol.MatchStart](ann)
		}
		var kept int
		r.query("SELECT count(*) FROM matches", &kept)
		equal(r.t, "matches kept", kept, 3)
	})
}
