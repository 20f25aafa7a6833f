package main

import (
	"bufio"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"linklings/link/wire"
	"linklings/loader"
	"linklings/online/bot"
	"linklings/online/client"
	"linklings/online/protocol"
)

// patience is generous, for a loaded machine. No test waits it out.
const patience = 2 * time.Minute

const runMain = "LINKLINGS_TEST_RUN_RELAY"

// TestMain lets the tests run the relay's own main as a process.
func TestMain(m *testing.M) {
	if os.Getenv(runMain) != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %+v, want %+v", what, got, want)
	}
}

func contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Fatalf("no %q in:\n%s", want, text)
		}
	}
}

func relayCommand(dir, password string, flags ...string) *exec.Cmd {
	const anyPort = "127.0.0.1:0"
	command := exec.Command(os.Args[0], append([]string{
		"--data-dir", dir, "--listen", anyPort, "--http-listen", anyPort, "--dashboard-listen", anyPort,
	}, flags...)...)
	command.Env = append(os.Environ(), runMain+"=1", "DASHBOARD_PASSWORD="+password)
	return command
}

// process is a running linklings-relay.
type process struct {
	*exec.Cmd
	t       *testing.T
	invite  protocol.Invite
	stdout  *bufio.Reader
	logPath string
}

func launch(t *testing.T, command *exec.Cmd) *process {
	t.Helper()
	p := &process{Cmd: command, t: t, logPath: filepath.Join(t.TempDir(), "log")}
	log, err := os.Create(p.logPath)
	must(t, err)
	defer log.Close()
	p.Stderr = log
	stdout, err := p.StdoutPipe()
	must(t, err)
	must(t, p.Start())
	t.Cleanup(func() {
		p.kill()
		if strings.Contains(p.log(), "panic") || strings.Contains(p.log(), "DATA RACE") {
			t.Error(p.log())
		}
	})
	p.stdout = bufio.NewReader(stdout)
	first, _ := p.stdout.ReadString('\n')
	if p.invite, err = protocol.ParseInvite(first); err != nil {
		t.Fatalf("the relay printed %q and logged:\n%s", first, p.log())
	}
	return p
}

func (p *process) kill() {
	_ = p.Process.Kill() // it may have gone already
	_ = p.Wait()
}

func (p *process) log() string {
	text, _ := os.ReadFile(p.logPath)
	return string(text)
}

// address gives where one of the relay's ports is, or "" if it is not open.
func (p *process) address(port string) string {
	if found := regexp.MustCompile(" " + port + `=(\S+)`).FindStringSubmatch(p.log()); found != nil {
		return found[1]
	}
	return ""
}

// pinned trusts the key in the invite, and no other.
func (p *process) pinned() *tls.Config {
	return &tls.Config{InsecureSkipVerify: true, VerifyConnection: func(state tls.ConnectionState) error {
		if protocol.PinOf(state.PeerCertificates[0]) != p.invite.Pin {
			return errors.New("not the key in the invite")
		}
		return nil
	}}
}

// fetch makes a request, with header given as names and values.
func (p *process) fetch(method, url, body string, header ...string) (status int, answer string) {
	p.t.Helper()
	request, err := http.NewRequestWithContext(p.t.Context(), method, url, strings.NewReader(body))
	must(p.t, err)
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	web := http.Client{Timeout: patience, Transport: &http.Transport{TLSClientConfig: p.pinned(), DisableKeepAlives: true}}
	response, err := web.Do(request)
	must(p.t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	must(p.t, err)
	return response.StatusCode, string(data)
}

// caller is a client that speaks raw lines.
type caller struct {
	net.Conn
	t     *testing.T
	lines *wire.Reader
}

func (p *process) call(plain bool) *caller {
	p.t.Helper()
	address := p.address("tls")
	if plain {
		address = p.address("plain")
	}
	conn, err := net.Dial("tcp", address)
	must(p.t, err)
	if !plain {
		conn = tls.Client(conn, p.pinned())
	}
	must(p.t, conn.SetDeadline(time.Now().Add(patience)))
	p.t.Cleanup(func() { _ = conn.Close() })
	c := &caller{conn, p.t, wire.NewReader(conn)}
	go c.keepAlive()
	return c
}

// keepAlive stops the relay from dropping a caller that has long had nothing to
// say, which on a slow machine any may have.
func (c *caller) keepAlive() {
	for {
		select {
		case <-c.t.Context().Done():
			return
		case <-time.After(10 * time.Second):
			_, _ = c.Write([]byte(`{"type":"pong"}` + "\n")) // the test may have closed it
		}
	}
}

func (c *caller) say(line string) {
	c.t.Helper()
	_, err := c.Write([]byte(line + "\n"))
	must(c.t, err)
}

// next gives the next line whose type is wanted.
func (c *caller) next(wanted func(name string) bool) string {
	c.t.Helper()
	for {
		line, err := c.lines.Next()
		must(c.t, err)
		if name, _ := wire.TypeOf(line); wanted(name) {
			return string(line)
		}
	}
}

func (c *caller) await(name string) string {
	c.t.Helper()
	return c.next(func(got string) bool { return got == name })
}

func patiently(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 5*patience)
	t.Cleanup(cancel)
	return ctx
}

// newBot connects the game's own client, playing small teams of an edition.
func newBot(t *testing.T, invite protocol.Invite, edition, name string, seed int) *bot.Bot {
	t.Helper()
	content, err := loader.Edition(edition)
	must(t, err)
	b := &bot.Bot{Rules: content.Rules, Profile: content.Profile(), Rentals: content.Rentals, Seed: seed}
	b.Profile.Rule.PartySize = 2
	b.Client = client.Connect(client.Config{Invite: invite, Name: name})
	t.Cleanup(b.Client.Close)
	_, err = b.Client.Await(patiently(t), online)
	must(t, err)
	return b
}

func online(s client.State) bool { return s.Status == client.Online }

// duel has two bots play in a room, and gives their results as they come.
func duel(t *testing.T, host, guest *bot.Bot) <-chan string {
	t.Helper()
	ctx := patiently(t)
	must(t, host.Client.Do(ctx, protocol.RoomCreate{Profile: host.Profile}))
	must(t, host.Client.Do(ctx, protocol.RoomReady{Party: protocol.PackParty(bot.Team(host.Rules, host.Rentals, host.Profile.Rule, 1))}))
	must(t, guest.Join(ctx, host.Client.State().Room.Code))
	results := make(chan string, 2)
	for _, b := range []*bot.Bot{host, guest} {
		go func() {
			result, err := b.Play(ctx)
			if err != nil {
				result = err.Error()
			}
			results <- result
		}()
	}
	return results
}

func decided(t *testing.T, results <-chan string) {
	t.Helper()
	contains(t, "win lose, lose win, draw draw", <-results+" "+<-results)
}
