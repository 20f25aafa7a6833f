package relay

import (
	"strings"
	"testing"
	"time"

	"linklings/battle"
	"linklings/online/protocol"
)

func TestLongLinesAreSlowedByTheirSize(t *testing.T) {
	onFakeClock(t, Limits{Rates: map[string]Rate{allLines: {10, time.Second}}}, func(r *rig) {
		p, began := r.classic("Ann"), time.Now()
		for range 4 {
			p.raw("%s", strings.Repeat("x", 4*lineUnit))
		}
		p.raw("junk")
		equal(r.t, "seconds taken", time.Since(began).Round(time.Second), 11*time.Second)
	})
}

func TestANewConnectionEarnsNoMoreGuessesAtACode(t *testing.T) {
	withRelay(t, Limits{Rates: map[string]Rate{wrongCodes: {2, time.Hour}}}, func(r *rig) {
		r.player("Eve").refused(protocol.CodeQuery{Code: "222222"}, protocol.NotFound)
		r.player("Eve").refused(protocol.TourJoin{Code: "222223"}, protocol.TourNotFound)
		eve := r.player("Eve")
		eve.refused(protocol.RoomJoin{Code: "222224"}, protocol.RateLimited)
		r.address = "127.0.0.2"
		r.player("Ann").refused(protocol.RoomJoin{Code: "222224"}, protocol.NotFound)
	})
}

func TestARateEarnsOneMoreInItsTime(t *testing.T) {
	for _, name := range []string{wrongCodes, "code_query"} {
		onFakeClock(t, Limits{Rates: map[string]Rate{name: {1, time.Minute}}}, func(r *rig) {
			eve := r.player("Eve")
			for _, want := range []protocol.Reason{protocol.NotFound, protocol.RateLimited, protocol.NotFound, protocol.RateLimited} {
				eve.refused(protocol.CodeQuery{Code: "222222"}, want)
				time.Sleep(31 * time.Second)
			}
		})
	}
}

func TestBotsAreCappedAcrossRoomsAndRestarts(t *testing.T) {
	withRelay(t, Limits{Bots: 2}, func(r *rig) {
		ann, bob := r.tournament(protocol.Settings{}, "Ann")[0], r.player("Bob")
		bot := protocol.AddBot{Party: ann.party()}
		ann.send(bot, bot)
		bob.send(protocol.RoomCreate{Profile: r.profile()})
		r.crash()
		ann.comeBack()
		bob.comeBack()
		bob.refused(bot, protocol.RelayFull)
		ann.send(protocol.TourClose{})
		r.settle()
		bob.send(bot)
		followAll(bob)
		equal(r.t, "seats taken", len(bob.room.Players), 2)
	})
}

func TestAStalledUploadGivesUpItsPlace(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		cart, data := cartOf(r.t, r.rules, 201)
		first := protocol.DatasetPart{Fingerprint: cart.Fingerprint(), Data: data[:1], More: true}
		for range 4 {
			r.player("Eve").send(first)
		}
		r.settle()
		ann := r.player("Ann")
		ann.refused(first, protocol.RateLimited)
		time.Sleep(time.Minute)
		ann.upload(cart.Fingerprint(), data)
		equal(r.t, "what was stored", expect[protocol.DatasetStored](ann.peer).Fingerprint, cart.Fingerprint())
	})
}

func TestTheFullestClassicLobbyFitsALine(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		for _, filler := range []string{`"`, "x"} {
			text, doubled := strings.Repeat(filler, 64), strings.Repeat(`\`, 64)
			profile := battle.Profile{
				Engine: 1, Edition: text, EngineVersion: text, APIVersion: 1 << 30, Fingerprint: text, Ruleset: text, Kind: text,
				Cart: battle.CartPin{ID: text, Version: text, Hash: text}, Rule: battle.Rule{PartySize: 6, MinLevel: 100, MaxLevel: 100, ForceLevel: 100},
			}
			for range 100 {
				r.classic(doubled).send(protocol.TourCreate{Profile: profile, Playing: new(false), Note: doubled})
			}
		}
		r.settle()
		sam := r.classic("Sam")
		line := sam.line("lobby_list")
		equal(r.t, "entries", strings.Count(string(line), `"since"`), 200)
		equal(r.t, "quotes in profiles", strings.Contains(string(line), `\"\"`), false)
	})
}
