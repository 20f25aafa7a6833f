package client

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"strings"
	"testing"
	"testing/synctest"

	"linklings/link/ruling"
	"linklings/link/wire"
	"linklings/online/protocol"
)

// promise is a journal with one trade pending, which must stay so.
type promise struct {
	t       *testing.T
	decider string
}

func (p promise) Awaited() ([]ruling.Awaited, error) {
	return []ruling.Awaited{{Trade: "ABCDEF-old/1", Decider: p.decider, Pending: true}}, nil
}

func (p promise) Settle(r ruling.Ruling) (ruling.Ruling, error) {
	p.t.Errorf("a trade that the relay never heard of was settled: %+v", r)
	return r, nil
}

func (promise) Accept([]ruling.Ruling) ([]ruling.Ruling, error) { return nil, nil }
func (promise) Rulings([]string) ([]ruling.Ruling, error)       { return nil, nil }
func (promise) SignedBy(string) ([]ruling.Ruling, error)        { return nil, nil }

// askOnConnecting checks that a trade promised to a decider is put to the relay
// as its own, and that the player is told that it is unknown there.
func askOnConnecting(t *testing.T, invite protocol.Invite, memory Memory, decider string) {
	t.Helper()
	ann := &player{t: t, Client: Connect(Config{Invite: invite, Name: "Ann", Memory: memory, Journal: promise{t, decider}})}
	defer ann.Close()
	var told []wire.Message
	ann.await("the relay's answer", func(State) bool {
		told = ann.Notices()
		return len(told) > 0
	})
	if refusal, _ := told[0].(protocol.Refusal); refusal.Reason != protocol.TradeUnknown {
		t.Fatalf("the player was told %+v", told)
	}
}

func TestAnUnsignedNotDoneIsNoRuling(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClient(Config{Invite: protocol.Invite{Pin: "old"}, Journal: promise{t, "old"}})
		c.dial = func(context.Context) (net.Conn, error) {
			near, far := net.Pipe()
			go serveAsRelease1(far)
			return near, nil
		}
		c.start()
		defer c.Close()
		synctest.Wait()
		if told := c.Notices(); len(told) != 1 || told[0].Type() != (protocol.Refusal{}).Type() {
			t.Fatalf("the player was told %+v", told)
		}
	})
}

// serveAsRelease1 says "not done" of every trade, as that release did of those it never heard of.
func serveAsRelease1(conn net.Conn) {
	for lines := bufio.NewScanner(conn); lines.Scan(); {
		switch kind, _ := wire.TypeOf(lines.Bytes()); kind {
		case "lobby_hello":
			fmt.Fprintln(conn, welcome)
		case "ping":
			fmt.Fprintln(conn, strings.Replace(lines.Text(), "ping", "pong", 1))
		case "trade_query":
			fmt.Fprintln(conn, `{"type":"trade_outcome","trade":"ABCDEF-old/1","done":false}`)
		}
	}
}

func TestATradeThatTheRelayNeverHeardOfStaysPending(t *testing.T) {
	t.Parallel()
	invite := startRelay(t)
	for _, decider := range []string{invite.Pin, join(t, invite, "Bo").State().Decider()} {
		askOnConnecting(t, invite, Memory{}, decider)
	}
}
