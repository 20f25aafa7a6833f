package relay

import (
	"crypto/rand"
	"strings"
	"testing"

	"linklings/online/protocol"
)

func TestNoBystanderIsSentPrivateState(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		r.address = "127.0.0.77"
		peers := map[string]*peer{}
		join := func(name string, p *peer) *peer {
			peers[name] = p
			p.send(protocol.LobbyQuery{})
			return p
		}
		// secrets gives, for each, the names of those who may be sent it.
		secrets := map[string]string{}
		check := func() {
			r.t.Helper()
			// An advert's delta comes behind any that are still being gathered.
			for _, p := range []*peer{peers["Idler"], peers["Lurker"]} {
				note := rand.Text()
				p.send(protocol.Advertise{Profile: r.profile(), Note: note})
				equal(r.t, "the advert is listed", r.await(func() bool { return p.hasHad(note) }), true)
			}
			for name, p := range peers {
				secrets[p.welcome.Session] = name
			}
			for secret, owners := range secrets {
				for name, p := range peers {
					if sent := strings.Contains(p.history(), secret); sent != strings.Contains(owners, name) {
						r.t.Errorf("%s, which is for %q, sent to %s: %v", secret, owners, name, sent)
					}
				}
				equal(r.t, secret+" is in the log", strings.Contains(r.log(), secret), false)
			}
		}
		join("Idler", r.player("Idler").peer)
		join("Lurker", r.classic("Lurker"))

		account := r.account("Org")
		hello := refereedHello("")
		hello.Ticket = r.ticket(account, "{}")
		org := &player{peer: join("Org", r.greet(hello))}
		org.send(protocol.TourCreate{Profile: r.profile(), Playing: new(false), Public: new(false)})
		followAll(org)
		secrets[account.Token], secrets[hello.Ticket], secrets[r.address], secrets[account.ID] = "", "", "", "Org"
		secrets[org.codes.Entry], secrets[org.codes.Watch] = "Org", "Org"
		players := []*player{org}
		for _, name := range []string{"Ann", "Bob"} {
			p := r.player(name)
			p.team[0].Nickname = "Secret of " + name
			join(name, p.peer).send(protocol.TourJoin{Code: org.codes.Entry, Profile: r.profile(), Party: p.party()})
			players, secrets[p.team[0].Nickname] = append(players, p), ""
		}
		join("Fan", r.player("Fan").peer).send(protocol.TourJoin{Code: org.codes.Watch, As: protocol.Spectator, Profile: r.profile()})

		cyd, dee := join("Cyd", r.classic("Cyd")), join("Dee", r.classic("Dee"))
		cyd.send(protocol.RoomCreate{Profile: classicProfile(), Public: new(false)}, protocol.RoomReady{Party: []byte(`[{"nickname":"Hidden"}]`)})
		code := expect[protocol.RoomState](cyd).Code
		dee.send(protocol.RoomJoin{Code: code, Profile: classicProfile()})
		secrets[code], secrets["Hidden"] = "Cyd Dee", ""
		check()

		start(players...)
		ann := players[1]
		playUntil(ann.atStep(2), players...)
		ann.act()
		r.crash()
		for _, p := range peers {
			p.resume(protocol.Resume{})
			p.send(protocol.LobbyQuery{})
		}
		dee.send(protocol.RoomReady{Party: classicParty(5)})
		secrets["Secret of Ann"], secrets["Secret of Bob"], secrets["Hidden"] = "Org Ann Bob Fan", "Org Ann Bob Fan", "Dee"
		secrets[ann.answer.(protocol.BattleChoice).Nonce.String()] = ""
		check()
	})
}
