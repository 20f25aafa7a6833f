package relay

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"linklings/online/protocol"
)

// lobbyBecomes applies the changes that a peer gets until the list has these rows.
func lobbyBecomes(p *peer, list protocol.LobbyList, want string) protocol.LobbyList {
	p.t.Helper()
	for rows(list) != want {
		p.t.Logf("the list is %s, and must become %s", rows(list), want)
		if !p.r.await(p.hasUnread) {
			p.t.Fatal("no more came")
		}
		for _, line := range p.take() {
			m, err := protocol.FromRelay().Decode(line)
			must(p.t, err)
			switch m := m.(type) {
			case protocol.LobbyList:
				list = m
			case protocol.LobbyDelta:
				list = list.Apply(m)
			}
		}
	}
	return list
}

// rows is in the order of the names, since entries made in one millisecond have none.
func rows(list protocol.LobbyList) string {
	var texts []string
	for _, e := range list.Entries {
		texts = append(texts, fmt.Sprintf("[%s %s %q %v %d]", e.Name, e.Intent, e.Note, e.Open, e.Players))
	}
	slices.Sort(texts)
	return strings.Join(texts, "")
}

func TestTheClassicLobby(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		sam := r.classic("Sam")
		list := expect[protocol.LobbyList](sam)
		ann, bob, cyd := r.classic("<A\x07nn>é 12345678901234567"), r.classic("Bob"), r.classic("Cyd")
		ann.send(protocol.Advertise{Intent: protocol.Trade, Profile: classicProfile(), Note: "<b>" + strings.Repeat("n", 60)})
		r.settle()
		bob.send(protocol.Advertise{Profile: classicProfile()}, protocol.RoomCreate{Profile: classicProfile(), Note: "come in"})
		cyd.send(protocol.RoomCreate{Profile: classicProfile(), Public: new(false)})
		r.player("Ours").send(protocol.RoomCreate{Profile: r.profile()})
		advert := `[Anne 12345678901 trade "b` + strings.Repeat("n", 39) + `" false 0]`
		list = lobbyBecomes(sam, list, advert+`[Bob battle "come in" true 1]`)
		equal(r.t, "entries with counts, which an advert lacks", strings.Count(string(r.classic("Late").line("lobby_list")), `"maxSpectators"`), 1)

		ann.drop()
		cyd.send(protocol.RoomClose{}, protocol.RoomJoin{Code: list.Entries[1].Code, Profile: classicProfile()})
		lobbyBecomes(sam, list, `[Bob battle "come in" false 2]`)

		r.crash()
		ann.resume(protocol.Resume{})
		equal(r.t, "the list after a restart", rows(expect[protocol.LobbyList](ann)), advert+`[Bob battle "come in" false 2]`)
		ann.send(protocol.Unadvertise{}, protocol.LobbyQuery{})
		equal(r.t, "entries", len(expect[protocol.LobbyList](ann).Entries), 1)
	})
}

func TestTheRefereedLobbyIsPagedAndFiltered(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		sam := r.player("Sam")
		var hosts []*player
		for i := range protocol.PageSize + 3 {
			hosts = append(hosts, r.player(fmt.Sprint("Host ", i)))
			hosts[i].send(protocol.RoomCreate{Intent: [2]protocol.Intent{protocol.Trade, protocol.Battle}[min(i, 1)], Profile: r.profile()})
			r.settle()
		}
		equal(r.t, "sent without asking", strings.Contains(sam.history(), "lobby_list") || strings.Contains(sam.history(), "lobby_delta"), false)
		sam.send(protocol.LobbyQuery{Page: 7, Intent: protocol.Battle})
		list := expect[protocol.LobbyList](sam.peer)
		equal(r.t, "the last page", rows(list), `[Host 21 battle "" true 1][Host 22 battle "" true 1]`)
		equal(r.t, "the counts", list.LobbyCounts, protocol.LobbyCounts{Online: 24, Rooms: 23, Total: 22, Page: 1})

		hosts[5].send(protocol.RoomClose{})
		lobbyBecomes(sam.peer, list, `[Host 22 battle "" true 1]`)
		sam.send(protocol.LobbyQuery{Edition: "other"})
		equal(r.t, "entries of another edition", expect[protocol.LobbyList](sam.peer).Total, 0)
	})
}

func TestLobbyChangesAreGathered(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		hosts := []*peer{r.classic("Ann"), r.classic("Bob"), r.classic("Cyd")}
		sam := r.classic("Sam")
		for _, host := range hosts {
			host.send(protocol.RoomCreate{Profile: classicProfile()})
		}
		equal(r.t, "rooms in the first delta", len(expect[protocol.LobbyDelta](sam).Added), 3)
	})
}

func TestAClassicClientIsSentTheListAgainWhenTheNumberOnlineChanges(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		sam := r.classic("Sam")
		equal(r.t, "online at first", expect[protocol.LobbyList](sam).Online, 1)
		ann := r.classic("Ann")
		equal(r.t, "online once Ann has come", expect[protocol.LobbyList](sam).Online, 2)
		ann.send(protocol.RoomCreate{Profile: classicProfile()})
		equal(r.t, "rooms in the delta, while the number stays", len(expect[protocol.LobbyDelta](sam).Added), 1)
		ann.drop()
		list := expect[protocol.LobbyList](sam)
		equal(r.t, "online and rooms once Ann has gone", [2]int{list.Online, len(list.Entries)}, [2]int{1, 1})
	})
}

func TestARoomThatAnswersAnAdvertKeepsItsSeatForTwoMinutes(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann, cyd := r.player("Ann"), r.player("Cyd")
		answer := func() protocol.RoomJoin {
			bob := r.player("Bob")
			bob.send(protocol.RoomCreate{Profile: r.profile(), For: ann.id})
			return protocol.RoomJoin{Code: expect[protocol.RoomState](bob.peer).Code, Profile: r.profile()}
		}
		taken, ignored := answer(), answer()
		cyd.refused(taken, protocol.Full)
		ann.send(taken, protocol.RoomLeave{})
		equal(r.t, "who is seated", expect[protocol.RoomState](ann.peer).Players[1].Name, "Ann")
		cyd.send(taken, protocol.RoomLeave{}, protocol.LobbyQuery{})
		equal(r.t, "who is seated once Ann has gone", expect[protocol.RoomState](cyd.peer).Players[1].Name, "Cyd")
		expect[protocol.LobbyList](cyd.peer)

		time.Sleep(119 * time.Second)
		cyd.refused(ignored, protocol.Full)
		time.Sleep(time.Second)
		equal(r.t, "whom the lobby says it is for", expect[protocol.LobbyDelta](cyd.peer).Changed[0].For, "")
		cyd.send(ignored)
		equal(r.t, "who is seated", expect[protocol.RoomState](cyd.peer).Players[1].Name, "Cyd")
	})
}
