package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"linklings/loader"
)

func TestTheBattleInTheProtocolsManual(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile("../../docs/protocol.md")
	must(t, err)
	_, text, _ := strings.Cut(string(manual), "```transcript")
	text, _, _ = strings.Cut(text, "```")
	contains(t, text, "room_result")
	dusk, err := loader.Edition("dusk")
	must(t, err)
	profile, err := json.Marshal(dusk.Profile())
	must(t, err)
	relay := launch(t, relayCommand(t.TempDir(), "", "--plain-listen", "127.0.0.1:0"))
	script{t, relay, map[rune]*caller{}, map[string]string{"{PROFILE}": string(profile)}}.play(text)
}
