package browser_test

import (
	"testing"

	"linklings/loader"
	"linklings/online/protocol"
	"linklings/scenes/browser/chromium"
)

func playNow(t *testing.T, tab *chromium.Tab, invite protocol.Invite) {
	tab.Open(playLink(invite, ""))
	tab.GiveName("Pip")
	tab.See("Players online")
	tab.Press("Play now")
	tab.See("Looking for an opponent")
	tab.Shot("browser-search")
	connectHost(t, invite, 0).do(protocol.QueueJoin{Profile: must(loader.Edition("dawn")).Profile()})
	tab.See("Olive's team")
}

func practise(_ *testing.T, tab *chromium.Tab, invite protocol.Invite) {
	tab.Open(playLink(invite, ""))
	tab.GiveName("Quill")
	tab.See("Players online")
	tab.Press("Quick match")
	tab.Press("Practise against a bot")
	tab.Press("Battle!")
	tab.See("bot's team")
}
