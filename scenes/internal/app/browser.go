package app

import (
	"net/url"
	"strings"
)

// BrowserFlags reads what the address of the page asks of the game. It is
// /play#CODE.pin, with ?watch=1 to watch or ?replay=CODE to see a replay.
func BrowserFlags(address string) Flags {
	page, fragment, _ := strings.Cut(address, "#")
	page, query, _ := strings.Cut(page, "?")
	asked, _ := url.ParseQuery(query) // what cannot be read asks for nothing
	invite := strings.TrimSuffix(page, "/play") + "/join"
	if fragment != "" {
		invite += "#" + fragment
	}
	return Flags{Browser: true, Relay: invite, Watch: asked.Has("watch"), Replay: asked.Get("replay")}
}
