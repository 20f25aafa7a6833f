package relay

import (
	"database/sql"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"linklings/online/protocol"
)

// unnumbered leaves off the random part of a guest's name.
func unnumbered(p *peer) string { return strings.TrimRight(p.welcome.You.Name, "0123456789") }

func (p *player) entrants() string {
	followAll(p)
	var names []string
	for _, entrant := range p.tour.Players {
		names = append(names, entrant.Name)
	}
	return strings.Join(names, ", ")
}

func TestOurClientsKeepTheirLettersAndClassicOnesGetASCII(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		for name, classic := range map[string]string{"Łukasz José": "Lukasz Jose", "Александра": "Aleksandra", "さくら": "Sakura", strings.Repeat("山田", 8): "Guest#"} {
			equal(r.t, "a guest's name", r.greet(refereedHello("\u202e"+name)).welcome.You.Name, name)
			equal(r.t, "a classic guest's name", unnumbered(r.classic(name)), classic)
			account := r.account(name)
			equal(r.t, "an account's name", r.owner(account, "{}").welcome.You.Name, name)
			equal(r.t, "its name on a classic client", unnumbered(r.greet(protocol.Hello{Ticket: r.ticket(account, "{}")})), classic)
			equal(r.t, "the dashboard has the name", strings.Contains(r.page(http.MethodGet, "/people", dashboardPassword), name), true)
		}
	})
}

func TestATournamentIsPlayedOutInAnyScript(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		names := []string{strings.Repeat("𠮷", 16), strings.Repeat("रा", 16)}
		players := r.tournament(protocol.Settings{}, names...)
		start(players...)
		playUntil(players[0].crowned, players...)
		if champion := players[0].over.Champion; champion != names[0] && champion != names[1] {
			r.t.Fatalf("the champion is %q", champion)
		}
	})
}

func TestLookAlikesOfAClaimedNameDoNotPass(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		for claimed, twin := range map[string]string{"Marnie": "Mamie", "William": "VVilliam", "Sam": "5am", "Hope": "Норе", "Ida": "Ｉｄａ", "Саша": "САША"} {
			r.account(claimed)
			equal(r.t, "a guest called "+twin, unnumbered(r.greet(refereedHello(twin))), "Guest#")
			refused := post[protocol.HTTPError](r, protocol.AccountPath, `{"name":"`+twin+`"}`, protocol.Account{}, http.StatusConflict)
			equal(r.t, "claiming "+twin, refused.Error, protocol.NameTaken)
		}
		// A classic client's spelling of one account's name may be another account's.
		r.account("Olga")
		ticket := r.ticket(r.account("Ольга"), "{}")
		equal(r.t, "Ольга on a classic client", unnumbered(r.greet(protocol.Hello{Ticket: ticket})), "Guest#")
	})
}

func TestNamesAreDistinctWithinAnEvent(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		r.account("Ann 3")
		hazel := r.account("Hazel")
		long := strings.Repeat("ж", 16)
		players := r.tournament(protocol.Settings{}, "Ann", "Ann", "АNN", long, long)
		organiser := players[0]
		organiser.send(protocol.AddBot{Name: "Ann", Party: organiser.party()}, protocol.AddBot{Name: "Hazel", Party: organiser.party()})
		followAll(organiser)
		owner := r.owner(hazel, "{}")
		owner.send(protocol.TourJoin{Code: organiser.codes.Entry, Profile: r.profile(), Party: organiser.party()})
		expect[protocol.TourState](owner)
		want := "Ann, Ann 2, АNN 4, " + long + ", " + strings.Repeat("ж", 14) + " 2, Ann 5, Hazel 2, Hazel"
		equal(r.t, "the entrants", organiser.entrants(), want)
		r.crash()
		organiser.comeBack()
		equal(r.t, "the entrants after a restart", organiser.entrants(), want)

		organiser.send(protocol.TourKick{ID: players[1].id, Ban: true})
		followAll(organiser)
		r.player("Ann").refused(protocol.TourJoin{Code: organiser.codes.Entry, Profile: r.profile(), Party: organiser.party()}, protocol.Banned)
	})
}

func TestNamesAreDistinctWithinAClassicRoom(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		first, second := r.classic("José"), r.classic("JOSE")
		first.send(protocol.RoomCreate{Profile: classicProfile()})
		second.send(protocol.RoomJoin{Code: expect[protocol.RoomState](first).Code, Profile: classicProfile()})
		players := expect[protocol.RoomState](second).Players
		equal(r.t, "the players", players[0].Name+", "+players[1].Name, "Jose, JOSE 2")
	})
}

func TestAccountsThatNowLookAlikeBothKeepTheirNames(t *testing.T) {
	dir := relayDir(t)
	must(t, os.MkdirAll(dir, 0o700))
	tables, err := os.ReadFile("internal/store/steps/1-tables.sql")
	must(t, err)
	db, err := sql.Open("sqlite", filepath.Join(dir, "relay.db"))
	must(t, err)
	_, err = db.Exec(string(tables) + "; PRAGMA user_version = 1")
	must(t, err)
	accounts := []protocol.Account{{ID: "a", Name: "Marnie", Token: "first"}, {ID: "b", Name: "Mamie", Token: "second"}}
	for _, a := range accounts {
		_, err = db.Exec("INSERT INTO accounts VALUES (?, ?, ?, ?, '127.0.0.1', 0)", a.ID, a.Name, a.Name, digest(a.Token))
		must(t, err)
	}
	must(t, db.Close())

	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, dir, Limits{}).inBubble()
		organiser := r.tournament(protocol.Settings{}, "Olive")[0]
		for i, a := range accounts {
			owner := r.owner(a, `{"displayName":"`+a.Name+`"}`)
			equal(r.t, "the account's name", owner.welcome.You.Name, a.Name)
			owner.send(protocol.TourJoin{Code: organiser.codes.Entry, Profile: r.profile(), Party: organiser.party()})
			expect[protocol.TourState](owner)
			post[protocol.HTTPError](r, protocol.TicketPath, `{"displayName":"`+accounts[1-i].Name+`"}`, a, http.StatusConflict)
		}
		equal(r.t, "the entrants", organiser.entrants(), "Olive, Marnie, Mamie")
		equal(r.t, "a guest called Marnie", unnumbered(r.classic("Marnie")), "Guest#")
	})
}
