//go:build hosting

package main

import (
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// miniupnpd will not serve the addresses that are set aside for examples. These
// exist only in namespaces that have no way out.
const (
	routerAddress = "11.22.33.1"
	nextAddress   = "11.22.33.9"
)

// The empty chains are those that miniupnpd fills. The counter leaves out its own multicasts.
const routerRules = `table inet filter {
	counter heard {}
	chain arrivals { type filter hook prerouting priority -300; iifname "lan" ip saddr != 192.168.1.1 counter name heard; }
	chain forward { type filter hook forward priority 0; policy drop; ct state established,related accept; iifname "lan" accept; jump miniupnpd; }
	chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
	chain postrouting { type nat hook postrouting priority 100; jump postrouting_miniupnpd; oifname "wan" masquerade; }
	chain miniupnpd {}
	chain prerouting_miniupnpd {}
	chain postrouting_miniupnpd {}
}`

// A namespace is a machine with a network of its own.
type namespace struct {
	t    *testing.T
	name string
}

func newNamespace(t *testing.T) namespace {
	n := namespace{t, "linklings-" + rand.Text()[:8]}
	out, err := exec.Command("ip", "netns", "add", n.name).CombinedOutput()
	if err != nil {
		t.Fatalf("making a network namespace, which needs root: %v: %s", err, out)
	}
	t.Cleanup(func() { must(t, exec.Command("ip", "netns", "delete", n.name).Run()) })
	n.ip("link set lo up")
	return n
}

func (n namespace) command(args ...string) *exec.Cmd {
	return exec.Command("ip", append([]string{"netns", "exec", n.name}, args...)...)
}

func (n namespace) run(args ...string) string {
	n.t.Helper()
	out, err := n.command(args...).CombinedOutput()
	if err != nil {
		n.t.Fatalf("%v: %v: %s", args, err, out)
	}
	return string(out)
}

func (n namespace) ip(lines ...string) {
	n.t.Helper()
	for _, line := range lines {
		n.run(strings.Fields("ip " + line)...)
	}
}

// A house is a machine behind a NAT, and a friend's beyond it.
type house struct {
	t                       *testing.T
	inside, router, outside namespace
	leases                  string
}

// newHouse gives the machine inside a container's bridge and a VPN too, ahead of its real adapter.
func newHouse(t *testing.T, outsideAddress string) *house {
	h := &house{t, newNamespace(t), newNamespace(t), newNamespace(t), filepath.Join(t.TempDir(), "leases")}
	h.inside.ip("link add docker0 type veth peer name zt0", "address add 172.17.0.1/16 dev docker0", "address add 10.147.0.2/24 dev zt0",
		"link set docker0 up", "link set zt0 up", "route add default via 10.147.0.1 metric 900")
	h.router.ip("link add lan type veth peer name eth0 netns "+h.inside.name, "link add wan type veth peer name eth0 netns "+h.outside.name,
		"address add 192.168.1.1/24 dev lan", "address add "+outsideAddress+"/24 dev wan", "link set lan up", "link set wan up")
	h.inside.ip("address add 192.168.1.20/24 dev eth0", "address add 2001:db8::20/64 dev eth0 nodad", "link set eth0 up", "route add default via 192.168.1.1")
	h.outside.ip("address add 11.22.33.2/24 dev eth0", "link set eth0 up")
	h.router.run("sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward")
	h.router.run("nft", routerRules)
	h.until("the cable is live", func() bool { return strings.Contains(h.inside.run("ip", "link", "show", "eth0"), "state UP") })
	return h
}

func (h *house) until(what string, done func() bool) {
	h.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			h.t.Fatal("it never happened that " + what)
		}
	}
}

func (h *house) startMiniupnpd(settings ...string) {
	dir := h.t.TempDir()
	config := filepath.Join(dir, "config")
	must(h.t, os.WriteFile(config, fmt.Appendf(nil, "ext_ifname=wan\nlistening_ip=lan\nsecure_mode=yes\nipv6_disable=yes\n"+
		"uuid=00000000-0000-4000-8000-000000000001\nminissdpdsocket=%s/none\nlease_file=%s\n%s\n", dir, h.leases, strings.Join(settings, "\n")), 0o600))
	log, err := os.Create(filepath.Join(dir, "log"))
	must(h.t, err)
	defer log.Close()
	daemon := h.router.command("miniupnpd", "-d", "-f", config, "-P", filepath.Join(dir, "pid"))
	daemon.Stderr = log
	must(h.t, daemon.Start())
	h.t.Cleanup(func() {
		_ = daemon.Process.Kill() // it may have failed
		_ = daemon.Wait()
		if text, _ := os.ReadFile(log.Name()); h.t.Failed() {
			h.t.Logf("miniupnpd said:\n%s", text)
		}
	})
	h.until("miniupnpd listens", func() bool {
		sockets := h.router.run("ss", "--udp", "--listening", "--numeric")
		return strings.Contains(sockets, ":1900") || strings.Contains(sockets, ":5351")
	})
}

// startRelay runs the program inside, as it is by default but for the flags.
func (h *house) startRelay(lanBind string, flags ...string) *process {
	command := h.inside.command(append([]string{os.Args[0], "--data-dir", h.t.TempDir()}, flags...)...)
	command.Env = append(os.Environ(), runMain+"=1", "LINKLINGS_LAN_BIND="+lanBind)
	return launch(h.t, command)
}

// lease gives the router's record of its forwarded ports, with when each ends.
func (h *house) lease() string {
	text, _ := os.ReadFile(h.leases)
	return string(text)
}

func (h *house) routerHeardNothing() bool {
	return strings.Contains(h.router.run("nft", "list", "counters"), "packets 0 ")
}

func (h *house) routerForwards() bool {
	return strings.Contains(h.router.run("nft", "list", "ruleset"), "192.168.1.20")
}
