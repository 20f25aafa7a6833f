//go:build hosting

package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"linklings/online/bot"
	"linklings/online/protocol"
)

const playerInvite = "LINKLINGS_TEST_PLAYER_INVITE"

// TestPlayerInANamespace is a process for the tests below. It joins the room in
// its invite, or makes one and prints the code, and then prints its result.
func TestPlayerInANamespace(t *testing.T) {
	if os.Getenv(playerInvite) == "" {
		t.Skip("only other tests run this")
	}
	invite, err := protocol.ParseInvite(os.Getenv(playerInvite))
	must(t, err)
	ctx, b := patiently(t), newBot(t, invite, "dawn", "Player"+invite.Code, len(invite.Code))
	if invite.Code == "" {
		must(t, b.Client.Do(ctx, protocol.RoomCreate{Profile: b.Profile}))
		must(t, b.Client.Do(ctx, protocol.RoomReady{Party: protocol.PackParty(bot.Team(b.Rules, b.Rentals, b.Profile.Rule, 1))}))
		fmt.Println(b.Client.State().Room.Code)
	} else {
		must(t, b.Join(ctx, invite.Code))
	}
	result, err := b.Play(ctx)
	must(t, err)
	fmt.Println(result)
}

func (n namespace) play(invite protocol.Invite) *bufio.Reader {
	player := n.command(os.Args[0], "-test.run", "^TestPlayerInANamespace$")
	player.Env = append(os.Environ(), playerInvite+"="+invite.Link())
	return startProgram(n.t, player)
}

// startProgram runs a command until the test ends, and gives what it prints.
func startProgram(t *testing.T, command *exec.Cmd) *bufio.Reader {
	stdout, err := command.StdoutPipe()
	must(t, err)
	must(t, command.Start())
	t.Cleanup(func() {
		_ = command.Process.Kill() // it has most likely ended
		_ = command.Wait()
	})
	return bufio.NewReader(stdout)
}

func nextLine(t *testing.T, from *bufio.Reader) string {
	t.Helper()
	line, err := from.ReadString('\n')
	must(t, err)
	return strings.TrimSpace(line)
}

var (
	onlyUPnP   = []string{"enable_upnp=yes", "enable_natpmp=no"}
	onlyNATPMP = []string{"enable_upnp=no", "enable_natpmp=yes"}
)

func TestHostingFromHome(t *testing.T) {
	t.Parallel()
	for name, settings := range map[string][]string{"UPnP": onlyUPnP, "NAT-PMP": onlyNATPMP} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := newHouse(t, routerAddress)
			const neighbour = "TCP:7779:192.168.1.9:7779:0:a neighbour\n"
			must(t, os.WriteFile(h.leases, []byte(neighbour), 0o600))
			h.startMiniupnpd(settings...)
			relay := h.startRelay("", "--open-router")
			equal(t, "the invite's address", relay.invite.Address(), routerAddress+":7780")
			first := h.lease()
			contains(t, first, "TCP:7780:192.168.1.20:7779:")

			host := h.inside.play(protocol.Invite{Host: "127.0.0.1", Port: protocol.DefaultPort, Pin: relay.invite.Pin})
			invite := relay.invite
			invite.Code = nextLine(t, host)
			contains(t, "win lose, lose win, draw draw", nextLine(t, h.outside.play(invite))+" "+nextLine(t, host))

			h.until("the lease was renewed", func() bool {
				now := h.lease()
				return now != first && strings.Contains(now, "TCP:7780:192.168.1.20:7779:")
			})
			h.router.ip("address flush dev wan", "address add "+nextAddress+"/24 dev wan")
			h.until("the new address was printed", func() bool {
				return strings.HasPrefix(nextLine(t, relay.stdout), "http://"+nextAddress+":7780/join")
			})

			must(t, relay.Process.Signal(syscall.SIGTERM))
			must(t, relay.Wait())
			rules := h.router.run("nft", "list", "ruleset")
			if strings.Contains(rules+h.lease(), "192.168.1.20") || !strings.Contains(rules, "192.168.1.9") {
				t.Errorf("the router is left with:\n%s%s", rules, h.lease())
			}
		})
	}
}

func TestHostingSaysWhyTheRouterStaysShut(t *testing.T) {
	t.Parallel()
	const denyAll = "deny 0-65535 0.0.0.0/0 0-65535"
	for name, c := range map[string]struct {
		outside  string
		settings []string
		want     string
	}{
		"silent":        {routerAddress, nil, "did not answer"},
		"UPnP refuses":  {routerAddress, append(onlyUPnP, denyAll), "refused"},
		"two routers":   {"10.0.0.9", onlyUPnP, "another router"},
		"carrier-grade": {"100.72.0.9", onlyNATPMP, "provider"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := newHouse(t, c.outside)
			if c.settings != nil {
				h.startMiniupnpd(c.settings...)
			}
			relay := h.startRelay("", "--open-router")
			equal(t, "the invite's address", relay.invite.Address(), "192.168.1.20:7779")
			contains(t, nextLine(t, relay.stdout), c.want)
			contains(t, nextLine(t, relay.stdout), "tunnel")
			contains(t, nextLine(t, relay.stdout), "http://[2001:db8::20]:7779/join")
		})
	}
}

func TestHostingSendsTheRouterNothingOnLoopback(t *testing.T) {
	t.Parallel()
	h := newHouse(t, routerAddress)
	h.startMiniupnpd("enable_upnp=yes", "enable_natpmp=yes")
	for _, start := range [][]string{{"127.0.0.1"}, {"", "--lan-bind", "127.0.0.1"}, {"", "--listen", "127.0.0.1:7779"}} {
		relay := h.startRelay(start[0], append(start[1:], "--open-router")...)
		contains(t, nextLine(t, relay.stdout), "No router was asked")
		must(t, relay.Process.Signal(syscall.SIGTERM))
		must(t, relay.Wait())
		equal(t, fmt.Sprint("that the router heard nothing from ", start), h.routerHeardNothing(), true)
	}

	unasked := h.startRelay("")
	equal(t, "the invite's address", unasked.invite.Address(), "192.168.1.20:7779")
	equal(t, "what is forwarded without --open-router", h.lease(), "")
	unasked.kill()
	h.startRelay("", "--open-router")
	equal(t, "that the router heard nothing when it was asked", h.routerHeardNothing(), false)
}
