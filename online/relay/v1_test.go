package relay

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"linklings/link/wire"
	"linklings/online/protocol"
)

// codeIn gives the code in the next message of a type.
func (p *peer) codeIn(name string) string {
	p.t.Helper()
	m, err := wire.Decode[joinV1](p.line(name))
	must(p.t, err)
	return m.Code
}

func TestAVersion1Tournament(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		host, ann, twin, cyd := r.dial(), r.dial(), r.dial(), r.dial()
		const rule = `"turnLimit":9,"requiredPartySize":2,"maxLevel":30`
		got := func(p *peer, want string, args ...any) {
			r.t.Helper()
			want = fmt.Sprintf(want, args...)
			equal(r.t, "the line", string(p.line(typeOf([]byte(want)))), want)
		}
		host.raw(`{"type":"host_tournament","name":"Org",%s,"partySize":1}`, rule)
		got(host, `{"type":"tournament_host_error","reason":"party_ineligible",%s}`, rule)
		host.raw(`{"type":"host_tournament","name":"Org","participating":false,%s}`, rule)
		code := host.codeIn("tournament_hosted")
		join := func(p *peer, name string, top int) {
			p.raw(`{"type":"join_tournament","code":%q,"name":%q,"partySize":2,"partyMinLevel":5,"partyMaxLevel":%d}`, code, name, top)
			r.settle()
		}
		join(ann, "Annabellina", 31)
		got(ann, `{"type":"tournament_join_error","reason":"party_ineligible",%s}`, rule)
		join(ann, "Annabellina", 30)
		join(twin, "Annabellina", 30)
		join(cyd, "Cyd", 30)
		got(cyd, `{"type":"tournament_roster",%s,"players":["Annabellin","Annabelli2","Cyd"],"spectators":["Org"],"creator":"Org"}`, rule)

		host.raw(`{"type":"start_tournament"}`)
		equal(r.t, "what the bye gets", cyd.heard(), "bracket_update tournament_bye match_start_spectate")
		got(twin, `{"type":"match_start","turnLimit":9,"round":1,"role":"guest","opponent":"Annabellin"}`)
		ann.raw(`{"type":"tournament_over","champion":"Me"}`)
		ann.raw(`{"seed":7, "type":"party"}`)
		got(twin, `{"seed":7, "type":"party"}`)
		got(cyd, `{"type":"spectate","side":"host","msg":{"seed":7,"type":"party"}}`)
		late := r.dial()
		join(late, "Late", 30)
		got(late, `{"type":"tournament_join_error","reason":"already_started",%s}`, rule)

		ann.raw(`{"type":"tournament_result","result":"win"}`)
		twin.raw(`{"type":"tournament_result","result":"lose"}`)
		cyd.line("match_start")
		cyd.drop()
		got(twin, `{"type":"tournament_over","champion":"Annabellin"}`)
		for _, never := range []string{"peer_gone", `"Me"`, "room_", "tour_"} {
			equal(r.t, never+" was sent", strings.Contains(twin.history(), never), false)
		}
	})
}

func TestAVersion1BattleIsStoppedWhenTheOpponentDrops(t *testing.T) {
	withRelay(t, Limits{}, func(r *rig) {
		ann, bob, cyd := r.dial(), r.dial(), r.dial()
		ann.raw(`{"type":"host_tournament","name":"Ann","partySize":1}`)
		code := ann.codeIn("tournament_hosted")
		bob.raw(`{"type":"join_tournament","code":%q,"name":"Bob","partySize":1}`, code)
		cyd.raw(`{"type":"join_tournament","code":%q,"name":"Cyd","partySize":1}`, code)
		ann.raw(`{"type":"start_tournament"}` + "\n" + `{"type":"hello"}`)
		cyd.line("spectate")
		bob.drop()
		ann.line("forfeit")
		equal(r.t, "what the spectator gets", string(cyd.line("spectate")), `{"type":"spectate","side":"guest","msg":{"type":"bye"}}`)

		// Ann is slow to close it, and so does that in the final.
		cyd.line("match_start")
		ann.raw(`{"type":"bye"}` + "\n" + `{"type":"tournament_result","result":"win"}` + "\n" + `{"type":"hello"}`)
		equal(r.t, "what Cyd gets", cyd.heard(), "hello")
		ann.raw(`{"type":"tournament_result","result":"lose"}`)
		cyd.raw(`{"type":"tournament_result","result":"win"}`)
		equal(r.t, "the end", string(ann.line("tournament_over")), `{"type":"tournament_over","champion":"Cyd"}`)
	})
}

func TestAVersion1RoomIsNeverPingedButItsCodeExpires(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		host := func() (*peer, string) {
			p := r.dial()
			p.raw(`{"type":"host"}`)
			return p, p.codeIn("hosted")
		}
		join := func(code string) *peer {
			p := r.dial()
			p.raw(`{"type":"join","code":%q}`, code)
			return p
		}
		ann, paired := host()
		_, lonely := host()
		bob := join(paired)
		time.Sleep(9 * time.Minute)
		bob.raw(`{"type":"a_mods_own"}`)
		time.Sleep(time.Hour)
		bob.raw(`{"type":"hello"}`)
		equal(r.t, "all that Ann got", ann.heard(), "paired a_mods_own hello")
		for code, want := range map[string]protocol.Reason{paired: protocol.Full, lonely: protocol.Expired, "nope": protocol.NotFound} {
			equal(r.t, "the refusal", expect[protocol.Refusal](join(code)).Reason, want)
		}
	})
}

func TestAVersion1MatchHasNoShotClock(t *testing.T) {
	onFakeClock(t, Limits{}, func(r *rig) {
		ann := situations()["v1 tournament"](r)
		ann.line("match_start")
		ann.raw(`{"type":"action"}`)
		time.Sleep(3 * time.Minute)
		equal(r.t, "what Ann gets", ann.heard(), "")
		equal(r.t, "a ping was sent", strings.Contains(ann.history(), "ping"), false)
	})
}
