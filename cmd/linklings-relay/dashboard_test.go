package main

import (
	"encoding/base64"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"linklings/saves"
)

func TestTheDashboard(t *testing.T) {
	t.Parallel()
	p := launch(t, relayCommand(t.TempDir(), "open sesame"))
	site := "http://" + p.address("dashboard")
	visit := func(method, path, body string, want int, header ...string) string {
		t.Helper()
		status, page := p.fetch(method, site+path, body, append([]string{
			"Authorization", "Basic " + base64.StdEncoding.EncodeToString([]byte("me:open sesame")),
			"Content-Type", "application/x-www-form-urlencoded",
		}, header...)...)
		equal(t, "the status of "+path, status, want)
		return page
	}
	find := func(pattern, text string) string {
		t.Helper()
		found := regexp.MustCompile(pattern).FindStringSubmatch(text)
		if found == nil {
			t.Fatalf("no %s in:\n%s", pattern, text)
		}
		return found[1]
	}
	for _, path := range []string{"/", "/people", "/matches", "/replays/X"} {
		visit("GET", path, "", http.StatusUnauthorized, "Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte("me:")))
	}

	host := newBot(t, p.invite, "dawn", "Ann", 1)
	decided(t, duel(t, host, newBot(t, p.invite, "dawn", "Bob", 2)))
	file := visit("GET", find(`href="(/replays/\w+)"`, visit("GET", "/matches", "", http.StatusOK)), "", http.StatusOK)
	replay, err := saves.DecodeReplay("download", strings.NewReader(file))
	must(t, err)
	must(t, replay.Verify(host.Rules))

	enter := func() (*caller, string) {
		c := p.call(false)
		c.say(`{"type":"lobby_hello","name":"Pest"}`)
		return c, find(`"id":"(\w+)"`, c.await("lobby_welcome"))
	}
	pest, id := enter()
	pest.say(`{"type":"room_create","profile":{"engine":1,"version":"<script>alert(1)</script>"}}`)
	code := find(`"code":"(\w+)"`, pest.await("room_state"))
	for _, path := range []string{"/", "/rooms/" + code, "/people?search=%3Cscript%3Ealert(1)%3C/script%3E"} {
		contains(t, visit("GET", path, "", http.StatusOK), "&lt;script&gt;alert(1)")
	}

	visit("POST", "/close", "target="+code, http.StatusForbidden, "Sec-Fetch-Site", "cross-site")
	visit("POST", "/ban", "target="+id, http.StatusForbidden, "Origin", "https://elsewhere.example")
	visit("GET", "/close?target="+code, "", http.StatusMethodNotAllowed)
	visit("GET", "/rooms/"+code, "", http.StatusOK)
	visit("POST", "/close", "target="+code, http.StatusOK, "Origin", site)
	contains(t, pest.await("room_closed"), `"closed"`)
	visit("POST", "/kick", "target="+id, http.StatusOK)
	contains(t, pest.await("goodbye"), `"kicked"`)

	pest, id = enter()
	contains(t, visit("POST", "/ban-address", "target="+id, http.StatusOK), "address 127.0.0.1")
	contains(t, pest.await("goodbye"), `"banned"`)
	pest = p.call(false)
	pest.say(`{"type":"lobby_hello","name":"Again"}`)
	contains(t, pest.await("join_error"), `"banned"`)
	visit("POST", "/unban", "target=address+127.0.0.1", http.StatusOK)
	enter()
	equal(t, "the password is in the log", strings.Contains(p.log(), "sesame"), false)
}
