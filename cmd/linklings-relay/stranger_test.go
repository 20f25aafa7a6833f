package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"linklings/battle"
	"linklings/link/wire"
	"linklings/link/wire/wiretest"
	"linklings/online/bot"
	"linklings/online/protocol"
)

// sayAll sends lines, and gives every line that has arrived once the relay has dealt with them.
func (c *caller) sayAll(lines [][]byte) string {
	c.t.Helper()
	for _, line := range lines {
		c.say(string(line))
	}
	c.say(`{"type":"ping","t":424242}`)
	var heard strings.Builder
	for !strings.Contains(heard.String(), "424242") {
		fmt.Fprintln(&heard, c.next(func(string) bool { return true }))
	}
	return heard.String()
}

// Package relay tries every request in every state, on a fake clock. This is
// the same treatment for the real process, over TLS and the plain port.
func TestAStrangersSpoiltRequestsDisturbNoOneAndLearnNothing(t *testing.T) {
	t.Parallel()
	relay := launch(t, relayCommand(t.TempDir(), "", "--plain-listen", "127.0.0.1:0"))
	ctx, ann := patiently(t), newBot(t, relay.invite, "dawn", "Ann", 3)
	team := bot.Team(ann.Rules, ann.Rentals, ann.Profile.Rule, 1)
	team[0].Nickname = "Secret"
	must(t, ann.Client.Do(ctx, protocol.RoomCreate{Profile: ann.Profile, Public: new(false)}))
	must(t, ann.Client.Do(ctx, protocol.RoomReady{Party: protocol.PackParty(team)}))
	room := ann.Client.State().Room
	results := duel(t, newBot(t, relay.invite, "dawn", "Bo", 1), newBot(t, relay.invite, "dawn", "Cy", 2))

	profile, err := json.Marshal(ann.Profile)
	must(t, err)
	for _, request := range []string{
		`{"type":"lobby_query","page":0}`,
		`{"type":"room_join","code":"222222","as":"spectator","profile":` + string(profile) + `}`,
		`{"type":"room_msg","seq":1,"msg":{"type":"forfeit"}}`,
		`{"type":"room_report","match":"x","result":"win"}`,
		`{"type":"room_kick","id":"` + ann.Client.State().You.ID + `"}`,
		`{"type":"room_result","how":"agreed","winnerId":"x"}`,
	} {
		for features, plain := range map[string]bool{`"` + protocol.FeatureRefereed + `"`: false, "": true} {
			eve := relay.call(plain)
			eve.say(fmt.Sprintf(`{"type":"lobby_hello","name":"Eve","engineVersion":%q,"features":[%s]}`, battle.EngineVersion, features))
			var lines [][]byte
			for _, line := range append(wiretest.Spoil([]byte(request)), []byte(request), []byte("\xff{"), []byte(strings.Repeat("[", 999))) {
				if len(line) < 4096 { // longer ones are only slowed
					lines = append(lines, line)
				}
			}
			heard := eve.sayAll(lines)
			contains(t, heard, "lobby_welcome")
			if strings.Contains(heard, room.Code) || strings.Contains(heard, "Secret") {
				t.Fatalf("a stranger was sent a private room's code or team:\n%s", heard)
			}
			must(t, eve.Close())
		}
	}

	flood := relay.call(false)
	_, _ = flood.Write(make([]byte, 2*wire.MaxMessage)) // the relay may hang up before the end
	for err = nil; err == nil; {
		_, err = flood.lines.Next()
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("a line past the limit did not end the connection")
	}
	decided(t, results)
	equal(t, "Ann's room", ann.Client.State().Room.Code, room.Code)
}
