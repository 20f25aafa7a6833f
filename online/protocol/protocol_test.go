package protocol

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"linklings/link"
	"linklings/link/wire"
	"linklings/online/bracket"
)

func TestAnInviteIsReadAsPeoplePasteIt(t *testing.T) {
	pin := strings.Repeat("ab27", 13)
	whole := Invite{"relay.example.org", 7000, "K7M2QX", pin, false}
	for text, want := range map[string]Invite{
		whole.String():                                     whole,
		strings.ToUpper(whole.String()):                    whole,
		"\ufeff  " + whole.String() + "\r\n":               whole,
		"Join us at <" + whole.String() + ">.\nSee you!":   whole,
		`"` + whole.String() + `"`:                         whole,
		"relay.example.org:7000/k7m2qx/#" + pin:            whole,
		"linklings://relay.example.org#" + pin:             {"relay.example.org", DefaultPort, "", pin, false},
		" 192.168.0.7 ":                                    {Host: "192.168.0.7", Port: DefaultPort},
		"2001:db8::1":                                      {Host: "2001:db8::1", Port: DefaultPort},
		Invite{Host: "2001:db8::1", Port: 9}.String():      {Host: "2001:db8::1", Port: 9},
		whole.String() + "\nThis invite is good for this…": whole,
	} {
		if got, err := ParseInvite(text); err != nil || got != want {
			t.Errorf("%q gave %+v, %v", text, got, err)
		}
	}
	for text, want := range map[string]error{
		"":                         ErrInviteAddress,
		"two words":                ErrInviteAddress,
		"ftp://example.org":        ErrInviteAddress,
		"example.org:70000":        ErrInviteAddress,
		"me@example.org":           ErrInviteAddress,
		"example.org/K7M2Q0":       ErrInviteCode,
		"example.org/#":            ErrInvitePin,
		"example.org/#" + pin[:51]: ErrInvitePin,
	} {
		if _, err := ParseInvite(text); !errors.Is(err, want) {
			t.Errorf("%q gave %v, want %v", text, err, want)
		}
	}
}

func TestAnInviteIsALink(t *testing.T) {
	pin := strings.Repeat("ab27", 13)
	for link, invite := range map[string]Invite{
		"http://203.0.113.9:7779/join#K7M2QX." + pin: {"203.0.113.9", 7779, "K7M2QX", pin, false},
		"http://[2001:db8::1]/join#." + pin:          {"2001:db8::1", 80, "", pin, false},
		"http://example.org:443/join":                {"example.org", 443, "", "", false},
		"https://example.org/join#K7M2QX":            {"example.org", 443, "K7M2QX", "", true},
		"https://example.org:8443/join":              {"example.org", 8443, "", "", true},
	} {
		if invite.Link() != link {
			t.Errorf("%+v gave %s, want %s", invite, invite.Link(), link)
		}
		for _, text := range []string{
			link, strings.ToUpper(link), "Rules: https://example.com/rules, and join (" + link + ").\u00a0Bye",
			strings.Replace(link, "/join", "/play?watch", 1), strings.Replace(link, "/join", "/", 1), strings.Replace(link, "#.", "#", 1),
		} {
			if got, err := ParseInvite(text); err != nil || got != invite {
				t.Errorf("%q gave %+v, %v", text, got, err)
			}
		}
	}
	for text, want := range map[string]error{
		"https://example.org/news":                   ErrInviteAddress,
		"https://me@example.org/join":                ErrInviteAddress,
		"http://example.org:0/join":                  ErrInviteAddress,
		"http://example.org/join#K7M2":               ErrInviteCode,
		"http://example.org/join#" + pin[:40]:        ErrInvitePin,
		"http://example.org/join#K7M2QX." + pin[:51]: ErrInvitePin,
	} {
		if _, err := ParseInvite(text); !errors.Is(err, want) {
			t.Errorf("%q gave %v, want %v", text, err, want)
		}
	}
}

func TestPrivateAddresses(t *testing.T) {
	for host, want := range map[string]bool{
		"127.0.0.1": true, "10.1.2.3": true, "100.64.0.1": true, "fe80::1": true, "den.local": true,
		"203.0.113.9": false, "example.org": false,
	} {
		if (Invite{Host: host}).Private() != want {
			t.Errorf("%s private: want %v", host, want)
		}
	}
}

func TestDeltasRebuildEachStateAndBadOnesChangeNothing(t *testing.T) {
	b, err := bracket.New(bracket.Swiss, 1, []string{"a", "b", "c"})
	if err != nil {
		t.Fatal(err)
	}
	client := TourState{TourHeader: TourHeader{Code: "K7M2QX"}}
	for !b.Over() {
		next := client
		next.Tables = []Table{{Match: b.NextRound()[0].ID}}
		next.Bracket, next.Round = b.Clone(), b.Round
		delta, changed := client.DeltaTo(next)
		line, _ := wire.Encode(delta)
		received, err := wire.Decode[TourDelta](line)
		if client, _ = client.Apply(received); err != nil || !changed || !reflect.DeepEqual(client, next) {
			t.Fatalf("%s gave %+v, %v", line, client, err)
		}
		if _, err := b.Report(next.Tables[0].Match, bracket.Battle{How: link.Played}); err != nil {
			t.Fatal(err)
		}
	}
	for _, bad := range []TourDelta{
		{TourHeader: TourHeader{Code: "OTHER2"}},
		{TourHeader: client.TourHeader, Matches: []bracket.Match{{ID: 99, Round: 1}}},
		{TourHeader: client.TourHeader, Matches: []bracket.Match{{ID: 1, Round: 1, FromA: bracket.Source{Match: 3}}}},
	} {
		if after, err := client.Apply(bad); !errors.Is(err, errBadDelta) || !reflect.DeepEqual(after, client) {
			t.Errorf("%+v gave %v", bad, err)
		}
	}
}
