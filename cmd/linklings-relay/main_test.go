package main

import (
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"linklings/online/protocol"
)

func TestItStartsWithNoConfigurationAndRefereesBothEditions(t *testing.T) {
	t.Parallel()
	p := launch(t, relayCommand(t.TempDir(), ""))
	notice, _ := p.stdout.ReadString('\n')
	_, port, _ := net.SplitHostPort(p.address("tls"))
	contains(t, notice, "this network only", "port "+port)
	equal(t, "the plain port and the dashboard", p.address("plain")+p.address("dashboard"), "")

	for _, edition := range []string{"dawn", "dusk"} {
		decided(t, duel(t, newBot(t, p.invite, edition, "Ann", 1), newBot(t, p.invite, edition, "Bob", 2)))
	}
	status, health := p.fetch("GET", "https://"+p.address("tls")+"/healthz", "")
	equal(t, "health", http.StatusText(status)+" "+health, "OK ok\n")
	_, metrics := p.fetch("GET", "https://"+p.address("metrics")+"/metrics", "")
	contains(t, metrics, `linklings_relay_results_total{how="refereed"} 2`, "linklings_relay_rooms 2")
	equal(t, "a dataset was uploaded", strings.Contains(metrics, "dataset_part"), false)
}

func TestMetricsAreOnTheirOwnPortAndThePlainOneIsForLines(t *testing.T) {
	t.Parallel()
	p := launch(t, relayCommand(t.TempDir(), "", "--plain-listen", "127.0.0.1:0"))
	for _, scheme := range []string{"http://", "https://"} {
		for page, want := range map[string]int{
			p.address("tls") + "/metrics": http.StatusNotFound, p.address("tls") + "/healthz": http.StatusOK,
			p.address("metrics") + "/metrics": http.StatusOK, p.address("metrics") + "/healthz": http.StatusOK,
		} {
			status, _ := p.fetch("GET", scheme+page, "")
			equal(t, "the status of "+scheme+page, status, want)
		}
	}
	classic := p.call(true)
	classic.say("GET /healthz HTTP/1.0\r\n\r\n" + `{"type":"ping","t":1}`)
	first, err := classic.lines.Next()
	must(t, err)
	equal(t, "the plain port's first answer", string(first), `{"type":"pong","t":1}`)
}

func TestATicketFromHTTPSVerifiesAPlainClient(t *testing.T) {
	t.Parallel()
	p := launch(t, relayCommand(t.TempDir(), "", "--plain-listen", "127.0.0.1:0"))
	var account protocol.Account
	var ticket protocol.Ticket
	_, answer := p.fetch("POST", "https://"+p.address("tls")+"/accounts", `{"name":"Ann"}`)
	must(t, json.Unmarshal([]byte(answer), &account))
	_, answer = p.fetch("POST", "https://"+p.address("tls")+"/lobby/ticket", `{}`, "x-sync-account", account.ID, "x-sync-token", account.Token)
	must(t, json.Unmarshal([]byte(answer), &ticket))
	ann := p.call(true)
	ann.say(`{"type":"lobby_hello","name":"x","ticket":"` + ticket.Ticket + `"}`)
	contains(t, ann.await("lobby_welcome"), `"name":"Ann","verified":true`)
}

func TestSIGTERMTellsClientsAndTheKeyStays(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no SIGTERM")
	}
	t.Parallel()
	dir := t.TempDir()
	first := launch(t, relayCommand(dir, ""))
	ann := first.call(false)
	ann.say(`{"type":"lobby_hello","name":"Ann"}`)
	var welcome protocol.Welcome
	must(t, json.Unmarshal([]byte(ann.await("lobby_welcome")), &welcome))
	must(t, first.Process.Signal(syscall.SIGTERM))
	equal(t, "the last line", ann.await("goodbye"), `{"type":"goodbye","reason":"stopping"}`)
	must(t, first.Wait())

	second := launch(t, relayCommand(dir, "", "--public-address", "relay.example.org:443"))
	equal(t, "the invite", second.invite, protocol.Invite{Host: "relay.example.org", Port: 443, Pin: first.invite.Pin})
	ann = second.call(false)
	ann.say(`{"type":"resume","session":"` + welcome.Session + `","ack":0}`)
	contains(t, ann.await("lobby_welcome"), `"resumed":true`)
	must(t, second.Process.Kill())
	rest, _ := io.ReadAll(second.stdout)
	equal(t, "what follows a public invite", string(rest), "")
}

func TestItSaysWhyItCannotStart(t *testing.T) {
	t.Parallel()
	used, damaged, unreadable := t.TempDir(), t.TempDir(), t.TempDir()
	must(t, os.MkdirAll(filepath.Join(unreadable, "relay", "relay.pem"), 0o700))
	running := launch(t, relayCommand(used, ""))
	must(t, os.Mkdir(filepath.Join(damaged, "relay"), 0o700))
	must(t, os.WriteFile(filepath.Join(damaged, "relay", "relay.pem"), nil, 0o600))
	for want, flags := range map[string][]string{
		"another relay is already running": {"--data-dir", used},
		"restore it from a backup":         {"--data-dir", damaged},
		"reading the relay's key":          {"--data-dir", unreadable},
		"cannot listen on":                 {"--plain-listen", running.address("tls")},
		"is not a host":                    {"--public-address", "two words"},
		"127.0.0.1/32 for one address":     {"--trusted-proxy", "127.0.0.1"},
		"at least 1":                       {"--max-rooms", "0"},
		"such as 5/2s":                     {"--rate", "room_join=fast"},
		`no request "jion"`:                {"--rate", "jion=5/2s"},
	} {
		output, err := relayCommand(t.TempDir(), "", flags...).CombinedOutput()
		equal(t, "it failed", err != nil, true)
		contains(t, string(output), want)
	}
}
