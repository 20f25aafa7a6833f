package relay

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"linklings/link"
	"linklings/online/bracket"
	"linklings/online/protocol"
	"linklings/online/relay/internal/likeness"
)

var allDamage = flag.Bool("all-damage", false, "damage every row, and every value in every document, instead of a sample")

// busyRelay is the database of a stopped relay with something in every table.
type busyRelay struct {
	file     []byte
	keys     fixtureKeys
	welcomes []protocol.Welcome
	// whole is its inventory when nothing is damaged.
	whole   map[string]bool
	venueOf map[string]string // by person
	rows    []storedRow
}

type storedRow struct {
	table   string
	columns []string
	values  []any
}

func newBusyRelay(t *testing.T) *busyRelay {
	b := &busyRelay{venueOf: map[string]string{}}
	onFakeClock(t, Limits{}, func(r *rig) {
		b.keys = fill(r)
		r.address = "127.0.0.1"
		ann, bob := r.duel(protocol.Settings{TimeLimit: 600})
		r.player("Sam").send(protocol.RoomJoin{Code: ann.room.Code, As: protocol.Spectator, Profile: r.profile()})
		swiss := r.tournament(protocol.Settings{Format: bracket.Swiss}, "Eve", "Fay", "Gus")
		swiss[0].send(protocol.AddBot{Party: ann.party()})
		start(swiss...)
		playUntil(ann.atStep(2), append(swiss, ann, bob)...)
		start(r.tournament(protocol.Settings{CheckIn: 600}, "Hal", "Ivy")...)
		ended := r.tournament(protocol.Settings{}, "Pam", "Quin")
		start(ended...)
		ended[0].send(protocol.TourClose{})
		classics, _ := r.classicTournament("Jo", "Kit", "Lee")
		classics[0].send(protocol.TourStart{}, inner(1, "action"))
		r.classic("Max").send(protocol.Advertise{Profile: classicProfile(), Note: "hi"})
		r.classic("Ned").send(protocol.RoomCreate{Profile: classicProfile()}, protocol.RoomClose{})
		r.fillCareers()
		r.fillQueues()
		r.fillTalk()
		r.addClubNight()
		r.settle()
		for _, p := range r.peers {
			b.welcomes = append(b.welcomes, p.welcome)
		}
		for _, summary := range r.inside().venues.Survey(0, 99) {
			place, _ := r.inside().venues.Inspect(summary.Code)
			for _, m := range place.Members {
				b.venueOf[m.ID] = place.Code
			}
		}
		r.stop()
		r.exec("INSERT INTO set_aside VALUES (1, 1, 'earlier', 'sessions', 'doc', '{')")
		var err error
		b.file, err = os.ReadFile(filepath.Join(r.dir, "relay.db"))
		must(r.t, err)
		b.rows = r.allRows()
		r.start()
		b.whole = b.inventory(r)
		logsNoError(r)
	})
	kinds := map[string]bool{}
	for thing := range b.whole {
		kinds[strings.Fields(thing)[0]] = true
	}
	equal(t, "what the inventory finds", strings.Join(slices.Sorted(maps.Keys(kinds)), " "), "account ban dataset game hall match member name page regular replay session trade")
	return b
}

func selectRows(t *testing.T, db *sql.DB, query string) (columns []string, all [][]any) {
	t.Helper()
	rows, err := db.Query(query)
	must(t, err)
	defer rows.Close()
	columns, err = rows.Columns()
	must(t, err)
	for rows.Next() {
		values, into := make([]any, len(columns)), make([]any, len(columns))
		for i := range values {
			into[i] = &values[i]
		}
		must(t, rows.Scan(into...))
		all = append(all, values)
	}
	must(t, rows.Err())
	return columns, all
}

// allRows follows the real schema, so that no table or column is left out.
func (r *rig) allRows() (all []storedRow) {
	db := r.database()
	defer db.Close()
	_, tables := selectRows(r.t, db, "SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name")
	for _, table := range tables {
		name := table[0].(string)
		columns, rows := selectRows(r.t, db, "SELECT * FROM "+name)
		if len(rows) == 0 {
			r.t.Fatalf("the table %s is empty; have newBusyRelay fill it", name)
		}
		for _, values := range rows {
			all = append(all, storedRow{name, columns, values})
		}
	}
	return all
}

// inventory names what a running relay has, each as its kind and then its key.
func (b *busyRelay) inventory(r *rig) map[string]bool {
	relay, has := r.inside().Relay, map[string]bool{}
	note := func(sound bool, kind string, key any) {
		if sound {
			has[fmt.Sprint(kind, " ", key)] = true
		}
	}
	for _, s := range relay.sessions.list() {
		note(true, "session", s.ID)
	}
	for _, summary := range relay.venues.Survey(0, 99) {
		place, _ := relay.venues.Inspect(summary.Code)
		note(true, "hall", place.Code)
		for _, m := range place.Members {
			note(!m.Gone, "member", m.ID)
		}
	}
	halls, err := relay.store.Venues()
	must(r.t, err)
	for _, place := range halls {
		for id, entries := range place.Logs {
			note(true, "game", fmt.Sprint(id, " ", place.Code, " ", len(entries)))
		}
	}
	for _, event := range relay.calendar.Events() {
		note(true, "regular", event.ID)
	}
	account := b.keys.Account
	_, err = relay.mintTicket(account.ID, account.Token, protocol.NewTicket{})
	note(err == nil, "account", account.ID)
	owners, err := relay.store.NameOwners(likeness.Of(account.Name))
	must(r.t, err)
	note(len(owners) > 0, "name", account.ID)
	note(relay.banned("", b.keys.Banned), "ban", addressSubject(b.keys.Banned))
	note(relay.datasets.find(r.rules.Fingerprint()) != nil, "dataset", "built in")
	note(r.player("Asker").ask(b.keys.Trade) == "done true", "trade", b.keys.Trade)
	_, err = relay.store.Replay(b.keys.Replay)
	note(err == nil, "replay", b.keys.Replay)
	past, err := relay.venues.PastTournaments(0, 99)
	must(r.t, err)
	for _, tournament := range past {
		note(r.visit("/t/"+tournament.Code).status == http.StatusOK, "page", tournament.Code)
	}
	equal(r.t, "the front page's status", r.visit("/").status, http.StatusOK)
	dashboard := relay.dashboard(Dashboard{Password: dashboardPassword})
	for _, path := range []string{"/", "/people", "/moderation", "/calendar", "/matches"} {
		request, page := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
		request.SetBasicAuth("operator", dashboardPassword)
		dashboard.ServeHTTP(page, request)
		equal(r.t, "the status of "+path, page.Code, http.StatusOK)
		note(strings.Contains(page.Body.String(), b.keys.Replay), "match", b.keys.Replay)
	}
	return has
}

func text(value any) string {
	if blob, ok := value.([]byte); ok {
		return string(blob)
	}
	return fmt.Sprint(value)
}

// mayCost reports whether something of the inventory is a row's own.
func (b *busyRelay) mayCost(row storedRow, thing string) bool {
	kind, key, _ := strings.Cut(thing, " ")
	log, _, _ := strings.Cut(key, " ")
	first, second := text(row.values[0]), text(row.values[1])
	ofPerson := func(id string) bool {
		return kind == "member" && key == id || kind == "game" && b.venueOf[id] != "" && strings.Contains(key, b.venueOf[id])
	}
	switch row.table {
	case "sessions":
		return key == first || ofPerson(first)
	case "halls":
		return strings.Contains(key, first) || kind == "member" && b.venueOf[key] == first
	case "teams":
		return ofPerson(second)
	case "logs":
		return kind == "game" && log == first
	case "batches":
		return kind == "game" && strings.Contains(second, log)
	case "matches", "tournaments":
		return key == second
	}
	return key == first
}

// survive starts the relay with one value replaced.
func (b *busyRelay) survive(t *testing.T, row storedRow, column int, value any) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, t.TempDir(), Limits{}).forDays()
		must(t, os.WriteFile(filepath.Join(r.dir, "relay.db"), b.file, 0o600))
		db := r.database()
		defer db.Close()
		_, err := db.Exec(fmt.Sprintf("PRAGMA synchronous = OFF; UPDATE %s SET %s = ? WHERE (%s) IS (?%s)",
			row.table, row.columns[column], strings.Join(row.columns, ", "), strings.Repeat(", ?", len(row.columns)-1)), append([]any{value}, row.values...)...)
		if err != nil && (strings.Contains(err.Error(), "constraint failed") || strings.Contains(err.Error(), "datatype mismatch")) {
			return // SQLite itself keeps this out
		}
		must(t, err)

		r.inBubble()
		has := b.inventory(r)
		for thing := range b.whole {
			if !has[thing] && !b.mayCost(row, thing) {
				t.Fatalf("it also cost the %s\n%s", thing, r.log())
			}
		}
		if strings.Contains(r.log(), "table="+row.table) {
			var kept bool
			must(t, db.QueryRow("SELECT EXISTS (SELECT 1 FROM set_aside WHERE source = ?1 AND name = ?2 AND (CAST(value AS BLOB) IS CAST(?3 AS BLOB) OR value = CAST(?3 AS REAL)))", row.table, row.columns[column], value).Scan(&kept))
			equal(t, "the damaged value is kept", kept, true)
		}

		b.playOn(r, row)
		if before := len(r.log()); before > 0 {
			r.stop()
			r.start()
			equal(t, "the log of the next start", r.log()[before:], "")
		}
	})
}

// playOn has those whom a row concerns come back, and lets their clocks run out.
func (b *busyRelay) playOn(r *rig, row storedRow) {
	for _, welcome := range b.welcomes {
		if id := welcome.You.ID; !b.mayCost(row, "member "+id) && row.table != "batches" {
			continue
		}
		p := r.dial()
		p.send(protocol.Resume{Session: welcome.Session, Features: welcome.Features}, protocol.RoomReady{})
		defer p.conn.Close()
	}
	time.Sleep(5 * time.Minute)
	ann, bob, _ := r.classicRoom(protocol.Battle)
	ann.send(inner(1, "action"), protocol.Forfeit{})
	equal(r.t, "a later game's result", expect[protocol.RoomResult](bob).How, link.Forfeit)
	equal(r.t, "health", r.health(), "200 ok")
}

// damages gives the kinds of damage to a value.
func damages(value any) map[string]any {
	was := text(value)
	kinds := map[string]any{
		"null": nil, "garbage": []byte("\x00\xfe\xff\x7fjunk\xff\xff\xff\xff\xff\xff\xff\xff"), "empty": "", "wrong shape": `[{"id":7}]`,
		"too large": int64(math.MaxInt64), "negative": int64(-7),
	}
	if was == "" {
		return kinds
	}
	switch value.(type) {
	case string:
		kinds["truncated"], kinds["wrong type"] = was[:len(was)-1], []byte(was)
	case []byte:
		flipped := []byte(was)
		flipped[len(was)*3/4] ^= 1
		kinds["truncated"], kinds["one bit"] = []byte(was[:len(was)-1]), flipped
	}
	return kinds
}

func TestADamagedRowCostsOnlyItsOwn(t *testing.T) {
	t.Parallel()
	b, luck := newBusyRelay(t), rand.New(rand.NewPCG(1, 0))
	byTable := map[string][]storedRow{}
	for _, row := range b.rows {
		byTable[row.table] = append(byTable[row.table], row)
	}
	for _, table := range slices.Sorted(maps.Keys(byTable)) {
		rows := byTable[table]
		for column, name := range rows[0].columns {
			sample := luck.IntN(len(rows))
			for i, row := range rows {
				if i != sample && !*allDamage {
					continue
				}
				values := damages(row.values[column])
				kinds := slices.Sorted(maps.Keys(values))
				if !*allDamage {
					luck.Shuffle(len(kinds), func(a, b int) { kinds[a], kinds[b] = kinds[b], kinds[a] })
					kinds = kinds[:min(len(kinds), 2)]
				}
				for _, kind := range kinds {
					t.Run(fmt.Sprint(table, ".", name, "/", kind, "/", i), func(t *testing.T) { b.survive(t, row, column, values[kind]) })
				}
			}
		}
	}
}

// spoiltDocument is valid JSON with one value that is not what was stored.
type spoiltDocument struct {
	change string
	doc    []byte
}

func spoilEachValue(t *testing.T, doc []byte) (spoilt []spoiltDocument) {
	var root any
	decoder := json.NewDecoder(bytes.NewReader(doc))
	decoder.UseNumber()
	if decoder.Decode(&root) != nil {
		return nil
	}
	var walk func(path string, value any, set func(any))
	walk = func(path string, value any, set func(any)) {
		others := []any{nil}
		switch value := value.(type) {
		case map[string]any:
			others = append(others, map[string]any{})
			for _, key := range slices.Sorted(maps.Keys(value)) {
				walk(path+"."+key, value[key], func(to any) { value[key] = to })
			}
		case []any:
			for i := range value {
				walk(fmt.Sprint(path, ".", i), value[i], func(to any) { value[i] = to })
			}
		case json.Number:
			others = []any{0, -1, 99, int64(math.MaxInt64)}
		case string:
			others = []any{"", strings.Repeat("x", 300), "9999-01-01T00:00:00Z"}
		case bool:
			others = []any{!value}
		}
		for _, other := range others {
			set(other)
			doc, err := json.Marshal(root)
			must(t, err)
			spoilt = append(spoilt, spoiltDocument{fmt.Sprintf("%s=%.20s", path, fmt.Sprint(other)), doc})
		}
		set(value)
	}
	walk("", root, func(to any) { root = to })
	return spoilt
}

func TestADocumentWithAValueOutOfRangeCostsOnlyItsOwn(t *testing.T) {
	t.Parallel()
	b, luck := newBusyRelay(t), rand.New(rand.NewPCG(1, 0))
	done := map[string]int{}
	for i, row := range b.rows {
		column := slices.Index(row.columns, "doc")
		done[row.table]++
		// Teams are all alike, and a dataset has its fingerprint.
		if column < 0 || row.table == "datasets" || row.table == "teams" && done[row.table] > 2 {
			continue
		}
		spoilt := spoilEachValue(t, []byte(text(row.values[column])))
		if !*allDamage {
			luck.Shuffle(len(spoilt), func(i, j int) { spoilt[i], spoilt[j] = spoilt[j], spoilt[i] })
			spoilt = spoilt[:len(spoilt)/120]
		}
		for _, s := range spoilt {
			t.Run(fmt.Sprint(row.table, "/", i, "/", s.change), func(t *testing.T) { b.survive(t, row, column, s.doc) })
		}
	}
}

func TestADamagedDatabaseOfTheFirstReleaseIsStillUpgraded(t *testing.T) {
	t.Parallel()
	for _, garbage := range []string{"x'00feff' || rowid", "NULL"} {
		dir, _ := unpackFixture(t, "testdata/format1.db.gz")
		old := newRig(t, dir, Limits{})
		db := old.database()
		_, columns := selectRows(t, db, "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'")
		for _, column := range columns {
			// SQLite keeps some of this out, which is as good.
			_, _ = db.Exec(fmt.Sprintf("PRAGMA synchronous = OFF; UPDATE %s SET %s = %s", column[0], column[1], garbage))
		}
		must(t, db.Close())
		synctest.Test(t, func(t *testing.T) {
			r := newRig(t, dir, Limits{}).inBubble()
			equal(t, "something was set aside", strings.Contains(r.log(), "set_aside"), true)
			r.classicRoom(protocol.Battle)
		})
	}
}

func TestATournamentPlaysAgainAGameWhoseLogIsDamaged(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		players := r.tournament(protocol.Settings{Format: bracket.Swiss}, "Ann", "Bob")
		ann := players[0]
		start(players...)
		playUntil(ann.atStep(2), players...)
		r.stop()
		r.exec("UPDATE batches SET entries = substr(entries, 1, length(entries) - 1) WHERE id = (SELECT max(id) FROM batches)")
		r.start()
		equal(r.t, "lines logged", strings.Count(r.log(), "\n"), 1)
		for _, p := range players {
			p.comeBack()
		}
		playUntil(ann.crowned, players...)
		games := ann.tour.Bracket.Matches[0].Games
		equal(r.t, "the games that count", fmt.Sprint(len(games), games[0].How), "1"+string(link.Played))
	})
}

func TestAClassicTournamentPlaysAgainAGameWhoseLogIsDamaged(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		peers, _ := r.classicTournament("Ann", "Bob")
		peers[0].send(protocol.TourStart{}, inner(1, "action"))
		r.settle()
		r.stop()
		r.exec("UPDATE batches SET entries = 'junk'")
		r.start()
		bob := peers[1]
		bob.resume(protocol.Resume{})
		equal(r.t, "the result", expect[protocol.RoomResult](bob).How, link.CalledOff)
		expect[protocol.MatchStart](bob)
		equal(r.t, "there is a champion", bob.hasHad("tour_over"), false)
	})
}

func TestADamagedIdTrimsNoHistory(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		play := func() {
			ann, bob, _ := r.classicRoom(protocol.Battle)
			ann.send(protocol.Forfeit{})
			expect[protocol.RoomResult](bob)
		}
		play()
		play()
		r.stop()
		r.exec("UPDATE matches SET id = 1e12 WHERE id = 1")
		r.start()
		play()
		var kept int
		r.query("SELECT count(*) FROM matches", &kept)
		equal(r.t, "matches kept", kept, 3)
	})
}
