package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"linklings/battle"
	"linklings/online/protocol"
)

func TestARunningRelaysBackupIsTheSameRelayElsewhere(t *testing.T) {
	t.Parallel()
	here, elsewhere, file := t.TempDir(), filepath.Join(t.TempDir(), "new"), filepath.Join(t.TempDir(), "relay.zip")
	run := func(dir string, flags ...string) (said string, succeeded bool) {
		output, err := relayCommand(dir, "", flags...).CombinedOutput()
		return string(output), err == nil
	}
	first := launch(t, relayCommand(here, "", "--hosted"))
	ann := newBot(t, first.invite, "dawn", "Ann", 1)
	must(t, ann.Client.Do(patiently(t), protocol.RoomCreate{Profile: ann.Profile}))
	room := ann.Client.State().Room.Code
	bo := first.call(false)
	bo.say(`{"type":"lobby_hello","name":"Bo","features":["views"],"engineVersion":"` + battle.EngineVersion + `"}`)
	var before, after protocol.Welcome
	must(t, json.Unmarshal([]byte(bo.await("lobby_welcome")), &before))

	said, _ := run(here, "--backup", file)
	contains(t, said, "there is no relay to back up in "+filepath.Join(here, "relay"))
	said, succeeded := run(here, "--hosted", "--backup", file)
	equal(t, "backing up, which said "+said, succeeded, true)
	said, _ = run(here, "--hosted", "--restore", file)
	contains(t, said, "already running")
	first.kill()
	must(t, os.RemoveAll(here))
	said, succeeded = run(elsewhere, "--restore", file)
	equal(t, "restoring, which said "+said, succeeded, true)

	second := launch(t, relayCommand(elsewhere, ""))
	equal(t, "the pin", second.invite.Pin, first.invite.Pin)
	bo = second.call(false)
	bo.say(`{"type":"resume","session":"` + before.Session + `","ack":0,"features":["views"]}`)
	must(t, json.Unmarshal([]byte(bo.await("lobby_welcome")), &after))
	equal(t, "Bo's session is back, and the signing key", after.Resumed && after.Decider != "" && after.Decider == before.Decider, true)
	must(t, newBot(t, second.invite, "dawn", "Cy", 2).Join(patiently(t), room))
}
